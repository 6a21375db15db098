"""Finding the table in a sheet, among titles, footnotes and totals."""

import math
import re
from collections.abc import Iterable, Sequence, Set
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.formats import read_sheets
from toolkit.files.header import find_header, is_placeholder, name_key, name_keys
from toolkit.files.levels import joined_header
from toolkit.files.numbers import decimal_mark, is_number, value
from toolkit.files.sheet import Sheet
from toolkit.files.table import ROW_LABELS, Table

_NOTES = name_keys("notes readme info about cover codebook legend meta metadata")
_TOTAL = name_keys("total totals grandtotal sum")
_FOOTNOTE = re.compile(r"(notes?|sources?|nb)\b[.:]|[*†#] ?\w", re.IGNORECASE)


def find_tables(
    path: Path,
    known: Set[str],
    named: Iterable[str | None] = (),
    *,
    sheets: Sequence[str] = (),
    encoding: str | None = None,
) -> list[Table]:
    """A table for each sheet of data. Its header is told by known or user-named columns."""
    keys = {*known, *(name_key(name) for name in named if name)}
    found = read_sheets(path, encoding)
    chosen = [_named_sheet(found, name) for name in sheets] or _without_notes(found)
    return [_table(sheet, keys) for sheet in dict.fromkeys(chosen)]


def sheet_names(sheets: Iterable[Sheet]) -> str:
    return ", ".join(f'"{sheet.name}"' for sheet in sheets)


def _named_sheet(sheets: list[Sheet], name: str) -> Sheet:
    if not sheets[0].name:
        raise ToolkitError(f"{sheets[0]} has no sheets. Leave out --sheet.")
    for sheet in sheets:
        if (sheet.name or "").strip().casefold() == name.strip().casefold():
            return sheet
    raise ToolkitError(
        f'{sheets[0].path} has no sheet "{name}", or it is empty or hidden.\n'
        f"Give --sheet one of {sheet_names(sheets)}."
    )


def _without_notes(sheets: list[Sheet]) -> list[Sheet]:
    notes = [] if all(map(_is_notes, sheets)) else list(filter(_is_notes, sheets))
    for sheet in notes:
        console.say(f"{sheet} is left out as notes.")
    return [sheet for sheet in sheets if sheet not in notes]


def _is_notes(sheet: Sheet) -> bool:
    """Named as notes are, or nothing but lines of prose."""
    is_prose = sheet.widths().max() == 1 and any(len(row[0].split()) > 4 for row in sheet.head(3))
    return name_key(sheet.name or "") in _NOTES or is_prose


def _table(sheet: Sheet, known: Set[str]) -> Table:
    at, start = find_header(sheet, known)
    header, header_rows = (None, range(0)) if at is None else joined_header(sheet, at)
    start = max(start, header_rows.stop)
    end = _end_of_data(sheet, start)
    above = _over_blocks(sheet, header_rows.start)
    used = range(header_rows.start - bool(above), header_rows.stop)
    for index in [*range(start), *range(end, len(sheet))]:
        if index not in used:
            say_left_out(sheet, index)
    body = sheet.take(np.arange(start, end))
    body = body if at is None else _without_repeats(body, sheet.row(at))
    if not len(body):
        raise ToolkitError(f"{sheet} has a header but no rows. Check that it was saved whole.")
    return Table(body, header and _over_row_names(header, body), above)


def _over_blocks(sheet: Sheet, at: int) -> list[str]:
    """The row over the header, if it has a label just where the header starts over again."""
    if at == 0:
        return []
    above, header = sheet.row(at - 1), sheet.row(at)
    first = next(filter(None, header))
    starts = [index for index, name in enumerate(header) if name == first]
    labelled = [index for index, cell in enumerate(above) if cell]
    return above if len(starts) > 1 and labelled == starts else []


def say_left_out(sheet: Sheet, index: int) -> None:
    text = " ".join(filter(None, sheet.row(index)))
    console.say(f'{sheet.place(index)} is left out as not data: "{text[:60]}".')


def _end_of_data(sheet: Sheet, start: int) -> int:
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


def _without_repeats(body: Sheet, header: list[str]) -> Sheet:
    if len(header) == 1:  # The word "word" may well be in a list headed "word".
        return body
    differs = pc.not_equal(pc.binary_join(body.rows, "\n"), "\n".join(header))
    return body.take(np.flatnonzero(differs))


def _over_row_names(header: list[str], body: Sheet) -> list[str]:
    """R's write.table gives the column of row names no cell in the header."""
    if (body.widths() != len(header) + 1).any():
        return header
    is_numbered = all(map(str.isdigit, body.column(0).to_pylist()))
    lacks_name = is_placeholder(header) or (is_numbered and name_key(header[0]) not in ROW_LABELS)
    return ["", *header] if lacks_name else header
