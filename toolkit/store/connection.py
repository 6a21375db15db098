"""Connecting to DuckDB."""

import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import duckdb

Relation = duckdb.DuckDBPyRelation
Connection = duckdb.DuckDBPyConnection


def connect(**settings: str) -> Connection:
    """A connection that downloads nothing, and spills to the system's temporary folder."""
    spill = ""
    with suppress(FileNotFoundError):  # A full disk has no such folder, and must still be read.
        spill = str(Path(tempfile.gettempdir()) / f"tk-{uuid.uuid4().hex}")
    config = {"autoinstall_known_extensions": "false", "temp_directory": spill, **settings}
    connection = duckdb.connect(config=dict(config))
    connection.execute("SET enable_progress_bar = false")
    # Else a misspelt table could name one of our own variables.
    connection.execute("SET GLOBAL python_enable_replacements = false")
    return connection
