"""Notes, progress and questions for the person running a stage. All go to stderr."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from toolkit.errors import ToolkitError

Advance = Callable[[float], None]

LONG_SECONDS = 600  # Work of more than this is asked about first.
_SECONDS_BETWEEN_LOG_LINES = 30
_VISIBLE = {code: f"\\x{code:02x}" for code in [*range(9), *range(11, 32), *range(127, 160)]}


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return text.translate(_VISIBLE)


def say(message: str) -> None:
    if not os.environ.get("TK_QUIET"):
        print(printable(message), file=sys.stderr, flush=True)


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str, default: bool = True) -> bool:
    """Ask at a terminal. Elsewhere nobody can answer, so the work goes ahead."""
    if not at_terminal():
        return True
    import click

    return click.confirm(question, default=default, err=True)


def go_ahead(cost: str, default: bool = True) -> None:
    if not confirm(f"{cost} Go ahead?", default):
        raise ToolkitError("Stopped, as you asked. What was finished is kept.")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def size(n_bytes: float) -> str:
    return f"{n_bytes / 1e9:.1f} GB" if n_bytes >= 1e9 else f"{n_bytes / 1e6:.1f} MB"


def plural(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


@contextmanager
def progress(description: str, total: float) -> Iterator[Advance]:
    """Show the share done and the time left: as a bar at a terminal, as lines in a log."""
    if not sys.stderr.isatty() or os.environ.get("TK_QUIET"):
        yield _log_lines(description, total)
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, speed_estimate_period=300) as bar:
        task = bar.add_task(escape(printable(description)), total=total)
        yield lambda amount: bar.advance(task, amount)


def _log_lines(description: str, total: float) -> Advance:
    started = shown = time.monotonic()
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done, shown
        done += amount
        now = time.monotonic()
        if now - shown > _SECONDS_BETWEEN_LOG_LINES and 0 < done < total:
            left = (now - started) * (total - done) / done
            say(f"{description}: {done / total:.0%}, {duration(left)} left")
            shown = now

    return advance
