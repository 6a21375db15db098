"""Which files make up a corpus."""

import re
from collections.abc import Iterable
from pathlib import Path

from toolkit.errors import ToolkitError

_INDEX = re.compile(r"multistream-index\d*\.txt")
_COMPANION = re.compile(
    r"(?:md5|sha\d+)sums(?:\.txt|\.json)?$|\.(?:md5|sha\d+)$|-rss\.xml$"
    r"|^(?:dumpstatus\.json|dumpruninfo\.(?:txt|json)|_SUCCESS|Thumbs\.db|desktop\.ini)$|^~\$",
    re.IGNORECASE,
)


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """The given files and those in the given folders, sorted, without the companions of dumps."""
    given = list(paths)
    files = sorted({file for path in given for file in _expand(path)})
    corpus = [file for file in files if not _INDEX.search(file.name)]
    if files and not corpus:
        raise ToolkitError(f"{files[0]} is only an index. Give the dump that it belongs to.")
    return corpus


def _expand(path: Path) -> list[Path]:
    if not path.exists():
        raise ToolkitError(f"There is no file or folder {path}. Check the path.")
    if not path.is_dir():
        return [path]
    files = [file for file in path.rglob("*") if _is_corpus(file, path)]
    if not files:
        raise ToolkitError(f"The folder {path} holds no files to ingest. Check the path.")
    return files


def _is_corpus(file: Path, folder: Path) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
    return file.is_file() and not hidden and not _COMPANION.search(file.name)
