"""Where a sheet's data ends, above any footnotes and totals."""

import math
import re

from toolkit.files.header import name_key, name_keys
from toolkit.files.numbers import decimal_mark, is_number, value
from toolkit.files.sheet import Sheet

_TOTAL = name_keys("total totals grandtotal sum")
_FOOTNOTE = re.compile(r"(notes?|sources?|nb)\b[.:]|[*†#] ?\w", re.IGNORECASE)


def end_of_data(sheet: Sheet, start: int) -> int:
    last = len(sheet) - 1
    while last > start and (_is_footnote(sheet, start, last) or _is_total(sheet, start, last)):
        last -= 1
    return last + 1


def _is_footnote(sheet: Sheet, start: int, index: int) -> bool:
    """A remark in the last rows: it reads as one, or it is a sentence set apart from the table."""
    row = sheet.row(index)
    if any(map(is_number, row)):
        return False
    text = " ".join(filter(None, row))
    is_narrow = sum(map(bool, row)) == 1 < sum(map(bool, sheet.row(start)))
    return " " in text and bool(_FOOTNOTE.match(text) or (is_narrow and sheet.follows_gap(index)))


def _is_total(sheet: Sheet, start: int, index: int) -> bool:
    """The word "total" is like any other, unless it comes with the sum of the rows above."""
    row = sheet.row(index)
    labels = [name_key(cell) for cell in row if cell and not is_number(cell)]
    if index < start + 2 or len(labels) != 1 or labels[0] not in _TOTAL:
        return False
    numeric = [i for i, cell in enumerate(row) if is_number(cell)]
    return any(_adds_up(sheet.column(i)[start : index + 1].to_pylist()) for i in numeric)


def _adds_up(cells: list[str]) -> bool:
    mark = decimal_mark(set(cells)) or "."
    *parts, total = (value(cell, mark) or 0 for cell in cells)
    return math.isclose(sum(parts), total, rel_tol=1e-4)
