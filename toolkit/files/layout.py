"""Finding the table in a sheet, among titles, footnotes and totals."""

from collections.abc import Iterable, Sequence, Set
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.blocks import block_labels
from toolkit.files.column import ROW_LABELS
from toolkit.files.footer import end_of_data
from toolkit.files.formats import read_sheets
from toolkit.files.header import find_header, is_placeholder, name_key
from toolkit.files.levels import joined_header
from toolkit.files.selection import chosen_sheets
from toolkit.files.sheet import Sheet
from toolkit.files.table import Table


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
    return [_table(sheet, keys) for sheet in chosen_sheets(read_sheets(path, encoding), sheets)]


def _table(sheet: Sheet, known: Set[str]) -> Table:
    at, start = find_header(sheet, known)
    header, header_rows = (None, range(0)) if at is None else joined_header(sheet, at, known)
    start = max(start, header_rows.stop)
    end = end_of_data(sheet, start)
    above = block_labels(sheet, header_rows.start)
    used = range(header_rows.start - bool(above), header_rows.stop)
    for index in [*range(start), *range(end, len(sheet))]:
        if index not in used:
            say_left_out(sheet, index)
    body = sheet.take(np.arange(start, end))
    body = body if at is None else _without_repeats(body, sheet.row(at))
    if not len(body):
        raise ToolkitError(f"{sheet} has a header but no rows. Check that it was saved whole.")
    return Table(body, header and _over_row_names(header, body), above)


def say_left_out(sheet: Sheet, index: int) -> None:
    text = " ".join(filter(None, sheet.row(index)))
    console.say(f'{sheet.place(index)} is left out as not data: "{text[:60]}".')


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
