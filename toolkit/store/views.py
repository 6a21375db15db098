"""The definitions of the views and macros, and which of them a query needs.

For a stored table T, `all_T` holds every run's rows and `current_T` those of the current runs.
`T` is `sql/views/T.sql` where that exists, else `current_T`. Other views are files there too.
"""

import re
from functools import cache

from toolkit import resources
from toolkit.store import schema

# These have an `all_` twin: the same query over `all_scores`.
_OVER_ALL_SCORES = ("rated_scores", "rankings", "evaluation_by_category", "evaluation")


@cache
def derived_views() -> dict[str, str]:
    views = {table: f"SELECT * EXCLUDE (run_id) FROM current_{table}" for table in schema.tables()}
    views |= _files("views")
    sources = re.compile(rf"\b(?:current_(scores)|({'|'.join(_OVER_ALL_SCORES)}))\b")
    return views | {
        f"all_{name}": sources.sub(r"all_\1\2", views[name]) for name in _OVER_ALL_SCORES
    }


@cache
def macros() -> dict[str, str]:
    return _files("macros")


def view_names() -> list[str]:
    return sorted([*derived_views(), *(f"all_{table}" for table in schema.tables())])


def words_of(query: str) -> set[str]:
    """All that a user's query may read."""
    return set(re.findall(r"\w+", query.lower()))


def sources_of(definition: str) -> set[str]:
    """What one of our own queries reads: names after FROM or JOIN, and functions."""
    code = re.sub(r"--.*", "", definition)
    return {a or b for a, b in re.findall(r"(?:FROM|JOIN)\s+(\w+)|(\w+)\(", code, re.I)}


def names_used(query: str) -> set[str]:
    """The words of a query, and those of the views and macros behind it."""
    definitions = derived_views() | macros()
    found: set[str] = set()
    pending = words_of(query)
    while pending:
        found |= pending
        pending = {word for name in pending for word in sources_of(definitions.get(name, ""))}
        pending -= found
    return found


def _files(folder: str) -> dict[str, str]:
    paths = sorted((resources.ROOT / "sql" / folder).glob("*.sql"))
    return {path.stem: resources.sql(f"{folder}/{path.stem}") for path in paths}
