"""One writer at a time. The system frees the lock when its holder dies."""

import os
import shlex
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from toolkit.errors import ToolkitError


class Busy(ToolkitError):
    """Another process is writing to the workspace."""


class WriterLock:
    def __init__(self, folder: Path) -> None:
        from filelock import FileLock, Timeout

        holder = folder / "writer.txt"
        self._lock = FileLock(folder / "writer.lock")
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            who = holder.read_text("utf-8", "replace") if holder.exists() else ""
            raise Busy(
                f"The workspace {folder} is locked by another writer: {who or 'unknown'}.\n"
                "Run this again when it has finished. Queries work in the meantime."
            ) from None
        with suppress(OSError):  # On a full disk, `tk remove` must still get the lock.
            holder.write_text(_this_process(), encoding="utf-8", errors="replace")

    def release(self) -> None:
        self._lock.release()


def _this_process() -> str:
    import platform

    command = shlex.join([Path(sys.argv[0]).name, *sys.argv[1:]])[:200]
    since = f"{datetime.now():%Y-%m-%d %H:%M:%S}"
    return f"process {os.getpid()} on {platform.node()}, since {since} ({command})"
