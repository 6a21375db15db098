"""Data frames, which go through the same reader as files do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, runtime_checkable

from toolkit.errors import ToolkitError


@runtime_checkable
class Frame(Protocol):
    """A table of pandas, Polars, Arrow or DuckDB."""

    @property
    def columns(self) -> Any: ...


@contextmanager
def as_file(frame: Frame) -> Iterator[Path]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.parquet"
        try:
            pq.write_table(pa.table(frame), path)
        except (pa.ArrowException, TypeError, ValueError) as error:
            raise ToolkitError(
                f"The table cannot be read: {error}.\nGive each column one name and one type."
            ) from error
        yield path
