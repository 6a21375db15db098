"""The items that a method could not score, and why."""

from collections.abc import Iterator

from toolkit.console import plural
from toolkit.report.blocks import Block, Column, Table, Text
from toolkit.report.results import Dataset

_COLUMNS = [
    Column("category", "Category"),
    Column("exemplar", "Item"),
    Column("reason", "Reason"),
    Column("methods", "Methods"),
]


def blocks(dataset: Dataset) -> Iterator[Block]:
    if rows := dataset.rows("unscored"):
        n_items = plural(len({(row["category"], row["exemplar"]) for row in rows}), "item")
        yield Text(f"{n_items} without a score from some method, which then leaves them out.")
        yield Table(_COLUMNS, rows)
