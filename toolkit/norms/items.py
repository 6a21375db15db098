"""Entries merged into one item for each category and exemplar, and laid out as tables."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

import pyarrow as pa

from toolkit.errors import ToolkitError
from toolkit.norms.entries import Entry
from toolkit.norms.names import EXTRAS

_TEXT, _NUMBER = pa.string(), pa.float64()
_KEY = [("category", _TEXT), ("exemplar", _TEXT)]
_ITEMS = pa.schema(
    [*_KEY, ("rating", _NUMBER), ("typicality", _NUMBER), *((e, _TEXT) for e in EXTRAS)]
)
_VARIABLES = pa.schema([*_KEY, ("variable", _TEXT), ("value", _NUMBER), ("text", _TEXT)])
_RATINGS = pa.schema([*_KEY, ("rater", _TEXT), ("rating", _NUMBER)])


def merge(entries: Iterable[Entry]) -> list[Entry]:
    """In file order, and in the spelling that came first."""
    spellings: dict[str, str] = {}
    groups: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        category = spellings.setdefault(entry.category.casefold(), entry.category)
        groups.setdefault((category, entry.exemplar.lower()), []).append(entry)
    return [_merged(group, category) for (category, _), group in groups.items()]


def _merged(group: list[Entry], category: str) -> Entry:
    variables = {name: cell for entry in group for name, cell in entry.variables.items()}
    # What differs between an item's rows (a row number, a rater's age) does not describe the item.
    agreed = {
        name: cell
        for name, cell in variables.items()
        if all(entry.variables.get(name, cell) == cell for entry in group)
    }
    ratings, extras = _agreed(group, "ratings"), _agreed(group, "extras")
    if None in ratings and len(ratings) > 1:
        raise ToolkitError(
            f'"{group[0].exemplar}" has both a mean and single raters\' ratings '
            f"({group[0].place} and {group[-1].place}). Keep one of the two."
        )
    return replace(group[0], category=category, ratings=ratings, extras=extras, variables=agreed)


def _agreed(group: list[Entry], field: str) -> dict[Any, Any]:
    first: dict[Any, tuple[Any, Entry]] = {}
    for entry in group:
        for key, given in getattr(entry, field).items():
            earlier, source = first.setdefault(key, (given, entry))
            if given != earlier:
                raise ToolkitError(
                    f'"{entry.exemplar}" is in the category "{entry.category}" twice, with '
                    f"{earlier!r} ({source.place}) and {given!r} ({entry.place}).\n"
                    'Keep one row, or tell two senses apart as in "bat (animal)". For several '
                    'raters, add a column "participant"; for groups, choose one with --sheet.'
                )
    return {key: given for key, (given, _) in first.items()}


def items_table(items: Sequence[Entry], lower_is_typical: bool | None) -> pa.Table:
    rows = []
    for item in items:
        rating = fmean(item.ratings.values()) if item.ratings else None
        typicality = -rating if rating and lower_is_typical else rating
        rows.append({**_key(item), "rating": rating, "typicality": typicality, **item.extras})
    return pa.Table.from_pylist(rows, _ITEMS)


def variables_table(items: Sequence[Entry]) -> pa.Table:
    rows = [
        {**_key(item), "variable": name, "value": value, "text": text}
        for item in items
        for name, (value, text) in item.variables.items()
    ]
    return pa.Table.from_pylist(rows, _VARIABLES)


def ratings_table(items: Sequence[Entry]) -> pa.Table:
    rows = [
        {**_key(item), "rater": rater, "rating": rating}
        for item in items
        for rater, rating in item.ratings.items()
        if rater is not None
    ]
    return pa.Table.from_pylist(rows, _RATINGS)


def _key(item: Entry) -> dict[str, str]:
    return {"category": item.category, "exemplar": item.exemplar}
