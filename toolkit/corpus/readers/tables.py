"""A user's table with a text column: CSV, TSV, Excel or a JSON list."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from toolkit.corpus.articles import Batch
from toolkit.corpus.readers.records import METADATA, Record, Rows, find_text_column, no_text_column
from toolkit.corpus.readers.source import BATCH_BYTES, Source

if TYPE_CHECKING:
    from toolkit.files.sheet import Sheet

_WORKBOOK_OR_JSON = re.compile(rb'PK\x03\x04|\xd0\xcf\x11\xe0|\s*+\[\s*+\{\s*+"')
_ROWS_ABOVE_HEADER = 10
_SAMPLE_CHARS = 100_000  # Under the csv module's limit on a cell.
_COLUMN_NAME = re.compile(r"(?!\d+$)(?:[^\s,;]+(?: [^\s,;]+){0,3})?(?<![.!?])")


def is_table(source: Source, head: bytes) -> bool:
    """Prose has commas too, so a table must show itself by its header."""
    if _WORKBOOK_OR_JSON.match(head):
        return True
    lines = head[:_SAMPLE_CHARS].decode(errors="replace").splitlines()
    grids = (list(islice(filter(any, csv.reader(lines, delimiter=sign)), 20)) for sign in "\t,;|")
    return any(_names_text_column(source, rows) or _has_even_columns(rows) for rows in grids)


def _names_text_column(source: Source, rows: list[list[str]]) -> bool:
    return any(
        (len(row) > 1 or number == 0)
        and all(_COLUMN_NAME.fullmatch(cell.strip()) for cell in row)
        and find_text_column(source, row)
        for number, row in enumerate(rows[:_ROWS_ABOVE_HEADER])
    )


def _has_even_columns(rows: list[list[str]]) -> bool:
    if len(rows) < 2 or len(rows[0]) < 2 or not all(map(_COLUMN_NAME.fullmatch, rows[0])):
        return False
    return all(len(row) == len(rows[0]) for row in rows[1 : max(2, len(rows) - 1)])


def batches(source: Source) -> Iterator[Batch]:
    from toolkit.files.formats import read_sheets

    sheets = read_sheets(source.path)
    tables = [table for sheet in sheets if (table := _table(source, sheet))]
    if not tables:
        longest = max(sheets, key=len)
        raise no_text_column(source, list(filter(None, longest.row(_top(source, longest)))))
    total, first_row = sum(len(sheet) for sheet, _, _ in tables), 1
    for sheet, header, column in tables:
        step = max(1, BATCH_BYTES * len(sheet) // sheet.rows.nbytes)
        for start in range(header + 1, len(sheet), step):
            rows = _records(sheet.row(header), sheet.rows[start : start + step].to_pylist(), column)
            yield Rows(source, column, rows, first_row, source.size * len(rows) // total)
            first_row += len(rows)


def _table(source: Source, sheet: "Sheet") -> "tuple[Sheet, int, str] | None":
    """The sheet, the index of its header and the name of its text column, if it has one."""
    top = _top(source, sheet)
    for index, row in enumerate(sheet.head(top + _ROWS_ABOVE_HEADER)[top:], top):
        if column := find_text_column(source, row):
            return sheet, index, column
    return None


def _top(source: Source, sheet: "Sheet") -> int:
    """The first row below any title. Nothing is cut from the end: any text may be a text."""
    from toolkit.files.header import find_header, name_key

    names = (find_text_column(source, row) for row in sheet.head(_ROWS_ABOVE_HEADER))
    header, first = find_header(sheet, {*METADATA, *map(name_key, filter(None, names))})
    return first if header is None else header


def _records(header: list[str], rows: list[list[str]], column: str) -> list[Record]:
    names = {i: name if name == column else name.lower() for i, name in enumerate(header)}
    wanted = [(i, name) for i, name in names.items() if name in (column, *METADATA)]
    return [{name: row[i] for i, name in wanted if i < len(row)} for row in rows]
