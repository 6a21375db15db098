"""Each method's correlation with the human ratings, with its interval."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from toolkit.report.blocks import Block, Column, Plot, Table, Text
from toolkit.report.figures import BLUE, GREY
from toolkit.report.labels import without_folders
from toolkit.report.results import Dataset, Row, Scoring
from toolkit.typicality.registry import METHODS, RECIPES

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = [
    Column("method", "Method", "name"),
    Column("model", "Model"),
    Column("layer", "Layer", "name"),
    Column("spearman", "Spearman", "decimal"),
    Column("held_out", "Held out", "decimal"),
    Column("interval", "95% interval", "interval"),
    Column("p_value", "p", "p"),
    Column("n", "Items", "count"),
    Column("coverage", "Coverage", "percent"),
    Column("n_incomplete", "Incomplete", "count"),
]
_ABOUT = (
    "Spearman’s correlation with the human ratings, averaged over categories, with a bootstrap "
    "interval and a p-value against no correlation. Each method is judged on the items that it "
    "scores: Coverage is their share of the rated items. Incomplete counts those that an ensemble "
    "or recipe scored without one of its members."
)
_ABOUT_LAYERS = (
    "A method with several layers is shown at its best, which flatters it. In Held out, each "
    "category is scored at the layer that does best on the other categories, and “best” is the "
    "layer chosen most often that way. With a single category, nothing can be held out."
)
_SUMMARIES = {name: method.summary for name, method in METHODS.items()} | RECIPES


def blocks(dataset: Dataset) -> Iterator[Block]:
    if not dataset.is_evaluated:
        return
    rows = [_row(dataset, scoring) for scoring in dataset.shown]
    yield from (Text(_ABOUT), Table(_COLUMNS, rows))
    if any(scoring.n_layers > 1 for scoring in dataset.shown):
        yield Text(_ABOUT_LAYERS)
    yield _glossary(dataset)
    yield Plot("methods", _ABOUT, partial(_draw, dataset.name, rows), inline=False)


def _row(dataset: Dataset, scoring: Scoring) -> Row:
    (row,) = dataset.rows("interval", run_id=scoring.run_id)
    is_picked = scoring.n_layers > 1
    has_interval = None not in (row["ci_low"], row["spearman"])
    return row | {
        "n_incomplete": row["n_incomplete"] or None,
        "label": scoring.label,
        "model": without_folders(scoring.model or ""),
        "layer": f"{scoring.layer} (best of {scoring.n_layers})" if is_picked else scoring.layer,
        "held_out": scoring.held_out if is_picked else None,
        "interval": (row["ci_low"], row["spearman"], row["ci_high"]) if has_interval else None,
    }


def _glossary(dataset: Dataset) -> Table:
    rows = [
        {"method": name, "summary": _SUMMARIES.get(name, "Sum of its members’ z-scores in a list")}
        for name in sorted({scoring.method for scoring in dataset.shown})
    ]
    columns = [Column("method", "Method"), Column("summary", "What it measures")]
    return Table(columns, rows, folded="What the methods are")


def _draw(title: str, rows: list[Row], figure: "Figure") -> None:
    rows = [row for row in rows if row["spearman"] is not None]
    figure.set_size_inches(6.5, 1 + 0.24 * len(rows))
    axes = figure.subplots()
    axes.axvline(0, color=GREY, linewidth=0.8)
    for y, row in enumerate(rows):
        if row["interval"]:
            axes.hlines(y, row["ci_low"], row["ci_high"], color=BLUE, alpha=0.4, linewidth=3)
        axes.plot(row["spearman"], y, "o", color=BLUE, markersize=5)
    axes.set_yticks(range(len(rows)), [row["label"] for row in rows])
    axes.set(ylim=(len(rows) - 0.4, -0.6), title=title)
    axes.set_xlabel("Mean Spearman correlation with human ratings, and 95% interval")
    axes.grid(axis="x")
