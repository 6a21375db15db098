"""The published norms that can be asked for by name, from `data/catalogue.toml`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from toolkit import resources
from toolkit.errors import unknown
from toolkit.files.digests import sha256
from toolkit.files.download import download


@dataclass(frozen=True)
class Source:
    name: str
    url: str
    sha256: str
    size: int
    licence: str
    citation: str
    kind: Literal["typicality", "pairs"]
    language: str
    lower_is_typical: bool
    columns: dict[str, str]  # category, exemplar and rating: the file's name for each
    categories: dict[str, str] = field(default_factory=dict)  # the file's name -> ours
    variables: dict[str, str] = field(default_factory=dict)  # the file's name -> ours


def sources() -> dict[str, Source]:
    entries = resources.data("catalogue")["norms"]
    return {name: Source(name, **entry) for name, entry in entries.items()}


def identify(path: Path) -> Source | None:
    """The source of which this file is a copy, whatever it is called."""
    for source in sources().values():
        same_size = path.is_file() and path.stat().st_size == source.size
        if same_size and sha256(path) == source.sha256:
            return source
    return None


def fetch(name: str) -> Path:
    """The verified file in the cache, downloaded if it is not there yet."""
    if (source := sources().get(name)) is None:
        raise unknown("dataset in the catalogue", name, sources())
    target = resources.cache_folder() / "norms" / name / source.url.rpartition("/")[2]
    return download(source.url, target, sha256=source.sha256, size=source.size)
