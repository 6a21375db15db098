"""The rows of a table of norms, checked one by one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from toolkit.errors import ToolkitError
from toolkit.files.delimited import SPACES
from toolkit.files.numbers import is_missing, value
from toolkit.files.table import Column, Table
from toolkit.norms.columns import Roles

_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|sd):?", re.IGNORECASE)
_MISSING_CODES = {-9999, -999, -99, 99, 999, 9999}
_USUAL_SCALE = 10


@dataclass(frozen=True)
class Entry:
    place: str
    category: str
    exemplar: str
    ratings: dict[str | None, float]  # by rater; under None where the file has only the mean
    extras: dict[str, str]
    variables: dict[str, tuple[float | None, str]]


def aligned(table: Table) -> Table:
    """Refuse rows whose cells have slipped, but not a last column that is a list (HyperLex)."""
    overlong = table.overlong_rows()
    if not overlong:
        return table
    if table.body.separator == SPACES and 2 * len(overlong) > len(table.body):
        return table.joining_surplus(table.columns[-1])
    raise table.overlong_error(min(overlong))


def read_entries(table: Table, roles: Roles, category: str) -> Iterator[Entry]:
    """`category` is for a table that has no column of them."""
    rows = [i for i in range(len(table.body)) if not _is_summary(table, roles, i)]
    categories = _categories(table, roles.category, rows) if roles.category else {}
    ratings = {column: _ratings(table, column) for column in roles.ratings}
    variables = {column: _variable(table, column) for column in roles.variables}
    for i in rows:
        given = {_rater(roles, c, i): v for c in ratings if (v := ratings[c][i]) is not None}
        if (exemplar := roles.exemplar.cells[i]).startswith(('["', "[{", '{"')):
            raise ToolkitError(
                f"{table.body.place(i)} holds a list. Give each item a row of its own."
            )
        if exemplar:
            yield Entry(
                table.body.place(i),
                " ".join(categories.get(i, category).split()),
                " ".join(exemplar.split()),
                given,
                {r: c.cells[i] for r, c in roles.extras.items() if not is_missing(c.cells[i])},
                {c.name: cell for c in variables if (cell := variables[c][i])},
            )
        elif given:
            raise ToolkitError(
                f"{table.body.place(i)} has a rating but no word in column {roles.exemplar}.\n"
                "Fill it in, or delete the row."
            )


def _rater(roles: Roles, column: Column, index: int) -> str | None:
    if roles.rater:
        return roles.rater.cells[index]
    return column.name if len(roles.ratings) > 1 else None


def _is_summary(table: Table, roles: Roles, index: int) -> bool:
    """A row such as "Mean" under the items: a label, and no pair of category and exemplar."""
    if roles.category is None:
        label = roles.exemplar.cells[index]
        is_last = index == len(table.body) - 1 and bool(roles.ratings)
        return is_last and not label.islower() and bool(_SUMMARY.fullmatch(label))
    labels = [roles.category.cells[index], roles.exemplar.cells[index]]
    return not all(labels) and bool(_SUMMARY.fullmatch("".join(labels)))


def _categories(table: Table, column: Column, rows: list[int]) -> dict[int, str]:
    """Where each category is written once, as in merged cells, it holds for the rows below."""
    cells = [column.cells[i] for i in rows]
    written = list(filter(None, cells))
    heads_blocks = bool(written) and bool(cells[0]) and len(set(written)) == len(written)
    if len(written) < len(cells) and not heads_blocks:
        raise ToolkitError(
            f"{table.body.place(rows[cells.index('')])} has no category in column {column}.\n"
            "Fill it in, or delete the row."
        )
    return dict(zip(rows, accumulate(cells, _or_above), strict=True))


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _ratings(table: Table, column: Column) -> list[float | None]:
    # On a short scale, "3,125" and "3.125" are both a little over three.
    is_short = all(abs(value(cell, ".,") or 0) <= _USUAL_SCALE for cell in set(column.cells))
    marks = ".," if is_short else _decimal_mark(table, column)
    ratings = table.numbers(column, marks, "--rating-column").to_pylist()
    off_scale = {rating for rating in ratings if rating and abs(rating) > _USUAL_SCALE}
    if off_scale and off_scale <= _MISSING_CODES and len(set(ratings) - off_scale - {None}) > 1:
        index = min(map(ratings.index, off_scale))
        raise ToolkitError(
            f'{table.body.place(index)}: "{column.cells[index]}" in column {column} is far off '
            "the scale, like a code for a missing rating.\nEmpty such cells, or write NA in them."
        )
    return ratings


def _variable(table: Table, column: Column) -> list[tuple[float | None, str] | None]:
    """Each cell's number, if it is clearly one, and its text. None where the cell is missing."""
    if not column.is_numeric:
        return [None if cell in ("", "NA") else (None, cell) for cell in column.cells]
    mark = _decimal_mark(table, column)
    return [None if is_missing(cell) else (value(cell, mark), cell) for cell in column.cells]


def _decimal_mark(table: Table, column: Column) -> str:
    may_use_commas = table.body.separator == ";" or any("," in cell for cell in column.cells)
    return table.decimal_mark(column) or ("" if may_use_commas else ".")
