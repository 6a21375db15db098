"""Paired tests of the best method against the next best."""

from collections.abc import Iterator

from toolkit.report.blocks import Block, Column, Table, Text
from toolkit.report.results import Dataset

_N_RIVALS = 5  # Each takes a bootstrap of its own.
_COLUMNS = [
    Column("rival", "Against", "name"),
    Column("spearman_a", "Spearman of the best", "decimal"),
    Column("spearman_b", "Of the other", "decimal"),
    Column("difference", "Difference", "decimal"),
    Column("ci_low", "95% interval from", "decimal"),
    Column("ci_high", "To", "decimal"),
    Column("p_value", "p", "p"),
    Column("n", "Items", "count"),
]


def blocks(dataset: Dataset) -> Iterator[Block]:
    ranked = [scoring for scoring in dataset.shown if scoring.spearman is not None]
    rows = [
        row | {"rival": rival.label}
        for rival in ranked[1 : 1 + _N_RIVALS]
        for row in dataset.paired_rows("comparison", ranked[0], rival)
    ]
    if rows:
        yield Text(
            f"The best method, {ranked[0].label}, against the next best: a paired bootstrap on "
            "the items that both score. The p-values allow neither for the number of tests nor "
            "for picking the best method and layer on these same ratings."
        )
        yield Table(_COLUMNS, rows)
