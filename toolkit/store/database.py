"""DuckDB views and functions over a workspace, made when a query first names them."""

import re
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from toolkit.store import schema
from toolkit.store.connection import Connection, Relation, connect
from toolkit.store.folder import Folder
from toolkit.store.log_tables import LOG_TABLES
from toolkit.store.quoting import identifier, literal, read_parquet
from toolkit.store.runs import Run
from toolkit.store.udfs import Function
from toolkit.store.views import derived_views, macros, sources_of, view_names, words_of

_CATALOGUE = re.compile(r"\b(show|information_schema|duckdb_\w+|sqlite_master|pg_catalog)\b", re.I)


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
        names = [*view_names(), *macros(), *self._functions]
        everything = names if _CATALOGUE.search(query) else []
        for name in sorted(words_of(query).union(everything)):
            self._make(name)
        return self._cursor()

    def sql(
        self, query: str, tables: Mapping[str, Any] | None = None, /, **values: Any
    ) -> Relation:
        """Run one of our queries, with `$name` values and Arrow tables by name."""
        for name in sorted(sources_of(query) - set(tables or ())):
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
            self._functions[name].register(name, self, self._connection)
        elif statement := self._definition(name):
            self._connection.execute(statement)
        self._made.add(name)

    def _definition(self, name: str) -> str | None:
        scope, _, table = name.partition("_")
        if scope in ("all", "current") and table in schema.tables():
            runs = self.log.runs if scope == "all" else self._current(table)
            return f"CREATE VIEW {name} AS FROM {self.stored(table, *runs)}"
        if name in LOG_TABLES:
            return f"CREATE TABLE {name} AS {LOG_TABLES[name](self.log)}"
        view, macro = derived_views().get(name), macros().get(name)
        for source in sorted(sources_of(view or macro or "") - {name}):
            self._make(source)
        return f"CREATE VIEW {name} AS {view}" if view else macro

    def _current(self, table: str) -> list[Run]:
        if table != "word_counts":
            return self.log.current
        counts = self.log.provider("counts")
        return [counts] if counts else []
