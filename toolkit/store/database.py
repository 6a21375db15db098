"""DuckDB views and functions over a workspace, made when a query first names them.

For a stored table T, `all_T` holds every run's rows and `current_T` those of the current runs.
`T` is `sql/views/T.sql` where that exists, else `current_T`. Other views are files there too.
"""

import json
import re
import tempfile
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any

import duckdb
from duckdb.func import FunctionNullHandling, PythonUDFType

from toolkit import resources
from toolkit.store import schema
from toolkit.store.folder import Folder
from toolkit.store.runs import Run, size_on_disk

Relation = duckdb.DuckDBPyRelation
Connection = duckdb.DuckDBPyConnection

_CATALOGUE = re.compile(r"\b(show|information_schema|duckdb_\w+|sqlite_master|pg_catalog)\b", re.I)
# These have an `all_` twin: the same query over `all_scores`.
_OVER_ALL_SCORES = ("rated_scores", "rankings", "evaluation_by_category", "evaluation")


@dataclass(frozen=True)
class Function:
    """A Python UDF over Arrow arrays. `load` runs only if a query names it."""

    load: Callable[["Database"], Callable[..., Any]]
    parameters: Sequence[str]
    returns: str = "DOUBLE"
    # It is also handed DuckDB's hash of each argument, which is far quicker to look up than text.
    takes_hashes: bool = False


def literal(text: object) -> str:
    if text is None or isinstance(text, int):
        return "NULL" if text is None else str(text)
    return "'" + str(text).replace("'", "''") + "'"


def among(column: str, values: Iterable[object]) -> str:
    listed = ", ".join(map(literal, values))
    return f"{column} IN ({listed})" if listed else "false"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def read_parquet(paths: Iterable[Path]) -> str:
    # DuckDB would take these characters in a folder's name for a pattern.
    exact = (literal(re.sub(r"[*?\[]", r"[\g<0>]", path.as_posix())) for path in paths)
    return f"read_parquet([{', '.join(exact)}], hive_partitioning = false)"


def connect(**settings: str) -> Connection:
    """A connection that downloads nothing, and spills to the system's temporary folder."""
    import uuid

    spill = Path(tempfile.gettempdir()) / f"tk-{uuid.uuid4().hex}"
    config = {"autoinstall_known_extensions": "false", "temp_directory": str(spill), **settings}
    connection = duckdb.connect(config=dict(config))
    connection.execute("SET enable_progress_bar = false")
    return connection


@cache
def _files(folder: str) -> dict[str, str]:
    paths = sorted((resources.ROOT / "sql" / folder).glob("*.sql"))
    return {path.stem: resources.sql(f"{folder}/{path.stem}") for path in paths}


@cache
def _derived_views() -> dict[str, str]:
    views = {table: f"SELECT * EXCLUDE (run_id) FROM current_{table}" for table in schema.tables()}
    views |= _files("views")
    sources = re.compile(rf"\b(?:current_(scores)|({'|'.join(_OVER_ALL_SCORES)}))\b")
    return views | {
        f"all_{name}": sources.sub(r"all_\1\2", views[name]) for name in _OVER_ALL_SCORES
    }


def view_names() -> list[str]:
    return sorted([*_derived_views(), *(f"all_{table}" for table in schema.tables())])


def _words(query: str) -> set[str]:
    return set(re.findall(r"\w+", query.lower()))


def names_used(query: str) -> set[str]:
    """The words of a query, and those of the views and macros behind it."""
    definitions = _derived_views() | _files("macros")
    found: set[str] = set()
    pending = _words(query)
    while pending:
        found |= pending
        pending = {word for name in pending for word in _sources(definitions.get(name, ""))} - found
    return found


def _sources(definition: str) -> set[str]:
    """What one of our own queries reads: names after FROM or JOIN, and functions."""
    code = re.sub(r"--.*", "", definition)
    return {a or b for a, b in re.findall(r"(?:FROM|JOIN)\s+(\w+)|(\w+)\(", code, re.I)}


