"""The datasets' sizes, and the methods' results side by side (Table 1)."""

from collections import defaultdict
from collections.abc import Iterator

from toolkit.report.blocks import Block, Column, Table, Text
from toolkit.report.labels import Variant, labels
from toolkit.report.results import Dataset, Results, Row

_COLUMNS = [
    Column("dataset", "Dataset"),
    Column("n_lists", "Categories", "count"),
    Column("n_items", "Items", "count"),
    Column("n_rated", "With human ratings", "count"),
    Column("n_methods", "Methods", "count"),
]


def blocks(results: Results) -> Iterator[Block]:
    n_methods = {dataset.name: len(dataset.shown) for dataset in results.each}
    if rows := results.rows("datasets"):
        yield Table(_COLUMNS, [row | {"n_methods": n_methods[row["dataset"]]} for row in rows])
    if len(evaluated := [dataset for dataset in results.each if dataset.is_evaluated]) > 1:
        yield Text(
            "Mean Spearman correlation with the human ratings, at the layer shown under Methods. "
            "Choose a dataset at the top of the page to see it in the sections below."
        )
        yield _side_by_side(evaluated)


def _side_by_side(datasets: list[Dataset]) -> Table:
    rows: dict[Variant, Row] = defaultdict(dict)
    for index, dataset in enumerate(datasets):
        for scoring in dataset.shown:
            rows[Variant(scoring.method, scoring.model)][str(index)] = scoring.spearman
    for variant, name in labels(list(rows)).items():
        rows[variant]["method"] = name
    columns = [Column(str(index), d.name, "heat") for index, d in enumerate(datasets)]
    return Table([Column("method", "Method"), *columns], list(rows.values()))
