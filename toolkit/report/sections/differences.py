"""The items that two methods rank most differently (Table 3)."""

from collections.abc import Iterator
from itertools import combinations

from toolkit.report.blocks import Block, Column, Table, Text
from toolkit.report.results import Dataset, Row, Scoring

_N_METHODS, _N_ITEMS = 4, 15
_PAPERS_PAIR = ("mpro", "wnic")
_COLUMNS = [
    Column("pair", "Methods", menu=True),
    Column("category", "Category"),
    Column("exemplar", "Item"),
    Column("rank_a", "Rank by A", "rank"),
    Column("rank_b", "Rank by B", "rank"),
    Column("difference", "Difference", "rank"),
    Column("rank_combined", "Rank by A + B", "rank"),
    Column("human_rank", "Human rank", "rank"),
]


def blocks(dataset: Dataset) -> Iterator[Block]:
    if rows := [row for a, b in _pairs(dataset) for row in _rows(dataset, a, b)]:
        yield Text(
            "The items that two of the best methods rank most differently, among those that both "
            "score. A + B is the sum of their z-scores."
        )
        yield Table(_COLUMNS, rows)


def _pairs(dataset: Dataset) -> Iterator[tuple[Scoring, Scoring]]:
    """Only a few methods, since the pairs grow with the square of their number."""
    single = [s for s in dataset.shown if "+" not in s.method and s.spearman is not None]
    single.sort(key=lambda scoring: scoring.method not in _PAPERS_PAIR)
    return combinations(single[:_N_METHODS], 2)


def _rows(dataset: Dataset, a: Scoring, b: Scoring) -> list[Row]:
    pair = {"pair": f"A: {a.label} · B: {b.label}"}
    return [row | pair for row in dataset.paired_rows("differences", a, b, n=_N_ITEMS)]
