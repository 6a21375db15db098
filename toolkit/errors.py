"""The errors that a user can put right."""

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
