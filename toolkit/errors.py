"""The errors that a user can put right."""

import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 40


class ToolkitError(Exception):
    """Says what is wrong, where, and what to do next. The CLI prints it with no traceback."""


def unknown(kind: str, name: str, known: Iterable[str]) -> ToolkitError:
    """The error for a name that is not among the known ones."""
    choices = sorted(known)
    if close := get_close_matches(name, choices, n=1):
        hint = f'Did you mean "{close[0]}"?'
    else:
        listed = ", ".join(choices[:_MOST_LISTED]) + (", …" if len(choices) > _MOST_LISTED else ".")
        hint = f"Choose from: {listed}" if choices else "There is none yet."
    return ToolkitError(f'There is no {kind} "{name}". {hint}')


def message_of(error: BaseException) -> str | None:
    """What to show for an error that is no bug: ours, a lack of memory, or DuckDB's."""
    if isinstance(error, ToolkitError):
        return str(error)
    if isinstance(error, MemoryError):
        return (
            "The memory ran out. What was finished is kept. Close other programs, or ask for fewer "
            "--workers or a smaller input, and run the command again."
        )
    duckdb = sys.modules.get("duckdb")
    if duckdb is None or not isinstance(error, duckdb.Error):
        return None
    ours = re.search(r"ToolkitError: (.*)", str(error))  # Raised in one of our SQL functions
    return ours[1] if ours else str(error)
