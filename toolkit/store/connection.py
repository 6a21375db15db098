"""Connecting to DuckDB."""

import tempfile
import uuid
from pathlib import Path

import duckdb

Relation = duckdb.DuckDBPyRelation
Connection = duckdb.DuckDBPyConnection


def connect(**settings: str) -> Connection:
    """A connection that downloads nothing, and spills to the system's temporary folder."""
    spill = Path(tempfile.gettempdir()) / f"tk-{uuid.uuid4().hex}"
    config = {"autoinstall_known_extensions": "false", "temp_directory": str(spill), **settings}
    connection = duckdb.connect(config=dict(config))
    connection.execute("SET enable_progress_bar = false")
    return connection
