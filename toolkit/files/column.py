"""A column of a table, and what its cells show about it."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.files.header import name_key, name_keys
from toolkit.files.numbers import is_missing, is_number

_SAMPLE_CELLS = 1000
ROW_LABELS = name_keys("id no nr n° number index row x itemid itemno itemnumber trial")


@dataclass(frozen=True, eq=False)
class Column:
    heading: str  # empty where the header has none
    index: int
    array: pa.StringArray
    is_repeated: bool  # whether another column has the same heading
    opens_header: bool  # whether it is the first column of a table that has a header

    def __str__(self) -> str:
        return f'"{self.name}"'

    @cached_property
    def name(self) -> str:
        """What a message calls it, and a user may."""
        if not self.heading:
            return f"column {self.index + 1}"
        return self.heading + (f" (column {self.index + 1})" if self.is_repeated else "")

    @cached_property
    def key(self) -> str:
        return name_key(self.heading)

    @cached_property
    def cells(self) -> list[str]:
        return self.array.to_pylist()

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all along the column: a sorted list of words starts with numbers."""
        filled = self.array.filter(pc.not_equal(self.array, ""))
        return filled[:: 1 + len(filled) // _SAMPLE_CELLS].to_pylist()

    @cached_property
    def is_numeric(self) -> bool:
        """By a majority, so that a mistyped cell is reported and does not hide its column."""
        present = [cell for cell in self.sample if not is_missing(cell)]
        return 2 * sum(map(is_number, present)) >= len(present) > 0

    @property
    def is_text(self) -> bool:
        return not self.is_numeric and bool(self.sample)

    @property
    def repeats(self) -> bool:
        """As a column of categories does; a word that slipped in twice is not enough."""
        filled = list(filter(None, self.cells))
        return 4 * len(set(filled)) <= 3 * len(filled)

    @property
    def counts_up(self) -> bool:
        head = self.array[:_SAMPLE_CELLS].to_pylist()
        steps = list(map(str, range(len(head) + 1)))
        return len(head) > 1 and head in (steps[1:], steps[:-1])

    @property
    def is_index(self) -> bool:
        """The row numbers that pandas and R write, which have gaps once rows are filtered."""
        is_unnamed = (self.opens_header and not self.key) or self.key in ("unnamed0", "indexlevel0")
        return is_unnamed and all(map(str.isdigit, self.sample)) and not self.repeats

    @property
    def is_row_number(self) -> bool:
        if self.key == "x" and self.index > 0:  # R's name for the values, as well as for the index
            return False
        if self.key in ROW_LABELS:
            return all(map(str.isdigit, self.sample))
        return self.is_index or (not self.key and self.index == 0 and self.counts_up)

    def overlap(self, other: "Column") -> float:
        """The share of the longer column's words that both have."""
        these, those = ({cell.lower() for cell in c.cells if cell} for c in (self, other))
        return len(these & those) / max(len(these), len(those), 1)
