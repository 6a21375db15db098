"""Finding a dump of Wikipedia, and fetching its files into the cache."""

import re
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from toolkit import console, resources
from toolkit.corpus.dump_sources import LAYOUTS, DumpFile, Layout
from toolkit.errors import ToolkitError, unknown
from toolkit.files import web
from toolkit.files.download import Report, bytes_held, check_free_disk, download

MAX_CONNECTIONS = 3  # Wikimedia's limit for one address.
LARGE = 2_000_000_000

DumpSource = Literal["dumps", "exports", "huggingface"]


@dataclass(frozen=True)
class Dump:
    wiki: str
    date: str  # YYYYMMDD
    source: DumpSource
    files: tuple[DumpFile, ...]

    def __str__(self) -> str:
        return f"{self.wiki} of {self.date}"

    @property
    def size(self) -> int:
        return sum(file.size or 0 for file in self.files)

    @property
    def folder(self) -> Path:
        return resources.cache_folder() / "wikipedia" / self.source / self.wiki / self.date


def find_dump(
    wiki: str, *, source: DumpSource = "dumps", date: str | None = None, mirror: str | None = None
) -> Dump:
    """The newest complete dump, or that of a given date, with its files in page order."""
    _check_request(wiki, source, date)
    layout = LAYOUTS[source]
    site = (mirror or layout.site).rstrip("/")
    for day in [date.replace("-", "")] if date else _dates(layout, site, wiki):
        if files := _files(layout, site, wiki, day):
            return Dump(wiki, day, source, tuple(sorted(files, key=_page_order)))
    if date and (others := [d for d in _dates(layout, site, wiki) if d != date.replace("-", "")]):
        raise ToolkitError(
            f"{site} has no complete dump of {wiki} for {date}.\n"
            f"Leave out the date to get the newest, or try one of: {', '.join(others[:8])}."
        )
    raise ToolkitError(
        f"{site} has no complete dump of {wiki}.\nCheck the wiki's name (enwiki, simplewiki, "
        f"nlwiki…), or try the source {' or '.join(s for s in LAYOUTS if s != source)}."
    )


def fetch_dump(dump: Dump, *, lazily: bool = False) -> Generator[Path, None, None]:
    """Yield the verified files in order. Closing the generator stops the downloads.

    With `lazily`, a file is fetched only when it is asked for.
    """
    n_files = console.plural(len(dump.files), "file")
    console.say(f"{dump}: {console.size(dump.size)} in {n_files}, cached in {dump.folder}.")
    if lazily:
        yield from _one_by_one(dump)
    else:
        n_missing = sum(_n_missing(dump, file) for file in dump.files)
        check_free_disk(dump.folder, n_missing)
        _confirm(dump, n_missing)
        yield from _side_by_side(dump, n_missing)


def _check_request(wiki: str, source: str, date: str | None) -> None:
    if source not in LAYOUTS:
        raise unknown("source of dumps", source, LAYOUTS)
    if not re.fullmatch(r"[a-z0-9_]+", wiki):
        raise ToolkitError(f'"{wiki}" is not the name of a wiki. Write it as in enwiki or nlwiki.')
    if date and not re.fullmatch(r"[0-9]{4}-?[0-9]{2}-?[0-9]{2}", date):
        raise ToolkitError(f'"{date}" is not a date. Write it as in 20240601 or 2024-06-01.')


def _dates(layout: Layout, site: str, wiki: str) -> list[str]:
    try:
        return sorted(set(layout.dates(site, wiki)), reverse=True)
    except web.NotFoundError:
        return []


def _files(layout: Layout, site: str, wiki: str, date: str) -> list[DumpFile]:
    try:
        return layout.files(site, wiki, date)
    except web.NotFoundError:
        return []
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ToolkitError(
            f"The list of files for {wiki} of {date} at {site} is not in the expected form "
            f"({error!r}).\nTry another source, or download the dump yourself and give its path."
        ) from error


def _page_order(file: DumpFile) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", file.name)]


def _n_missing(dump: Dump, file: DumpFile) -> int:
    return max(0, (file.size or 0) - bytes_held(dump.folder / file.name))


def _confirm(dump: Dump, n_bytes: int) -> None:
    if n_bytes > LARGE and not console.confirm(f"Download {console.size(n_bytes)} of {dump}?"):
        raise ToolkitError("The download was declined. For a first try, take --wiki simplewiki.")


def _download(dump: Dump, file: DumpFile, report: Report | None = None) -> Path:
    target = dump.folder / file.name
    return download(
        file.url, target, sha1=file.sha1, sha256=file.sha256, size=file.size, report=report
    )


def _one_by_one(dump: Dump) -> Iterator[Path]:
    for file in dump.files:
        _confirm(dump, _n_missing(dump, file))
        yield _download(dump, file)


def _side_by_side(dump: Dump, n_bytes: int) -> Iterator[Path]:
    stopped, reporting = threading.Event(), threading.Lock()
    with (
        console.progress(f"Downloading {dump}", n_bytes) as advance,
        ThreadPoolExecutor(MAX_CONNECTIONS) as pool,
    ):

        def report(n_new: int) -> None:
            if stopped.is_set():
                raise CancelledError
            with reporting:
                advance(n_new)

        try:
            for arrival in [pool.submit(_download, dump, file, report) for file in dump.files]:
                yield arrival.result()
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
