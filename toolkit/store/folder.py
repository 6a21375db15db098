"""The workspace folder: reading its runs, and adding and removing them atomically.

workspace.json          the format version
runs/RUN_ID/            a finished run: run.json and TABLE.PART.parquet
unfinished/RUN_ID/      the same while it is written; one rename makes it visible
"""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.store.lock import Busy, WriterLock
from toolkit.store.parts import Part, write_json
from toolkit.store.runs import Log, Run

if TYPE_CHECKING:
    import pyarrow as pa

FORMAT_VERSION = 1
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


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.log = Log([])
        self._lock: WriterLock | None = None
        self._in_transaction = False
        self.refresh()

    def refresh(self) -> bool:
        """Catch up with the runs on disk, and say whether they had changed."""
        self._check_format()
        runs = self.path / "runs"
        names = {entry.name for entry in runs.glob("[!.]*") if entry.is_dir()}
        if names == self.log.by_id.keys():
            return False
        found = (self.log.by_id.get(name) or _read_run(runs / name) for name in sorted(names))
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
            if self._lock:
                for folder in self.unfinished():
                    with suppress(OSError):  # Only a run that never wrote anything is removed.
                        folder.rmdir()
                self._lock.release()
                self._lock = None

    def lock(self) -> None:
        if self._lock:
            return
        try:
            (self.path / "runs").mkdir(parents=True, exist_ok=True)
            self._lock = WriterLock(self.path)
        except OSError as error:
            raise Busy(
                f"Cannot write to the workspace {self.path}: {error.strerror}.\n"
                "Copy it to a place where you can write, or choose another with --workspace."
            ) from None
        if not (self.path / "workspace.json").exists():
            write_json(self.path / "workspace.json", {"format_version": FORMAT_VERSION})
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
        folder = self.path / "unfinished" / run.run_id
        folder.mkdir(parents=True, exist_ok=True)
        return Draft(run, folder)

    def publish(self, draft: Draft, parts: Iterable[Path] | None = None) -> Run:
        """Make the run visible, with all its parts or with those named."""
        run, kept = draft.run, set(draft.parts() if parts is None else parts)
        for path in sorted(kept):
            owner = path.parent.name
            table = path.name.partition(".")[0]
            run.files.setdefault(table, {})[f"runs/{owner}/{path.name}"] = path.stat().st_size
        run.sequence = self._next_sequence()
        run.finished = datetime.now(UTC).isoformat(timespec="seconds")
        run.seconds = round(time.monotonic() - draft.started, 2)
        loaded = (sys.modules[name] for name in _LIBRARIES if name in sys.modules)
        run.versions = {module.__name__: str(module.__version__) for module in loaded}
        write_json(draft.folder / "run.json", asdict(run))
        target = draft.folder.rename(self.path / "runs" / run.run_id)
        # Only now: until the rename, a second attempt needs the markers and working files.
        wanted = {"run.json"} | {path.name for path in kept if path.parent == draft.folder}
        for leftover in (path for path in target.iterdir() if path.name not in wanted):
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
        self.refresh()
        return self.log.by_id[run.run_id]

    def save(self, run: Run, tables: Mapping[str, "pa.Table"], **constants: Any) -> Run:
        """Store a run that is one part."""
        draft = self.begin(run)
        for table, rows in tables.items():
            draft.part().write(table, rows, **constants)
        return self.publish(draft)

    def paths(self, table: str, runs: Iterable[Run]) -> list[Path]:
        """The runs' parts of a table, each checked to be whole."""
        sizes = {name: size for run in runs for name, size in run.files.get(table, {}).items()}
        for name, size in sizes.items():
            path = self.path / name
            if not path.exists() or path.stat().st_size != size:
                raise ToolkitError(
                    f"{path} is missing or damaged. Restore it from a copy, or type "
                    f"`tk remove run {path.parent.name}` and repeat the command that made it."
                )
        return [self.path / name for name in sizes]

    def confirm_space(self, n_bytes: int) -> None:
        free = shutil.disk_usage(self.path).free
        if n_bytes > free / 2:
            console.go_ahead(f"This takes {console.size(n_bytes)}, of {console.size(free)} free.")

    def unfinished(self) -> list[Path]:
        return sorted((self.path / "unfinished").glob("*"))

    def delete(self, runs: Iterable[Run]) -> None:
        self.lock()
        # Latest first, so that an interruption leaves no run without parts that it lists.
        for run in sorted(runs, key=lambda run: -run.sequence):
            hidden = self.path / "unfinished" / f"removed-{run.run_id}-{os.getpid()}"
            hidden.parent.mkdir(exist_ok=True)
            shutil.rmtree((self.path / "runs" / run.run_id).rename(hidden))
        self.refresh()

    def _note(self, settings: dict[str, str], provides: dict[str, str]) -> None:
        self.lock()
        run_id = f"use-{self._next_sequence():06}"
        self.save(Run(run_id, "use", settings, {}, provides), {})

    def _next_sequence(self) -> int:
        return max((run.sequence for run in self.log.runs), default=0) + 1

    def _check_format(self) -> None:
        marker = self.path / "workspace.json"
        if self.path.is_file():
            raise ToolkitError(f"{self.path} is a file. A workspace is a folder: name another.")
        if not marker.exists():
            taken = [name for name in ("runs", "unfinished") if any((self.path / name).glob("*"))]
            if taken and not marker.exists():  # A first writer may have come in between.
                raise ToolkitError(
                    f"{self.path} has a folder {taken[0]} but no workspace.json, so it is not a "
                    "workspace. Choose another folder with --workspace."
                )
            return
        version = _read_json(marker).get("format_version")
        if version != FORMAT_VERSION:
            raise ToolkitError(
                f"{self.path} has format version {version}, and this tk reads version "
                f"{FORMAT_VERSION}. Upgrade tk to open it. Nothing was changed."
            )


def _read_run(folder: Path) -> Run | None:
    try:
        return Run(**_read_json(folder / "run.json"))
    except ToolkitError:
        if folder.exists():
            raise
        return None  # A writer removed it while we looked.


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ToolkitError(
            f"Cannot read {path}: {error}.\nRestore it from a copy, or move its folder away."
        ) from None
