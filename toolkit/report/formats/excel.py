"""Excel workbooks, in which text stays text."""

import math
import tempfile
from pathlib import Path
from typing import Any

from toolkit.report.cells import as_text, is_number
from toolkit.report.rows import Export, Rows

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767
_MAX_SHEET_NAME = 31


class TooLarge(Exception):
    """The format cannot hold the rows."""


class _Exact(float):
    """XlsxWriter formats a number to 16 digits, and a double can need 17."""

    def __format__(self, specification: str) -> str:
        return repr(self)


def write(export: Export, path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    for rows in export.tables:
        _check_size(rows)
    with tempfile.TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        try:
            with Workbook(path, options) as book:
                for rows in export.with_provenance():
                    _write_sheet(book, rows)
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError that it wraps.


def _check_size(rows: Rows) -> None:
    if len(rows.columns) > MAX_COLUMNS:
        raise TooLarge(f"an Excel sheet holds {MAX_COLUMNS:,} columns, and there are more.")
    if len(rows.relation.project("1").limit(MAX_ROWS + 1)) > MAX_ROWS:
        raise TooLarge(f"an Excel sheet holds {MAX_ROWS:,} rows, and there are more.")


def _write_sheet(book: Any, rows: Rows) -> None:
    sheet = book.add_worksheet(rows.name[:_MAX_SHEET_NAME])
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    for column, name in enumerate(rows.columns):
        sheet.set_column(column, column, min(max(len(name) + 2, 14), 50))
        _write_text(sheet, 0, column, name)
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            _write_cell(sheet, number, column, value)


def _write_cell(sheet: Any, row: int, column: int, value: Any) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif is_number(value) and _fits_a_double(value):
        sheet.write_number(row, column, value if isinstance(value, int) else _Exact(value))
    elif value is not None:
        _write_text(sheet, row, column, as_text(value))


def _fits_a_double(number: Any) -> bool:
    if isinstance(number, int):
        return abs(number) <= 2**53
    return math.isfinite(number) and type(number)(repr(float(number))) == number


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(
            f"an Excel cell holds {MAX_CHARACTERS:,} characters, and row {row:,}, "
            f"column {column + 1} has {len(text):,}."
        )
    if text.startswith("<r>"):  # XlsxWriter would copy this into the file as XML.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
