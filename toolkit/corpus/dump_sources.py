"""How each site that serves Wikipedia lists its dumps and their files."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from toolkit.files import web

_WIKIMEDIA = "https://dumps.wikimedia.org"
_DATASET = "datasets/wikimedia/wikipedia"
_DATASET_REVISION = "b04c8d1ceb2f5cd4588862100d08de323dccfbaa"
_DATASET_DATE = "20231101"

# Names become paths in the cache, so these patterns admit no folders.
_PART = re.compile(r"\w[\w.-]*-multistream\d+\.xml(-p\d+p\d+)?\.bz2")
_COMBINED = re.compile(r"\w[\w.-]*-multistream\.xml\.bz2")
_EXPORT = re.compile(r"^([0-9a-f]{64}) [ *](?:\./)?(\w[\w.-]*\.xml\.bz2)\r?$", re.MULTILINE)
_SHARD = re.compile(r"train-[\w-]+\.parquet")


@dataclass(frozen=True)
class DumpFile:
    name: str
    url: str
    size: int | None  # None only where the server will not say
    sha1: str | None = None
    sha256: str | None = None


@dataclass(frozen=True)
class Layout:
    """Both functions take the site and the wiki; dates are YYYYMMDD."""

    site: str
    dates: Callable[[str, str], list[str]]
    files: Callable[[str, str, str], list[DumpFile]]  # none while a dump is unfinished


def _dump_dates(site: str, wiki: str) -> list[str]:
    return _dated_folders(f"{site}/{wiki}/")


def _dump_files(site: str, wiki: str, date: str) -> list[DumpFile]:
    folder = f"{site}/{wiki}/{date}"
    job = _get_json(f"{folder}/dumpstatus.json")["jobs"].get("articlesmultistreamdump", {})
    if job.get("status") != "done":
        return []
    listed = job["files"]
    names = list(filter(_PART.fullmatch, listed)) or list(filter(_COMBINED.fullmatch, listed))
    # The listed URLs start at the main site's root, which is not every mirror's.
    return [
        DumpFile(name, f"{folder}/{name}", int(listed[name]["size"]), sha1=listed[name]["sha1"])
        for name in names
    ]


def _export_dates(site: str, wiki: str) -> list[str]:
    return _dated_folders(f"{site}/other/mediawiki_content_current/{wiki}/")


def _export_files(site: str, wiki: str, date: str) -> list[DumpFile]:
    day = f"{date[:4]}-{date[4:6]}-{date[6:]}"
    folder = f"{site}/other/mediawiki_content_current/{wiki}/{day}/xml/bzip2"
    return [
        DumpFile(name, f"{folder}/{name}", web.get_size(f"{folder}/{name}"), sha256=sha256)
        for sha256, name in _EXPORT.findall(web.get_text(f"{folder}/SHA256SUMS"))
    ]


def _dataset_files(site: str, wiki: str, date: str) -> list[DumpFile]:
    language = wiki.removesuffix("wiki").replace("_", "-")
    folder = f"{_DATASET_REVISION}/{date}.{language}"
    # The listing comes in pages of 1,000, and the largest language has 41 files.
    listed = _get_json(f"{site}/api/{_DATASET}/tree/{folder}")
    entries = {entry["path"].rpartition("/")[2]: entry for entry in listed}
    return [
        DumpFile(
            name,
            f"{site}/{_DATASET}/resolve/{folder}/{name}",
            int(entries[name]["size"]),
            sha256=entries[name].get("lfs", {}).get("oid"),
        )
        for name in filter(_SHARD.fullmatch, entries)
    ]


def _dated_folders(url: str) -> list[str]:
    links = re.findall(r"""href=["'](?:[^"']*/)?(\d{4}-?\d\d-?\d\d)/?["']""", web.get_text(url))
    return [link.replace("-", "") for link in links]


def _get_json(url: str) -> Any:
    return json.loads(web.get_text(url))


LAYOUTS = {
    "dumps": Layout(_WIKIMEDIA, _dump_dates, _dump_files),
    "exports": Layout(_WIKIMEDIA, _export_dates, _export_files),
    "huggingface": Layout("https://huggingface.co", lambda *_: [_DATASET_DATE], _dataset_files),
}
