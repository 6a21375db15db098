"""The sheets of xlsx, xls and ods files."""

import io
import re
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from toolkit.files.limits import check_size
from toolkit.files.sheet import Sheet, from_values

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAGIC = _ZIP, _XLS
_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>')
_SHARED_STRING = re.compile(rb' t="s"[^<>]*><v>(\d+)')


def read_workbook(path: Path, data: bytes) -> list[Sheet]:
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
    """A sheet is read as a full grid, in which each use of a shared string is a copy of it."""
    check_size(path, sum(member.file_size for member in archive.infolist()))
    strings = [name for name in archive.namelist() if name.endswith("sharedStrings.xml")]
    texts = (text for name in strings for text in _member(archive, name).split(b"<si")[1:])
    lengths, n_bytes = dict(enumerate(map(len, texts))), 0
    for name in archive.namelist():
        xml = _member(archive, name)
        n_bytes += sum(lengths.get(int(use[1]), 0) for use in _SHARED_STRING.finditer(xml))
        check_size(path, n_bytes, _grid_size(xml))


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than the size that it claims. If that is a lie, its checksum fails."""
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)


def _grid_size(xml: bytes) -> int:
    n_rows = n_columns = 0
    for letters, row in map(re.Match.groups, _CELL.finditer(xml)):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        n_rows, n_columns = max(n_rows, int(row)), max(n_columns, column)
    return n_rows * n_columns
