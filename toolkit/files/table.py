"""A sheet seen as named columns."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from toolkit.errors import ToolkitError
from toolkit.files.column import Column
from toolkit.files.header import is_placeholder, name_key
from toolkit.files.numbers import decimal_mark, is_missing, readings, value
from toolkit.files.sheet import Sheet

MAX_COLUMNS = 20_000


@dataclass(frozen=True)
class Table:
    body: Sheet
    header: list[str] | None
    above: Sequence[str] = ()  # the labels of tables that stand side by side, by column

    @property
    def has_names(self) -> bool:
        return self.header is not None and not is_placeholder(self.header)

    @cached_property
    def width(self) -> int:
        widths = self.body.widths()
        if self.body.separator is None:
            return max(len(self.header or []), int(widths.max()))
        return len(self.header) if self.header else int(np.bincount(widths).argmax())

    @cached_property
    def columns(self) -> list[Column]:
        if self.width > MAX_COLUMNS:
            raise ToolkitError(f"{self.body} has over {MAX_COLUMNS:,} columns. Keep fewer.")
        names = [*(self.header or []), *[""] * self.width][: self.width]
        names = [" ".join(name.split()) for name in names]
        uses = Counter(names)
        return [
            Column(name, i, self.body.column(i), uses[name] > 1, i == 0 and bool(self.header))
            for i, name in enumerate(names)
        ]

    def under_row(self, index: int) -> "Table":
        """The rest of the table, with this row as its header."""
        if index + 1 == len(self.body):
            raise ToolkitError(f"{self.body} has a header but no rows. Check the layout.")
        return Table(self.body.take(np.arange(index + 1, len(self.body))), self.body.row(index))

    def rebuilt(self, header: list[str], rows: Sequence[tuple[int, list[str]]]) -> "Table":
        """Other rows, each with the index of the row that it came from, for messages to name."""
        if not rows:
            raise ToolkitError(f"{self.body} has no items. Check the layout.")
        indices, cells = zip(*rows, strict=True)
        return Table(self.body.take(np.array(indices)).with_rows(dict(enumerate(cells))), header)

    def check_row_lengths(self) -> None:
        if overlong := self.overlong_rows():
            raise self.overlong_error(min(overlong))

    def overlong_rows(self) -> dict[int, list[str]]:
        """The rows that have something to the right of the last column, by index."""
        indices = np.flatnonzero(self.body.widths() > self.width).tolist()
        rows = {index: self.body.row(index) for index in indices}
        return {index: row for index, row in rows.items() if any(row[self.width :])}

    def joining_surplus(self, column: Column) -> "Table":
        """Take the extra separators in overlong rows to be part of this column's cells."""
        joined = {}
        for index, row in self.overlong_rows().items():
            start, end = column.index, column.index + len(row) - self.width + 1
            cell = (self.body.separator or "").join(row[start:end]).strip()
            joined[index] = [*row[:start], cell, *row[end:]]
        return replace(self, body=self.body.with_rows(joined)) if joined else self

    def overlong_error(self, index: int) -> ToolkitError:
        return ToolkitError(
            f"{self.body.place(index)} has {len(self.body.row(index))} cells, but the table has "
            f"{self.width} columns.\nPut quotes round any cell that holds the separator "
            f"{self.body.separator!r}, such as a phrase or a number with a decimal comma. "
            "Or add the name that the header lacks, as it does over R's row names."
        )

    def named(self, name: str, option: str) -> Column:
        """The column that a user means by a name, or by a number counted from 1."""
        found = (
            [column for column in self.columns if column.name == name]
            or [column for column in self.columns if column.key and column.key == name_key(name)]
            or [column for column in self.columns if str(column.index + 1) == name]
        )
        if len(found) != 1:
            problem = "several columns" if found else "no column"
            raise self.error(f'has {problem} called "{name}"', option)
        return found[0]

    def recognised(self, tiers: Iterable[Set[str]], option: str) -> Column | None:
        """The column of words whose name is in the first set of names that has any."""
        for names in tiers:
            found = [column for column in self.columns if column.key in names and column.is_text]
            if found:
                return self.only(found, option)
        return None

    def only(self, candidates: Sequence[Column], option: str) -> Column:
        if len(candidates) == 1:
            return candidates[0]
        role = option.removeprefix("--").replace("-", " ")
        if candidates:
            raise self.error(f"has no clear {role}: it could be {listed(candidates)}", option)
        raise self.error(f"has no {role}", option)

    def error(self, problem: str, option: str) -> ToolkitError:
        return ToolkitError(
            f"{self.body} {problem}.\nIts columns are {listed(self.columns)}. "
            f"Give a name or a number to {option}."
        )

    def decimal_mark(self, column: Column) -> str:
        """What settles "1.234": the column's other cells, or else the file's other numbers."""
        return decimal_mark(pc.unique(column.array).to_pylist()) or self._mark_of_file

    @cached_property
    def _mark_of_file(self) -> str:
        if self.body.separator is None:
            return "."
        return decimal_mark(cell for c in self.columns if c.is_numeric for cell in set(c.sample))

    def numbers(self, column: Column, marks: str, option: str) -> pa.DoubleArray:
        """NULL where missing. A cell with two readings needs `marks` to name the decimal mark."""
        texts = pc.unique(column.array)
        values = [self._number(column, cell, marks, option) for cell in texts.to_pylist()]
        return pa.array(values, pa.float64()).take(pc.index_in(column.array, texts))

    def _number(self, column: Column, cell: str, marks: str, option: str) -> float | None:
        if (number := value(cell, marks)) is not None or is_missing(cell):
            return number
        where = f'{self.body.place(column.cells.index(cell))}: "{cell}" in column {column}'
        if found := readings(cell):
            raise ToolkitError(
                f"{where} could be {min(found.values()):g} or {max(found.values()):g}.\n"
                "Save the numbers with no thousands separator, or save the file as xlsx."
            )
        raise ToolkitError(
            f"{where} is not a number.\nCorrect the cell, or choose another column with {option}."
        )


def listed(columns: Sequence[Column], most: int = 20) -> str:
    return ", ".join(map(str, columns[:most])) + (", …" if len(columns) > most else "")
