"""Rows on their way to a file, read once, and the runs that they came from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from toolkit.store.connection import Relation
from toolkit.store.database import Database
from toolkit.store.quoting import among

if TYPE_CHECKING:
    import pyarrow as pa

_BATCH_ROWS = 16_384


@dataclass
class Rows:
    name: str
    relation: Relation
    run_ids: set[str] = field(default_factory=set)

    @property
    def columns(self) -> list[str]:
        return self.relation.columns

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        place = self.columns.index("run_id") if "run_id" in self.columns else None
        for row in self.relation.iter_rows():
            if place is not None:
                self.run_ids.add(str(row[place]))
            yield row

    def batches(self) -> Iterator["pa.RecordBatch"]:
        """At least one, so that a table with no rows still has its columns."""
        import pyarrow as pa

        reader = self.relation.to_arrow_reader(_BATCH_ROWS)
        yield pa.RecordBatch.from_pylist([], reader.schema)
        for batch in reader:
            if "run_id" in self.columns:
                self.run_ids.update(map(str, batch["run_id"].unique().to_pylist()))
            yield batch

    def records(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self)


@dataclass(frozen=True)
class Export:
    """What a format's writer is handed."""

    tables: list[Rows]
    db: Database
    raw: bool = False

    @property
    def rows(self) -> Rows:
        return self.tables[0]

    def provenance(self) -> Rows | None:
        """What the rows that were read so far rest on."""
        run_ids = sorted(set().union(*(rows.run_ids for rows in self.tables)))
        found = self.db.sql(f"FROM provenance WHERE {among('run_id', run_ids)}")
        is_there = any(rows.name == "provenance" for rows in self.tables)
        return Rows("provenance", found) if len(found) and not is_there else None

    def with_provenance(self) -> Iterator[Rows]:
        yield from self.tables
        if provenance := self.provenance():
            yield provenance


def with_distinct_names(relation: Relation) -> Relation:
    """Repeated names get a number, or a record would keep just one of their columns."""
    has_twins = len(set(map(str.lower, relation.columns))) < len(relation.columns)
    return relation.project("*") if has_twins else relation
