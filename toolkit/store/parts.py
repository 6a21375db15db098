"""Writing a run's Parquet parts, from any process or machine that sees the workspace."""

import json
import os
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from toolkit.store.schema import arrow_schema, tables

if TYPE_CHECKING:
    import pyarrow as pa

# Vectors are fetched a few words at a time, so their row groups are small enough to skip.
_VECTOR_ROW_GROUP = 1024
_REPETITIVE = {"run_id", "model", "lexicon", "dataset", "method", "title", "article_id", "pos"}


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` once it is whole and on disk."""
    temporary = path.with_name(f"{_temporary_prefix(path)}{uuid.uuid4().hex}{path.suffix}")
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        temporary.replace(path)
        sync_folder(path.parent)
    finally:
        temporary.unlink(missing_ok=True)


def clear_attempts(path: Path) -> None:
    """Delete what a process left that was killed while it wrote this file."""
    for temporary in path.parent.glob(f"{_temporary_prefix(path)}*"):
        with suppress(OSError):
            temporary.unlink()


def _temporary_prefix(path: Path) -> str:
    return f".tk-{zlib.crc32(os.fsencode(path.name)):08x}-"


def sync_folder(folder: Path) -> None:
    """Put a rename on disk, so that after a power cut no later one is there without it."""
    with suppress(OSError):  # Windows and some network filesystems cannot.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_json(path: Path, value: Any) -> None:
    with atomically(path) as temporary:
        temporary.write_text(json.dumps(value), encoding="utf-8")


@dataclass(frozen=True)
class Part:
    """One worker's share of a run. It counts only once it is marked finished."""

    folder: Path
    name: str

    def path(self, table: str) -> Path:
        return self.folder / f"{table}.{self.name}.parquet"

    def write(self, table: str, rows: "pa.Table | Mapping[str, Any]", **constants: Any) -> None:
        """Store rows in the table's schema. `constants` fill whole columns."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        schema = arrow_schema(table).append(pa.field("run_id", pa.string()))
        given = rows if isinstance(rows, pa.Table) else pa.table(dict(rows))
        constants["run_id"] = self.folder.name
        columns = [
            pa.repeat(pa.scalar(constants[column.name], column.type), len(given))
            if column.name in constants
            else given[column.name].cast(column.type)
            for column in schema
        ]
        has_vectors = "vector" in schema.names
        with atomically(self.path(table)) as temporary:
            pq.write_table(
                pa.table(columns, schema=schema),
                temporary,
                compression="none" if has_vectors else "zstd",
                row_group_size=_VECTOR_ROW_GROUP if has_vectors else None,
                use_dictionary=[name for name in schema.names if name in _REPETITIVE],
                write_statistics=[name for name in schema.names if name not in ("text", "vector")],
                write_page_checksum=True,
            )

    def finish(self, **summary: Any) -> dict[str, Any]:
        write_json(self._marker, {"summary": summary, "sizes": self._sizes()})
        return summary

    def summary(self) -> dict[str, Any] | None:
        """What `finish` was told, or None if the part is unfinished or has been damaged since."""
        with suppress(FileNotFoundError, ValueError, KeyError):
            marker = json.loads(self._marker.read_bytes())
            if marker["sizes"] == self._sizes():
                return marker["summary"]
        return None

    def _sizes(self) -> dict[str, int]:
        return {
            path.name: path.stat().st_size for path in map(self.path, tables()) if path.exists()
        }

    @property
    def _marker(self) -> Path:
        return self.folder / f"{self.name}.done"
