"""From a file to its sheets. The format is told by the content, never by the name."""

import re
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files import workbooks
from toolkit.files.compression import DAMAGED, open_binary
from toolkit.files.delimited import read_delimited
from toolkit.files.json_tables import read_json
from toolkit.files.limits import MAX_BYTES, check_size
from toolkit.files.sheet import Sheet, from_values
from toolkit.files.text import decode

_HINT = "norms and counts can take --encoding"
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")
_PARQUET = b"PAR1"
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
    check_size(path, len(data))
    return data


def _parse(path: Path, data: bytes, encoding: str | None) -> list[Sheet]:
    if data.startswith(workbooks.MAGIC):
        return workbooks.read_workbook(path, data)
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


def _read_parquet(path: Path, data: bytes) -> Sheet:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(data))
    about = file.metadata
    n_bytes = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
    check_size(path, n_bytes, about.num_rows * about.num_columns)
    texts = [field.name for field in file.schema_arrow if _is_text(field.type)]
    table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=texts).read()
    check_size(path, sum(_spelt_out(chunk) for column in table.columns for chunk in column.chunks))
    # Through text, a 32-bit 1.1 stays 1.1 and does not become 1.100000023841858.
    columns = [c.cast(pa.string()) if c.type == pa.float32() else c for c in table.columns]
    rows = zip(*(column.to_pylist() for column in columns), strict=True)
    return from_values(path, [table.column_names, *rows], first_row=0, has_header=True)


def _is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())


def _spelt_out(column: pa.Array) -> int:
    """The size in bytes, once each row of a dictionary has its own copy of its text."""
    if not (pa.types.is_dictionary(column.type) and _is_text(column.type.value_type)):
        return column.nbytes
    return pc.sum(pc.binary_length(column.dictionary).take(column.indices)).as_py() or 0
