"""The tables that make up one dataset, and the category of each that has no column for it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.delimited import SPACES
from toolkit.files.layout import find_tables
from toolkit.files.selection import sheet_names
from toolkit.files.sheet import filled_down
from toolkit.files.table import Table
from toolkit.norms.choices import Choices
from toolkit.norms.columns import Roles, find_roles
from toolkit.norms.names import CATEGORY, KNOWN
from toolkit.norms.wide import SAME_ITEMS, lengthened

_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|hoja|feuille|feuil|blad|foglio) ?\d*", re.IGNORECASE)


class Part(NamedTuple):
    table: Table
    roles: Roles
    category: str  # empty where the table has a column of them


def read_parts(paths: Sequence[Path], choices: Choices) -> list[Part]:
    parts = [part for path in paths for part in _parts_of(path, choices, len(paths) > 1)]
    if not choices.category and not choices.sheets:
        _check_for_groups([part for part in parts if part.category and part.roles.ratings])
    return parts


def _parts_of(path: Path, choices: Choices, is_one_of_many: bool) -> list[Part]:
    names, sheets, encoding = choices.column_names, choices.sheets, choices.encoding
    tables = find_tables(path, KNOWN, names, sheets=sheets, encoding=encoding)
    if len(tables) == 1:
        return [_part(tables[0], choices, path.name.partition(".")[0] if is_one_of_many else "")]
    try:
        parts = [_part(table, choices, table.body.name or "") for table in tables]
        if not sheets and len({bool(part.category) for part in parts}) > 1:
            raise ToolkitError(f"{path} has sheets with a category column and sheets without.")
    except ToolkitError as error:
        found = sheet_names(table.body for table in tables)
        raise ToolkitError(
            f"{error}\nTo read only some of {found}, give each to --sheet."
        ) from None
    return parts


def _part(table: Table, choices: Choices, name: str) -> Part:
    table, choices = lengthened(table, choices)
    table = _aligned(table)
    roles = find_roles(table, choices)
    if _starts_with_unknown_names(table, roles):
        table = table.under_row(0)
        roles = find_roles(table, choices)
    return Part(table, roles, _category(table, roles, choices.category, name))


def _aligned(table: Table) -> Table:
    """Refuse rows whose cells have slipped, but not a last column that is a list (HyperLex)."""
    n_lists = sum(len(row) > table.width + 1 for row in table.overlong_rows().values())
    if table.body.separator == SPACES and 2 * n_lists > len(table.body):
        return table.joining_surplus(table.columns[-1])
    table.check_row_lengths()
    return table


def _starts_with_unknown_names(table: Table, roles: Roles) -> bool:
    """With no numbers to stand over, a header shows as the only category that has one member."""
    if table.header or table.body.has_header is False or roles.ratings or not roles.category:
        return False
    cells = roles.category.cells
    sizes = Counter(filled_down(cells))
    return [name for name, size in sizes.items() if size == 1] == cells[:1] and len(sizes) > 1


def _category(table: Table, roles: Roles, given: str | None, name: str) -> str:
    """The category of a table with no column for it: as given, or its sheet's or file's name."""
    if roles.category and given:
        raise ToolkitError(
            f"{table.body} has its categories in {roles.category}. Leave out --category."
        )
    if roles.category or given:
        return given or ""
    if codes := [c for c in table.columns if c.key in CATEGORY[0] and c.is_numeric]:
        raise ToolkitError(
            f"{table.body} has codes in column {codes[0]}, where the categories' names should be.\n"
            "Save it again with the labels in place of the values."
        )
    if not name or _UNNAMED_SHEET.fullmatch(name):
        advice = "--category-column, or give the one category of all its items to --category"
        raise table.error("has no category column", advice)
    return name.replace("_", " ")


def _check_for_groups(parts: Sequence[Part]) -> None:
    """Sheets "young" and "older" of the same items are groups of raters, not categories."""
    for one, other in combinations(parts, 2):
        if one.roles.exemplar.overlap(other.roles.exemplar) < SAME_ITEMS:
            continue
        found = f"{one.table.body} and {other.table.body} rate the same items"
        if one.table.body.path == other.table.body.path:
            raise ToolkitError(
                f"{found}, so their names may not be categories.\nChoose one with --sheet and "
                "give its --category. If they are categories, give each of them to --sheet."
            )
        console.say(f"{found}. Check that the files' names are categories, and not raters.")
        return
