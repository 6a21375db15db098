"""Parquet files, such as those of the `wikimedia/wikipedia` data set."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from toolkit.corpus.articles import Article, Batch
from toolkit.corpus.readers import records
from toolkit.corpus.readers.source import Source


@dataclass(frozen=True)
class RowGroups:
    source: Source
    column: str
    groups: range
    first_row: int
    n_bytes: int

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        import pyarrow.parquet as pq

        with pq.ParquetFile(self.source.path) as file:
            rows = file.read_row_groups(self.groups, use_threads=False).to_pylist()
        for place, row in enumerate(rows, self.first_row):
            yield from records.record_articles(self.source, row, self.column, place, skipped)


def batches(source: Source) -> Iterator[Batch]:
    import pyarrow.parquet as pq

    metadata = pq.read_metadata(source.path)
    column = records.text_column(source, metadata.schema.names)
    row = 1
    for i in range(metadata.num_row_groups):
        share = source.path.stat().st_size // metadata.num_row_groups
        yield RowGroups(source, column, range(i, i + 1), row, share)
        row += metadata.row_group(i).num_rows
