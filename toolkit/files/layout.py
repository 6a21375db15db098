"""Finding the table in a sheet, among titles, footnotes and totals."""

import math
import re
from collections.abc import Iterable, Set
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.header import find_header, name_key, name_keys
from toolkit.files.numbers import decimal_mark, is_number, value
from toolkit.files.sheet import Sheet
from toolkit.files.table import ROW_LABELS, Table
from toolkit.files.tables import read_sheets

_NOTES = name_keys("notes readme info about cover codebook legend meta metadata")
_TOTAL = name_keys("total totals grandtotal sum")
_FOOTNOTE = re.compile(r"(notes?|sources?|nb)\b[.:]|[*†#] ?\w", re.IGNORECASE)


def find_tables(path: Path, known: Set[str], named: Iterable[str | None] = ()) -> list[Table]:
    """A table for each sheet of data. Its header is told by known or user-named columns."""
    keys = {*known, *(name_key(name) for name in named if name)}
    sheets = read_sheets(path)
    notes = [] if all(map(_is_notes, sheets)) else list(filter(_is_notes, sheets))
    for sheet in notes:
        console.say(f"{sheet} is left out as notes.")
    return [_table(sheet, keys) for sheet in sheets if sheet not in notes]


def _is_notes(sheet: Sheet) -> bool:
    """Named as notes are, or nothing but lines of prose."""
    is_prose = sheet.widths().max() == 1 and any(len(row[0].split()) > 4 for row in sheet.head(3))
    return name_key(sheet.name or "") in _NOTES or is_prose


def _table(sheet: Sheet, known: Set[str]) -> Table:
    at, start = find_header(sheet, known)
    end = len(sheet)
    while end > start + 1 and (
        _is_footnote(sheet, start, end - 1) or _is_total(sheet, start, end - 1)
    ):
        end -= 1
    for index in [*range(start), *range(end, len(sheet))]:
        if index != at:
            text = " ".join(filter(None, sheet.row(index)))
            console.say(f'{sheet.place(index)} is left out as not data: "{text[:60]}".')
    body, header = sheet.take(np.arange(start, end)), None if at is None else sheet.row(at)
    body = _without_repeats(body, header) if header else body
    if not len(body):
        raise ToolkitError(f"{sheet} has a header but no rows. Check that it was saved whole.")
    return Table(body, header and _over_row_names(header, body))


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


def _without_repeats(body: Sheet, header: list[str]) -> Sheet:
    if len(header) == 1:  # The word "word" may well be in a list headed "word".
        return body
    differs = pc.not_equal(pc.binary_join(body.rows, "\n"), "\n".join(header))
    return body.take(np.flatnonzero(differs))


def _over_row_names(header: list[str], body: Sheet) -> list[str]:
    """R's write.table gives the column of row numbers no cell in the header."""
    is_short = (body.widths() == len(header) + 1).all()
    is_numbered = is_short and all(map(str.isdigit, body.column(0).to_pylist()))
    return ["", *header] if is_numbered and name_key(header[0]) not in ROW_LABELS else header
