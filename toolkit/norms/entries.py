"""The rows of a table of norms, checked one by one."""

from collections.abc import Iterator
from dataclasses import dataclass

from toolkit.errors import ToolkitError
from toolkit.files.column import Column
from toolkit.files.layout import say_left_out
from toolkit.files.numbers import is_missing
from toolkit.files.sheet import filled_down
from toolkit.files.table import Table
from toolkit.norms.columns import Roles
from toolkit.norms.ratings import Variable, read_ratings, read_variable
from toolkit.norms.summaries import summary_rows


@dataclass(frozen=True)
class Entry:
    place: str
    category: str
    exemplar: str
    ratings: dict[str | None, float]  # by rater; under None where the file has only the mean
    extras: dict[str, str]
    variables: dict[str, Variable]


def read_entries(table: Table, roles: Roles, category: str) -> Iterator[Entry]:
    """`category` is for a table that has no column of them."""
    rows = _rows_of_items(table, roles)
    categories = _categories(table, roles.category, roles.exemplar, rows) if roles.category else {}
    ratings = {column: read_ratings(table, column) for column in roles.ratings}
    variables = {column: read_variable(table, column) for column in roles.variables}
    for i in rows:
        given = {_rater(roles, c, i): v for c in ratings if (v := ratings[c][i]) is not None}
        if exemplar := _exemplar(table, roles.exemplar, i, is_rated=bool(given)):
            yield Entry(
                table.body.place(i),
                " ".join(categories.get(i, category).split()),
                exemplar,
                given,
                {r: c.cells[i] for r, c in roles.extras.items() if not is_missing(c.cells[i])},
                {c.name: cell for c in variables if (cell := variables[c][i])},
            )


def _rows_of_items(table: Table, roles: Roles) -> list[int]:
    summaries = summary_rows(roles)
    for index in sorted(summaries):
        say_left_out(table.body, index)
    return [index for index in range(len(table.body)) if index not in summaries]


def _exemplar(table: Table, column: Column, index: int, is_rated: bool) -> str:
    cell, place = column.cells[index], table.body.place(index)
    if cell.startswith(('["', "[{", '{"')):
        raise ToolkitError(f"{place} holds a list. Give each item a row of its own.")
    if is_rated and not cell:
        raise ToolkitError(
            f"{place} has a rating but no word in column {column}.\nFill it in, or delete the row."
        )
    return " ".join(cell.split())


def _rater(roles: Roles, column: Column, index: int) -> str | None:
    if roles.rater:
        return roles.rater.cells[index]
    return column.name if len(roles.ratings) > 1 else None


def _categories(table: Table, column: Column, words: Column, rows: list[int]) -> dict[int, str]:
    """Where each category is written once, as in merged cells, it holds for the rows below."""
    rows = [i for i in rows if column.cells[i] or words.cells[i]]
    cells = [column.cells[i] for i in rows]
    written = list(filter(None, cells))
    heads_blocks = bool(written) and bool(cells[0]) and len(set(written)) == len(written)
    if len(written) < len(cells) and not heads_blocks:
        raise ToolkitError(
            f"{table.body.place(rows[cells.index('')])} has no category in column {column}.\n"
            "Fill it in, or delete the row."
        )
    return dict(zip(rows, filled_down(cells), strict=True))
