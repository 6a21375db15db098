"""Parquet and DuckDB files, which keep the columns' types."""

from pathlib import Path

from toolkit.report.cells import as_json
from toolkit.report.rows import Export, Rows
from toolkit.store.connection import Connection, Relation, connect
from toolkit.store.quoting import identifier, literal

_OLDEST_READER = "v1.0.0"


def write_parquet(export: Export, path: Path) -> None:
    import pyarrow.parquet as pq

    batches = export.rows.batches()
    with pq.ParquetWriter(path, next(batches).schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch)
        if provenance := export.provenance():
            writer.add_key_value_metadata({"provenance": as_json(list(provenance.records()))})


def write_duckdb(export: Export, path: Path) -> None:
    """Tables, not views, so that reading them needs none of our functions."""
    try:
        with connect() as connection:
            options = f"TYPE duckdb, STORAGE_VERSION {literal(_OLDEST_READER)}"
            connection.execute(f"ATTACH {literal(path.absolute())} AS target ({options})")
            for rows in export.with_provenance():
                _copy(rows, connection)
            connection.execute("CHECKPOINT target")
    finally:
        path.with_name(f"{path.name}.wal").unlink(missing_ok=True)


def _copy(rows: Rows, connection: Connection) -> None:
    table = f"target.{identifier(rows.name)}"
    connection.begin()
    for number, batch in enumerate(rows.batches()):
        connection.register("batch", batch)
        if number == 0:
            connection.execute(f"CREATE TABLE {table} ({_columns(connection.table('batch'))})")
        connection.execute(f"INSERT INTO {table} FROM batch")
    connection.commit()


def _columns(rows: Relation) -> str:
    """The type of an untyped NULL, as in an empty list, is one that older readers lack."""
    types = (str(kind).replace('"NULL"', "VARCHAR") for kind in rows.types)
    return ", ".join(map("{} {}".format, map(identifier, rows.columns), types))
