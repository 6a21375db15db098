"""What a stage works with: the folder, the views of its latest state, and workers."""

from collections.abc import Mapping
from pathlib import Path

from toolkit.store.connection import Relation
from toolkit.store.database import Database
from toolkit.store.folder import Folder
from toolkit.store.runs import Run
from toolkit.store.udfs import Function
from toolkit.store.workers import Workers


class Store(Folder):
    def __init__(self, path: Path, functions: Mapping[str, Function], workers: Workers) -> None:
        super().__init__(path)
        self.workers = workers
        self._functions = functions
        self._database: Database | None = None

    @property
    def db(self) -> Database:
        if self._database is None or self._database.log is not self.log:
            self._database = Database(self, self._functions)
        return self._database

    def read(self, table: str, *runs: Run) -> Relation:
        """These runs' rows, current or not. They need no views, so an earlier moment serves."""
        db = self._database or self.db
        return db.sql(f"FROM {db.stored(table, *runs)}")
