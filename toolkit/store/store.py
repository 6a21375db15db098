"""What a stage works with: the folder, the views of its latest state, and workers."""

from collections.abc import Mapping
from pathlib import Path

from toolkit.store.database import Database
from toolkit.store.folder import Folder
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
