"""Parquet files, such as those of the `wikimedia/wikipedia` data set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from toolkit.corpus.articles import Article, Batch
from toolkit.corpus.readers.records import METADATA, Record, Rows, text_column
from toolkit.corpus.readers.source import BATCH_BYTES, Source

MAGIC = b"PAR1"

# Few, since the rows of a small file can all point at one huge text.
_ROWS_AT_ONCE = 16
# A row group cannot be entered in the middle, so the parent process reads any larger one.
_LARGEST_SHARED_GROUP = 4 * BATCH_BYTES


@dataclass(frozen=True)
class RowGroups:
    source: Source
    column: str
    groups: Sequence[int]
    first_row: int
    n_bytes: int

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        for rows in self.in_parts():
            yield from rows.articles(skipped)

    def in_parts(self) -> Iterator[Rows]:
        row, expanded = self.first_row, 0
        with _open(self.source, f"after row {row - 1:,}") as file:
            n_rows = sum(file.metadata.row_group(group).num_rows for group in self.groups)
            for rows, n_bytes in _read(file, self.groups, self.column):
                expanded += n_bytes
                self.source.check_expansion(self.n_bytes, expanded)
                yield Rows(self.source, self.column, rows, row, self.n_bytes * len(rows) // n_rows)
                row += len(rows)


def batches(source: Source) -> Iterator[Batch]:
    with _open(source, "at its end") as file:
        column = text_column(source, file.schema_arrow.names)
        groups = [file.metadata.row_group(i) for i in range(file.num_row_groups)]
    total, file_size = sum(group.total_byte_size for group in groups), source.size
    source.check_expansion(file_size, total)
    row = 1
    for run in _runs([group.total_byte_size for group in groups]):
        size = sum(groups[i].total_byte_size for i in run)
        batch = RowGroups(source, column, run, row, file_size * size // max(total, 1))
        yield from batch.in_parts() if size > _LARGEST_SHARED_GROUP else [batch]
        row += sum(groups[i].num_rows for i in run)


def _runs(sizes: list[int]) -> Iterator[range]:
    start = filled = 0
    for i, size in enumerate(sizes, 1):
        filled += size
        if filled >= BATCH_BYTES or i == len(sizes):
            yield range(start, i)
            start, filled = i, 0


@contextmanager
def _open(source: Source, place: str) -> Iterator[Any]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(source.path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield file
    except MemoryError:  # One of Arrow's errors too, but no sign of damage
        raise
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise source.cut_off(place) from error


def _read(file: Any, groups: Sequence[int], column: str) -> Iterator[tuple[list[Record], int]]:
    """Runs of rows, each with its size in memory."""
    columns = [name for name in file.schema_arrow.names if name in (column, *METADATA)]
    rows: list[Record] = []
    filled = 0
    for part in file.iter_batches(_ROWS_AT_ONCE, groups, columns, use_threads=False):
        rows += part.to_pylist()
        filled += part.nbytes
        if filled >= BATCH_BYTES:
            yield rows, filled
            rows, filled = [], 0
    if rows:
        yield rows, filled
