"""A grid of text cells, whatever kind of file it came from."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

_PADDING = " \t\r\n\u00a0\u2009\u200b\u202f\u3000\ufeff"
_ROWS = pa.list_(pa.string())


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows that are not empty, each a list of trimmed NFC cells, and their numbers."""

    path: Path
    rows: pa.ListArray
    row_numbers: npt.NDArray[np.int64]
    name: str | None = None
    separator: str | None = None  # None where the format itself keeps cells apart
    has_header: bool | None = None  # None where the format does not say

    def __len__(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        return f'{self.path}, sheet "{self.name}"' if self.name else str(self.path)

    def place(self, index: int) -> str:
        return f"{self}, row {self.row_numbers[index]}"

    def row(self, index: int) -> list[str]:
        return self.rows[index].as_py()

    def follows_gap(self, index: int) -> bool:
        return self.row_numbers[index] > self.row_numbers[index - 1] + 1

    def head(self, n_rows: int) -> list[list[str]]:
        return self.rows[:n_rows].to_pylist()

    def widths(self) -> npt.NDArray[np.int32]:
        return np.diff(self.rows.offsets.to_numpy())

    def column(self, index: int) -> pa.StringArray:
        """A row that ends before this column has an empty cell in it."""
        starts = self.rows.offsets.to_numpy()[:-1]
        cells = self.rows.values.take(pa.array(starts + index, mask=self.widths() <= index))
        return cells.fill_null("")

    def take(self, indices: npt.NDArray[np.int64]) -> "Sheet":
        return replace(self, rows=self.rows.take(indices), row_numbers=self.row_numbers[indices])

    def with_rows(self, changed: dict[int, list[str]]) -> "Sheet":
        order = np.arange(len(self))
        order[list(changed)] = len(self) + np.arange(len(changed))
        rows = pa.concat_arrays([self.rows, pa.array(list(changed.values()), _ROWS)])
        return replace(self, rows=rows.take(order))


def from_cells(path: Path, rows: pa.ListArray, first_row: int = 1, **details: Any) -> Sheet:
    trimmed = pa.ListArray.from_arrays(rows.offsets, pc.utf8_trim(rows.values, _PADDING))
    lengths = pc.binary_length(pc.binary_join(trimmed, "")).to_numpy()
    sheet = Sheet(path, trimmed, np.arange(len(rows)) + first_row, **details)
    return sheet.take(np.flatnonzero(lengths))


def from_values(path: Path, rows: Iterable[Sequence[object]], **details: Any) -> Sheet:
    cells = [[_as_text(value) for value in row] for row in rows]
    return from_cells(path, pa.array(cells, _ROWS), **details)


def filled_down(cells: Sequence[str]) -> list[str]:
    """Each empty cell with the value of the one above it, as merged cells are meant."""
    return list(accumulate(cells, _or_above))


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():  # A spreadsheet turns the words "true" and "false" into these.
            return str(value).lower()
        case float():
            return repr(value).removesuffix(".0")
        case bytes():
            return _as_text(value.decode())
        case list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return unicodedata.normalize("NFC", str(value))
