"""Human ratings and stimulus lists, from the files that researchers keep them in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.norms import direction
from toolkit.norms.catalogue import Source, identify
from toolkit.norms.choices import Choices
from toolkit.norms.entries import Entry, read_entries
from toolkit.norms.items import items_table, merge, ratings_table, variables_table
from toolkit.norms.parts import Part, read_parts


@dataclass(frozen=True)
class Norms:
    items: pa.Table  # category, exemplar, rating, typicality, preamble, stimulus, the two synsets
    variables: pa.Table  # category, exemplar, variable, value, text
    ratings: pa.Table  # category, exemplar, rater, rating
    lower_is_typical: bool | None
    columns: dict[str, str]
    source: Source | None

    def describe(self) -> str:
        """What was read and how, for the user to check."""
        rows = self.items.to_pylist()
        rated = [
            (r["category"], r["exemplar"], r["rating"]) for r in rows if r["rating"] is not None
        ]
        n_categories = len({row["category"] for row in rows})
        categories = "1 category" if n_categories == 1 else f"{n_categories:,} categories"
        taken = "; ".join(f"{role} = {name}" for role, name in self.columns.items())
        lines = [
            f"{console.plural(len(rows), 'item')} in {categories}, {len(rated):,} rated.",
            f"Columns: {taken}.",
        ]
        return "\n".join(lines + (self._scale(rated) if rated else []))

    def _scale(self, rated: list[tuple[str, str, float]]) -> list[str]:
        category, lowest, highest = direction.extremes(rated)
        most, least = (lowest, highest) if self.lower_is_typical else (highest, lowest)
        end = direction.end_name(self.lower_is_typical).capitalize()
        return [
            f'{end} ratings are more typical. In "{category}":',
            f"  most typical: {most}",
            f"  least typical: {least}",
        ]


def read_norms(
    paths: Sequence[Path], *, lower_is_typical: bool | None = None, **options: Any
) -> Norms:
    """One dataset, from one table or several. The options are the fields of `Choices`."""
    source, choices = _source(paths), Choices(**options)
    parts = read_parts(paths, _with_catalogue(choices, source) if source else choices)
    columns = _columns_taken(parts)
    if source and columns["exemplar"] != source.columns["exemplar"]:
        source = None  # Its glosses in another language are not the words that were rated.
    entries = (entry for part in parts for entry in read_entries(*part))
    items = merge(_as_catalogued(entry, source) if source else entry for entry in entries)
    files = ", ".join(map(str, paths))
    if not items:
        raise ToolkitError(f"{files} has no items. Check the column given to --exemplar-column.")
    # The catalogue knows the direction of its own rating column, and of no other.
    known = source if source and columns.get("rating") == source.columns["rating"] else None
    lower = direction.settle(lower_is_typical, known, items, files)
    tables = items_table(items, lower), variables_table(items), ratings_table(items)
    return Norms(*tables, lower, columns, source)


def _source(paths: Sequence[Path]) -> Source | None:
    if not paths:
        raise ToolkitError("Name a file of norms, or a dataset in the catalogue.")
    for path in paths:
        if source := identify(path):
            if len(set(paths)) > 1:
                raise ToolkitError(f"{path} is {source.name}, with its own scale. Ingest it alone.")
            return source
    return None


def _with_catalogue(choices: Choices, source: Source) -> Choices:
    return replace(
        choices,
        category_column=choices.category_column or source.columns["category"],
        exemplar_column=choices.exemplar_column or source.columns["exemplar"],
        rating_column=choices.rating_column or source.columns["rating"],
    )


def _as_catalogued(entry: Entry, source: Source) -> Entry:
    variables = {source.variables.get(name, name): cell for name, cell in entry.variables.items()}
    category = source.categories.get(entry.category, entry.category)
    return replace(entry, category=category, variables=variables)


def _columns_taken(parts: Sequence[Part]) -> dict[str, str]:
    taken: dict[str, dict[str, None]] = {}
    for part in parts:
        for role, name in part.roles.taken().items():
            taken.setdefault(role, {})[name] = None
    return {role: " or ".join(names) for role, names in taken.items()}
