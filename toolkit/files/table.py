"""A sheet seen as named columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.header import find_header, name_key, name_keys
from toolkit.files.numbers import decimal_mark, is_missing, is_number, readings, value
from toolkit.files.sheet import Sheet

MAX_COLUMNS = 20_000

_SAMPLE_CELLS = 1000
_ROW_LABELS = name_keys("id no nr n° number index row x unnamed:0 itemid itemno itemnumber trial")
_NOTES = name_keys("notes note readme info about cover codebook legend key meta metadata")
_FOOTNOTE = re.compile(r"(notes?|sources?|nb)\b[.:]|[*†#] ?\w", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # "column 3" where the header has none
    key: str
    index: int
    array: pa.StringArray

    def __str__(self) -> str:
        return f'"{self.name}"'

    @cached_property
    def cells(self) -> list[str]:
        return self.array.to_pylist()

    @cached_property
    def sample(self) -> list[str]:
        return pc.filter(self.array, pc.not_equal(self.array, ""))[:_SAMPLE_CELLS].to_pylist()

    @cached_property
    def is_numeric(self) -> bool:
        """By a majority, so that a mistyped cell is reported and does not hide its column."""
        present = [cell for cell in self.sample if not is_missing(cell)]
        return 2 * sum(map(is_number, present)) >= len(present) > 0

    @property
    def is_text(self) -> bool:
        return not self.is_numeric and bool(self.sample)

    @property
    def counts_up(self) -> bool:
        steps = list(map(str, range(len(self.sample) + 1)))
        return len(self.sample) > 1 and self.sample in (steps[1:], steps[:-1])

    @property
    def numbers_rows(self) -> bool:
        return self.key in _ROW_LABELS or (not self.key and self.index == 0 and self.counts_up)


@dataclass(frozen=True)
class Table:
    body: Sheet
    header: list[str] | None
    left_out: list[int]  # the numbers of the rows taken for titles and footnotes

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
        uses = Counter(names)
        return [
            Column(_label(name, i, uses[name]), name_key(name), i, self.body.column(i))
            for i, name in enumerate(names)
        ]

    def overlong_rows(self) -> dict[int, list[str]]:
        """The rows that have something to the right of the last column, by index."""
        rows = {int(i): self.body.row(i) for i in np.flatnonzero(self.body.widths() > self.width)}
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
            f"{self.body.separator!r}, such as a phrase or a number with a decimal comma."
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

    @cached_property
    def decimal_mark(self) -> str | None:
        return decimal_mark(cell for c in self.columns if c.is_numeric for cell in set(c.sample))

    def numbers(self, column: Column, option: str, usual_mark: str | None) -> pa.DoubleArray:
        """NULL where missing. `usual_mark` settles "1.234" if nothing else in the table does."""
        texts = pc.unique(column.array)
        cells = texts.to_pylist()
        mark = decimal_mark(cells) or self.decimal_mark or usual_mark
        values = [self._number(column, cell, mark, option) for cell in cells]
        return pa.array(values, pa.float64()).take(pc.index_in(column.array, texts))

    def _number(self, column: Column, cell: str, mark: str | None, option: str) -> float | None:
        if (number := value(cell, mark)) is not None or is_missing(cell):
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


def find_tables(
    sheets: Sequence[Sheet], known: Set[str], named: Iterable[str | None] = ()
) -> list[Table]:
    """The tables in one file's sheets. Their headers are told by known or user-named columns."""
    keys = {*known, *(name_key(name) for name in named if name)}
    data = [sheet for sheet in sheets if not _is_notes(sheet)] or sheets
    for sheet in sheets:
        if not any(sheet is kept for kept in data):
            console.say(f"{sheet} is taken for notes and left out.")
    return [_table(sheet, keys) for sheet in data]


def _is_notes(sheet: Sheet) -> bool:
    """Named as notes are, or nothing but a few lines of prose."""
    lines = [" ".join(row) for row in sheet.head(3)]
    is_prose = sheet.widths().max() == 1 and any(len(line.split()) > 4 for line in lines)
    return name_key(sheet.name or "") in _NOTES or is_prose


def _table(sheet: Sheet, known: Set[str]) -> Table:
    """Set aside titles, footnotes and repeats of the header."""
    at, start = find_header(sheet, known)
    header = None if at is None else sheet.row(at)
    end = len(sheet)
    while end > start + 1 and _is_footnote(sheet, start, end - 1):
        end -= 1
    body = sheet.take(np.arange(start, end))
    if header:
        body = _without_repeats(body, header)
    if not len(body):
        raise ToolkitError(f"{sheet} has a header but no rows. Check that it was saved whole.")
    left_out = [
        int(sheet.row_numbers[i]) for i in [*range(start), *range(end, len(sheet))] if i != at
    ]
    return Table(body, header and _over_row_names(header, body), left_out)


def listed(columns: Sequence[Column], most: int = 20) -> str:
    return ", ".join(map(str, columns[:most])) + (", …" if len(columns) > most else "")


def _label(name: str, index: int, n_uses: int) -> str:
    if not name:
        return f"column {index + 1}"
    return " ".join(name.split()) + (f" (column {index + 1})" if n_uses > 1 else "")


def _is_footnote(sheet: Sheet, start: int, index: int) -> bool:
    """A remark in the last rows: it reads as one, or it is a sentence set apart from the table."""
    row = sheet.row(index)
    if any(map(is_number, row[1:])):
        return False
    text = " ".join(filter(None, row))
    is_narrow = sum(map(bool, row)) == 1 < sum(map(bool, sheet.row(start)))
    is_apart = sheet.row_numbers[index] > sheet.row_numbers[index - 1] + 1
    return " " in text and bool(_FOOTNOTE.match(text) or (is_narrow and is_apart))


def _without_repeats(body: Sheet, header: list[str]) -> Sheet:
    if len(header) == 1:  # The word "word" may well be in a list headed "word".
        return body
    differs = pc.not_equal(pc.binary_join(body.rows, "\n"), "\n".join(header))
    return body.take(np.flatnonzero(differs))


def _over_row_names(header: list[str], body: Sheet) -> list[str]:
    """R's write.table gives the column of row numbers no cell in the header."""
    is_short = (body.widths() == len(header) + 1).all()
    is_numbered = is_short and all(map(str.isdigit, body.column(0).to_pylist()))
    return ["", *header] if is_numbered and name_key(header[0]) not in _ROW_LABELS else header
