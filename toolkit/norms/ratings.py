"""The numbers in a table of norms: ratings, and the variables beside them."""

from dataclasses import replace

import pyarrow.compute as pc

from toolkit.errors import ToolkitError
from toolkit.files.column import Column
from toolkit.files.numbers import is_missing, value
from toolkit.files.table import Table

Variable = tuple[float | None, str]  # its number, if it is clearly one, and its text

_MISSING_CODES = {-9999, -999, -99, 99, 999, 9999}
_USUAL_SCALE = 10
_LABELLED = r"^(-?\d+) ?(?:[-–=:] ?\pL\D*|\(\pL\D*\))$"  # "7 - very typical"
_WITH_SPREAD = r"^([-\d.,]+) ?(?:\([\d.,]+\)|± ?[\d.,]+)$"  # "1.5 (0.4)"


def holds_numbers(column: Column) -> bool:
    return column.is_numeric or _bare(column).is_numeric


def _bare(column: Column) -> Column:
    """Without a scale's labels; and without deviations, unless just a stray cell has one."""
    patterns = [_LABELLED] if column.is_numeric else [_LABELLED, _WITH_SPREAD]
    for pattern in patterns:
        column = replace(column, array=pc.replace_substring_regex(column.array, pattern, r"\1"))
    return column


def read_ratings(table: Table, column: Column) -> list[float | None]:
    column = _bare(column)
    # On a short scale, "3,125" and "3.125" are both a little over three.
    is_short = all(abs(value(cell, ".,") or 0) <= _USUAL_SCALE for cell in set(column.cells))
    marks = ".," if is_short else _decimal_mark(table, column)
    ratings = table.numbers(column, marks, "--rating-column").to_pylist()
    _check_for_codes(table, column, ratings)
    return ratings


def _check_for_codes(table: Table, column: Column, ratings: list[float | None]) -> None:
    off_scale = {rating for rating in ratings if rating and abs(rating) > _USUAL_SCALE}
    if off_scale and off_scale <= _MISSING_CODES and len(set(ratings) - off_scale - {None}) > 1:
        index = min(map(ratings.index, off_scale))
        raise ToolkitError(
            f'{table.body.place(index)}: "{column.cells[index]}" in column {column} is far off '
            "the scale, like a code for a missing rating.\nEmpty such cells, or write NA in them."
        )


def read_variable(table: Table, column: Column) -> list[Variable | None]:
    """None where the cell is missing."""
    if not column.is_numeric:
        return [None if cell in ("", "NA") else (None, cell) for cell in column.cells]
    mark = _decimal_mark(table, column)
    return [None if is_missing(cell) else (value(cell, mark), cell) for cell in column.cells]


def _decimal_mark(table: Table, column: Column) -> str:
    may_use_commas = table.body.separator == ";" or any("," in cell for cell in column.cells)
    return table.decimal_mark(column) or ("" if may_use_commas else ".")
