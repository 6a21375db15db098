"""Timing work in a process of its own, with the peak memory of all its processes."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import psutil

_CALL = "import pickle, sys; f, args = pickle.load(sys.stdin.buffer); f(*args)"


class Timing(NamedTuple):
    seconds: float
    megabytes: float


@dataclass
class Setting:
    data: Path
    scratch: Path
    device: str

    def fresh(self, like: Path | None = None) -> Path:
        """A new workspace, or a copy of one. Parts never change, so links will do."""
        path = Path(tempfile.mkdtemp(dir=self.scratch)) / "ws"
        return shutil.copytree(like, path, copy_function=os.link) if like else path


def command(*line, stdin=b"") -> Timing:
    """A whole process, from start to exit."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        pipes = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output}
        process, sizes, ended = psutil.Popen(list(map(str, line)), **pipes), [0], Event()
        Thread(target=_watch, args=(process, sizes, ended), daemon=True).start()
        process.communicate(stdin)
        status, seconds = process.returncode, time.perf_counter() - started
        ended.set()
        output.seek(0)
        printed = output.read().decode(errors="replace")
    if status:
        raise RuntimeError(f"{line} failed:\n{printed[-3000:]}")
    marked = [float(row.split()[1]) for row in printed.splitlines() if row.startswith("TIMED ")]
    return Timing(sum(marked) or seconds, max(sizes) / 1e6)


def _watch(process, sizes, ended):
    """Seldom, since looking takes time from the cores that are being measured."""
    while not ended.wait(0.04 if len(sizes) < 8 else 0.3):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            sizes.append(sum(member.memory_info().rss for member in family))


def tk(workspace, *arguments) -> Timing:
    return command(sys.executable, "-m", "toolkit", "--workspace", workspace, *arguments)


def call(function, *arguments) -> Timing:
    """What the function does within `timed`: so not its imports, nor loading a model."""
    return command(sys.executable, "-c", _CALL, stdin=pickle.dumps((function, arguments)))


@contextmanager
def timed():
    started = time.perf_counter()
    yield
    print(f"\nTIMED {time.perf_counter() - started}", flush=True)


def report(stage, size, ours: dict[str, Timing], peers: dict[str, Timing] | None = None, note=""):
    """One row of Markdown. Each peer's ratio is to the first of our routes."""
    first = next(iter(ours.values())).seconds

    def cell(name, timing):
        return f"{name} {timing.seconds:.2f} s, {timing.megabytes:,.0f} MB"

    theirs = [f"{cell(n, t)}: **{t.seconds / first:.1f}×**" for n, t in (peers or {}).items()]
    cells = (
        stage,
        size,
        "; ".join(cell(*route) for route in ours.items()),
        "; ".join(theirs),
        note,
    )
    print(f"| {' | '.join(cells)} |", flush=True)
