"""One writer at a time. The system frees the lock when its holder dies."""

import os
import shlex
import sys
from datetime import datetime
from pathlib import Path

from toolkit.errors import ToolkitError


class Busy(ToolkitError):
    """Another process is writing to the workspace."""


class WriterLock:
    def __init__(self, folder: Path) -> None:
        import platform

        from filelock import FileLock, Timeout

        holder = folder / "writer.txt"
        self._lock = FileLock(folder / "writer.lock")
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            who = holder.read_text(encoding="utf-8") if holder.exists() else "another process"
            raise Busy(
                f"The workspace {folder} is locked by another writer: {who}.\n"
                "Run this again when it has finished. Queries work in the meantime."
            ) from None
        command = shlex.join([Path(sys.argv[0]).name, *sys.argv[1:]])[:200]
        holder.write_text(
            f"process {os.getpid()} on {platform.node()}, "
            f"since {datetime.now():%Y-%m-%d %H:%M:%S} ({command})",
            encoding="utf-8",
            errors="replace",
        )

    def release(self) -> None:
        self._lock.release()
