"""From a file to its sheets. The format is told by the content, never by the name."""

import io
import re
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.compression import DAMAGED, open_binary
from toolkit.files.delimited import read_delimited
from toolkit.files.json_tables import read_json
from toolkit.files.sheet import Sheet, from_values
from toolkit.files.text import decode

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000

_HINT = "norms and counts can take --encoding"
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")
_ZIP, _XLS, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>')
_DAMAGE = (*DAMAGED, ValueError, TypeError, RecursionError, zipfile.BadZipFile, pa.ArrowException)


def read_sheets(path: Path, encoding: str | None = None) -> list[Sheet]:
    """The sheets of a file that hold anything; most formats have one."""
    if not path.is_file():
        raise ToolkitError(f"{path} is not a file. Check the path.")
    try:
        sheets = [sheet for sheet in _parse(path, _contents(path), encoding) if len(sheet)]
    except _DAMAGE as error:
        raise ToolkitError(
            f"{path} cannot be read as a table: {error}.\n"
            "Correct it, or save it again as xlsx or as CSV in UTF-8."
        ) from error
    if not sheets:
        raise ToolkitError(f"{path} is empty. Check that it was saved.")
    return sheets


def _contents(path: Path) -> bytes:
    with open_binary(path) as stream:
        data = stream.read(MAX_BYTES + 1)
    _check_size(path, len(data))
    return data


def _check_size(path: Path, n_bytes: int, n_cells: int = 0) -> None:
    if n_bytes > MAX_BYTES or n_cells > MAX_CELLS:
        raise ToolkitError(
            f"{path} is over the limit for a table: {console.size(MAX_BYTES)} uncompressed, "
            f"or {MAX_CELLS:,} cells. Leave out the rows or columns that you do not need."
        )


def _parse(path: Path, data: bytes, encoding: str | None) -> list[Sheet]:
    if data.startswith((_ZIP, _XLS)):
        return _read_workbook(path, data)
    if data.startswith(_PARQUET):
        return [_read_parquet(path, data)]
    text = _text(path, data, encoding).rstrip("\x1a")  # Old Windows programs end with Ctrl-Z.
    if "\0" in text:
        raise ValueError(f"it is binary, or UTF-16 with no byte-order mark ({_HINT} utf-16-le)")
    return read_json(path, text) or [read_delimited(path, text)]


def _text(path: Path, data: bytes, encoding: str | None) -> str:
    try:
        text = data.decode(encoding) if encoding else decode(data)
    except LookupError:
        raise ToolkitError(
            f'There is no encoding "{encoding}". Give one such as mac-roman, cp1250 or utf-16-le.'
        ) from None
    # Every code page of one byte a letter passes for Windows-1252; only a reader can tell.
    if not encoding and len(text) == len(data) and not text.isascii():
        console.say(
            f'{path} is read as Windows-1252, as in "{_FOREIGN_WORD.findall(text)[0]}". If that '
            f"is garbled, save it in UTF-8 ({_HINT} mac-roman, cp1250…)."
        )
    return text.removeprefix("\ufeff")


def _read_workbook(path: Path, data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_ZIP):
        _check_archive(path, zipfile.ZipFile(io.BytesIO(data)))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _read_worksheet(path, book.get_sheet_by_name(sheet.name, load_merged_cells=False))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError as error:
        raise ValueError(error) from error


def _read_worksheet(path: Path, sheet: "CalamineSheet") -> Sheet:
    from python_calamine import CellError

    grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = ([cell.value if isinstance(cell, CellError) else cell for cell in row] for row in grid)
    return from_values(path, rows, name=sheet.name)


def _check_archive(path: Path, archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full grid, so one cell in a far corner could take all the memory."""
    _check_size(path, sum(member.file_size for member in archive.infolist()))
    for name in archive.namelist():
        n_rows = n_columns = 0
        for letters, row in map(re.Match.groups, _XLSX_CELL.finditer(archive.read(name))):
            column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            n_rows, n_columns = max(n_rows, int(row)), max(n_columns, column)
        _check_size(path, 0, n_rows * n_columns)


def _read_parquet(path: Path, data: bytes) -> Sheet:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(data))
    about = file.metadata
    n_bytes = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
    _check_size(path, n_bytes, about.num_rows * about.num_columns)
    table = file.read()
    # Through text, a 32-bit 1.1 stays 1.1 and does not become 1.100000023841858.
    columns = [c.cast(pa.string()) if c.type == pa.float32() else c for c in table.columns]
    rows = zip(*(column.to_pylist() for column in columns), strict=True)
    return from_values(path, [table.column_names, *rows], first_row=0, has_header=True)
