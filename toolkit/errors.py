"""The errors that a user can put right."""

import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches


class ToolkitError(Exception):
    """Says what is wrong, where, and what to do next. The CLI prints it with no traceback."""


def unknown(kind: str, name: str, known: Iterable[str]) -> ToolkitError:
    """The error for a name that is not among the known ones."""
    choices = sorted(known)
    if close := get_close_matches(name, choices, n=1):
        hint = f'Did you mean "{close[0]}"?'
    else:
        hint = f"Choose from: {', '.join(choices)}." if choices else "There is none yet."
    return ToolkitError(f'There is no {kind} "{name}". {hint}')


def message_of(error: BaseException) -> str | None:
    """What to show for our errors and DuckDB's, which may wrap ours. Any other is a bug."""
    if isinstance(error, ToolkitError):
        return str(error)
    duckdb = sys.modules.get("duckdb")
    if duckdb is None or not isinstance(error, duckdb.Error):
        return None
    ours = re.search(r"ToolkitError: (.*)", str(error))
    return ours[1] if ours else str(error)
