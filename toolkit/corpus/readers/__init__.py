"""From files to articles. A file's format is told by its content, never by its name."""

from collections.abc import Iterator
from pathlib import Path

from toolkit.corpus.articles import Batch
from toolkit.corpus.readers import parquet
from toolkit.corpus.readers.folders import corpus_files
from toolkit.corpus.readers.source import Source
from toolkit.errors import ToolkitError

__all__ = ["batches", "corpus_files"]


def batches(
    path: Path, digest: str, *, wikipedia: bool, text_column: str | None = None
) -> Iterator[Batch]:
    """Cut a file into batches for the workers, the same way every time."""
    with path.open("rb") as file:
        if file.read(4) != b"PAR1":
            raise ToolkitError(f"{path} is not in a format that can be read.")
    yield from parquet.batches(Source(path, digest, wikipedia, text_column))