class Database:
    """The workspace at one moment. Later writes do not change what it shows."""

    def __init__(self, folder: Folder, functions: Mapping[str, Function]) -> None:
        self.folder, self.log = folder, folder.log
        self._functions = functions
        self._connection = connect()
        self._made: set[str] = set()
        self._cached: dict[Callable[..., Any], Any] = {}

    def cursor(self, query: str) -> Connection:
        """A connection of its own, on which all that the query names exists."""
        self.prepare(query)
        return self._cursor()

    def prepare(self, query: str) -> None:
        names = [*view_names(), *_files("macros"), *self._functions]
        everything = names if _CATALOGUE.search(query) else []
        for name in sorted(_words(query).union(everything)):
            self._make(name)

    def sql(
        self, query: str, tables: Mapping[str, Any] | None = None, /, **values: Any
    ) -> Relation:
        """Run one of our queries, with `$name` values and Arrow tables by name."""
        for name in sorted(_sources(query) - set(tables or ())):
            self._make(name)
        cursor = self._cursor()
        for name, rows in (tables or {}).items():
            cursor.register(name, rows)
        used = {name: value for name, value in values.items() if re.search(rf"\${name}\b", query)}
        return cursor.sql(query, params=used or None)

    def values(self, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Relation:
        """A few rows of text and whole numbers as a relation, without importing Arrow."""
        listed = ", ".join(f"({', '.join(map(literal, row))})" for row in rows)
        return self._cursor().sql(f"FROM (VALUES {listed}) AS given ({', '.join(columns)})")

    def column(self, query: str, **values: Any) -> list[Any]:
        return [row[0] for row in self.sql(query, **values).fetchall()]

    def stored(self, table: str, *runs: Run) -> str:
        """SQL for these runs' rows of a table, whether they are current or not."""
        if paths := self.folder.paths(table, runs):
            return read_parquet(paths)
        columns = schema.tables()[table] | {"run_id": "VARCHAR"}
        nulls = ", ".join(f"NULL::{kind} AS {identifier(name)}" for name, kind in columns.items())
        return f"(SELECT {nulls} WHERE false)"

    def once(self, load: Callable[["Database"], Any]) -> Any:
        """What `load` makes of this database, made once."""
        if load not in self._cached:
            self._cached[load] = load(self)
        return self._cached[load]

    def twin(self) -> "Database":
        """The same moment on another connection, for a UDF to read while its query runs."""
        twin = Database(self.folder, {})
        twin.log = self.log
        return twin

    def _cursor(self) -> Connection:
        """A relation holds its cursor, and the cursor must hold the functions that it may call."""
        cursor = self._connection.cursor()
        weakref.finalize(cursor, id, self)
        return cursor

    def _make(self, name: str) -> None:
        if name in self._made:
            return
        if name in self._functions:
            self._register(name, self._functions[name])
        elif statement := self._definition(name):
            self._connection.execute(statement)
        self._made.add(name)

    def _definition(self, name: str) -> str | None:
        scope, _, table = name.partition("_")
        if scope in ("all", "current") and table in schema.tables():
            runs = self.log.runs if scope == "all" else self._current(table)
            return f"CREATE VIEW {name} AS FROM {self.stored(table, *runs)}"
        if name in _LOG_TABLES:
            shape, rows = _LOG_TABLES[name]
            parsed = f"from_json({literal(json.dumps(rows(self)))}, {literal(json.dumps([shape]))})"
            return f"CREATE TABLE {name} AS SELECT row.* FROM (SELECT unnest({parsed}) AS row)"
        view, macro = _derived_views().get(name), _files("macros").get(name)
        for source in sorted(_sources(view or macro or "") - {name}):
            self._make(source)
        return f"CREATE VIEW {name} AS {view}" if view else macro

    def _current(self, table: str) -> list[Run]:
        if table != "word_counts":
            return self.log.current
        counts = self.log.provider("counts")
        return [counts] if counts else []

    def _register(self, name: str, function: Function) -> None:
        udf, types = function.load(self), list(function.parameters)
        columns = [f"column_{index}" for index in range(len(types))]
        hashes = [f"hash({c}::VARCHAR)" for c in columns] if function.takes_hashes else []
        # DuckDB counts a function's parameters, and takes `*columns` for one.
        places = (f"place_{index}" for index in range(len(columns + hashes)))
        signature = Signature([Parameter(place, Parameter.POSITIONAL_ONLY) for place in places])
        udf.__signature__ = signature  # type: ignore[attr-defined]
        self._connection.create_function(
            f"{name}_by_hash" if hashes else name,
            udf,
            [duckdb.sqltype(kind) for kind in types + ["UBIGINT"] * len(hashes)],
            duckdb.sqltype(function.returns),
            type=PythonUDFType.ARROW,
            null_handling=FunctionNullHandling.SPECIAL,
        )
        if hashes:
            call = f"{name}_by_hash({', '.join(columns + hashes)})"
            self._connection.execute(f"CREATE MACRO {name}({', '.join(columns)}) AS {call}")

    def _run_rows(self) -> list[dict[str, Any]]:
        rows = []
        for run in self.log.runs:
            n_bytes = size_on_disk([run])
            extra = {"name": run.name, "is_current": self.log.is_current(run), "n_bytes": n_bytes}
            rows.append(vars(run) | extra | {"files": None, "provides": None})
        return rows

    def _role_rows(self) -> list[dict[str, Any]]:
        roles = {"counts"}.union(*(run.provides for run in self.log.current))
        return [
            {"role": role, "value": self.log.value(role), "run_id": run.run_id, "name": run.name}
            for role in sorted(roles)
            if (run := self.log.provider(role))
        ]


_RUN = {"run_id": "VARCHAR", "stage": "VARCHAR", "name": "VARCHAR", "is_current": "BOOLEAN"}
_RUN |= {"settings": "JSON", "inputs": "JSON", "details": "JSON", "versions": "JSON"}
_RUN |= {"sequence": "INTEGER", "finished": "TIMESTAMP", "seconds": "DOUBLE", "n_bytes": "BIGINT"}
_ROLE = {"role": "VARCHAR", "value": "VARCHAR", "run_id": "VARCHAR", "name": "VARCHAR"}
_LOG_TABLES = {"run_log": (_RUN, Database._run_rows), "role_log": (_ROLE, Database._role_rows)}
