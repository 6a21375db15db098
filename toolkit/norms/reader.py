"""Human ratings and stimulus lists, from the files that researchers keep them in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.layout import find_tables
from toolkit.files.table import Table
from toolkit.norms import direction
from toolkit.norms.catalogue import Source, identify
from toolkit.norms.columns import KNOWN, Choices, Roles, find_roles
from toolkit.norms.entries import Entry, aligned, read_entries
from toolkit.norms.items import items_table, merge, ratings_table, variables_table

_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|hoja|feuille|feuil|blad|foglio) ?\d*", re.IGNORECASE)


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
    paths: Sequence[Path],
    *,
    lower_is_typical: bool | None = None,
    category_column: str | None = None,
    exemplar_column: str | None = None,
    rating_column: str | None = None,
    category: str | None = None,
) -> Norms:
    """One dataset, from one table or from a file or sheet for each category."""
    source = _source(paths)
    choices = Choices(category_column, exemplar_column, rating_column, category)
    choices = _with_catalogue(choices, source) if source else choices
    parts = list(_parts(paths, choices))
    columns = _columns_taken([roles for _, roles in parts])
    if source and columns["exemplar"] != source.columns["exemplar"]:
        source = None  # Its glosses in another language are not the words that were rated.
    entries = [
        entry
        for table, roles in parts
        for entry in read_entries(table, roles, _category(table, roles, choices, parts))
    ]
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


def _parts(paths: Sequence[Path], choices: Choices) -> Iterator[tuple[Table, Roles]]:
    for path in paths:
        for table in map(aligned, find_tables(path, KNOWN, choices.names)):
            yield table, find_roles(table, choices)


def _columns_taken(roles: Sequence[Roles]) -> dict[str, str]:
    taken: dict[str, dict[str, None]] = {}
    for part in roles:
        for role, name in part.names().items():
            taken.setdefault(role, {})[name] = None
    return {role: " or ".join(names) for role, names in taken.items()}


def _category(
    table: Table, roles: Roles, choices: Choices, parts: Sequence[tuple[Table, Roles]]
) -> str:
    """The category of a table with no column for it: as given, or its sheet's or file's name."""
    sheet = table.body
    if roles.category and choices.category:
        raise ToolkitError(f"{sheet} has its categories in {roles.category}. Leave out --category.")
    if roles.category or choices.category:
        return choices.category or ""
    has_siblings = sum(other.body.path == sheet.path for other, _ in parts) > 1
    name = (sheet.name or "") if has_siblings else sheet.path.name.partition(".")[0]
    if len(parts) == 1 or _UNNAMED_SHEET.fullmatch(name):
        advice = "--category-column, or give the one category of all its items to --category"
        raise table.error("has no category column", advice)
    return name.replace("_", " ")
