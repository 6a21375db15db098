"""Each method's correlation in each category (Table 7)."""

from collections.abc import Iterator

from toolkit.report.blocks import Block, Column, Table, Text
from toolkit.report.results import Dataset, Row


def blocks(dataset: Dataset) -> Iterator[Block]:
    rows: dict[str, Row] = {}
    for cell in dataset.by_category:
        rows.setdefault(cell["category"], dict(cell))[cell["run_id"]] = cell["spearman"]
    if len(rows) > 1 and dataset.is_evaluated:
        columns = [Column("category", "Category"), Column("n_rated", "Items", "count")]
        columns += [Column(scoring.run_id, scoring.label, "heat") for scoring in dataset.shown]
        yield Text("Spearman’s correlation in each category. An empty cell is undefined.")
        yield Table(columns, list(rows.values()))
