"""The workspace folder: reading its runs, and adding and removing them atomically.

workspace.json          the format version
runs/RUN_ID/            a finished run: run.json and TABLE.PART.parquet
unfinished/RUN_ID/      the same while it is written; one rename makes it visible
runs/.removed-RUN_ID/   the same while it is deleted
"""

import shutil
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from toolkit import console
from toolkit.store import manifests
from toolkit.store.damage import whole_parts
from toolkit.store.lock import Busy, WriterLock
from toolkit.store.parts import Part, sync_folder
from toolkit.store.runs import Log, Run

if TYPE_CHECKING:
    import pyarrow as pa

_LIBRARIES = ("toolkit", "duckdb", "pyarrow", "numpy", "scipy", "torch", "transformers", "gensim")

T = TypeVar("T")


class _Overtaken(Exception):
    """Another writer finished a run between our look at the log and our taking the lock."""


@dataclass
class Draft:
    """A run being written. The finished parts of an earlier attempt are still there."""

    run: Run
    folder: Path
    started: float = field(default_factory=time.monotonic)

    def part(self, name: str | int = 0) -> Part:
        return Part(self.folder, f"{name:06}" if isinstance(name, int) else name)

    def parts(self) -> list[Path]:
        return sorted(self.folder.glob("[!.]*.parquet"))

    def seal(self, parts: set[Path], sequence: int) -> None:
        """Complete the run's record, and write it down."""
        run = self.run
        for path in sorted(parts):
            table, name = path.name.partition(".")[0], f"runs/{path.parent.name}/{path.name}"
            run.files.setdefault(table, {})[name] = path.stat().st_size
        run.sequence = sequence
        run.finished = datetime.now(UTC).isoformat(timespec="seconds")
        run.seconds = round(time.monotonic() - self.started, 2)
        loaded = (sys.modules[name] for name in _LIBRARIES if name in sys.modules)
        run.versions = {module.__name__: str(module.__version__) for module in loaded}
        manifests.write_run(self.folder, run)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.log = Log([])
        self._runs, self._drafts = self.path / "runs", self.path / "unfinished"
        self._lock: WriterLock | None = None
        self._in_transaction = False
        self.refresh()

    def refresh(self) -> bool:
        """Catch up with the runs on disk, and say whether they had changed."""
        manifests.check_format(self.path)
        names = {entry.name for entry in self._runs.glob("[!.]*") if entry.is_dir()}
        known = self.log.by_id
        if names == known.keys():
            return False
        found = (known.get(name) or manifests.read_run(self._runs / name) for name in sorted(names))
        self.log = Log(run for run in found if run)
        return True

    def transaction(self, work: Callable[[], T]) -> T:
        """Do work on the latest runs. The lock is taken at its first write, if any, and kept."""
        if self._in_transaction:
            return work()
        self._in_transaction = True
        try:
            self.refresh()
            try:
                return work()
            except _Overtaken:
                return work()
        finally:
            self._in_transaction = False
            self._unlock()

    def lock(self) -> None:
        if self._lock:
            return
        try:
            self._runs.mkdir(parents=True, exist_ok=True)
            self._lock = WriterLock(self.path)
        except OSError as error:
            raise Busy(
                f"Cannot write to the workspace {self.path}: {error.strerror}.\n"
                "Copy it to a place where you can write, or choose another with --workspace."
            ) from None
        self._sweep()
        manifests.mark_format(self.path)
        if self.refresh():
            raise _Overtaken

    def can_write(self) -> bool:
        try:
            self.lock()
        except Busy:
            return False
        return True

    def reuse(self, run: Run) -> Run | None:
        """The stored twin of a planned run, if there is one, made active again."""
        stored = self.log.by_id.get(run.run_id)
        if stored and any(self.log.provider(role) is not stored for role in stored.provides):
            self._note({"run_id": stored.run_id}, {})
        return stored

    def choose(self, role: str, value: str) -> None:
        """Record a user's choice as the value of a role."""
        if self.log.value(role) != value:
            self._note({role: value}, {role: value})

    def begin(self, run: Run) -> Draft:
        self.lock()
        folder = self._drafts / run.run_id
        folder.mkdir(parents=True, exist_ok=True)
        return Draft(run, folder)

    def publish(self, draft: Draft, parts: Iterable[Path] | None = None) -> Run:
        """Make the run visible, with all its parts or with those named."""
        kept = set(draft.parts() if parts is None else parts)
        draft.seal(kept, self._next_sequence())
        target = draft.folder.rename(self._runs / draft.run.run_id)
        sync_folder(self._runs)
        # Only now: until the rename, a second attempt needs the markers and working files.
        wanted = {"run.json"} | {path.name for path in kept if path.parent == draft.folder}
        for leftover in (path for path in target.iterdir() if path.name not in wanted):
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
        self.refresh()
        return self.log.by_id[target.name]

    def save(self, run: Run, tables: Mapping[str, "pa.Table"], **constants: Any) -> Run:
        """Store a run that is one part."""
        draft = self.begin(run)
        for table, rows in tables.items():
            draft.part().write(table, rows, **constants)
        return self.publish(draft)

    def paths(self, table: str, runs: Iterable[Run]) -> list[Path]:
        return whole_parts(self.path, table, runs)

    def confirm_space(self, n_bytes: int) -> None:
        free = shutil.disk_usage(self.path).free
        if n_bytes > free / 2:
            console.go_ahead(f"This takes {console.size(n_bytes)}, of {console.size(free)} free.")

    def unfinished(self) -> list[Path]:
        return sorted(self._drafts.glob("[!.]*"))

    def delete(self, runs: Iterable[Run]) -> None:
        self.lock()
        # Latest first, so that an interruption leaves no run without parts that it lists.
        for run in sorted(runs, key=lambda run: -run.sequence):
            (self._runs / run.run_id).rename(self._runs / f".removed-{run.run_id}")
        sync_folder(self._runs)
        self._sweep()
        self.refresh()

    def _sweep(self) -> None:
        """Delete the files of removed runs, also those that a stopped removal has left."""
        for folder in self._runs.glob(".removed-*"):
            shutil.rmtree(folder, ignore_errors=True)  # On Windows, a reader may hold one open.

    def _unlock(self) -> None:
        if self._lock:
            for folder in self.unfinished():
                with suppress(OSError):  # Only a run that never wrote anything is removed.
                    folder.rmdir()
            self._lock.release()
            self._lock = None

    def _note(self, settings: dict[str, str], provides: dict[str, str]) -> None:
        self.lock()
        run_id = f"use-{self._next_sequence():06}"
        self.save(Run(run_id, "use", settings, {}, provides), {})

    def _next_sequence(self) -> int:
        return max((run.sequence for run in self.log.runs), default=0) + 1
