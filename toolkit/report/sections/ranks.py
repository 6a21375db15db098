"""Predicted against human ranks, with a line for each word so that no label hides another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from toolkit.report.blocks import Block, Plot, Text, Widget
from toolkit.report.figures import BLUE, GREY
from toolkit.report.results import Dataset, Row, Scoring

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_WORDS_DRAWN = 80
_ABOUT = (
    "Rank 1 is the most typical, and tied items share their mean rank. Where a list has ratings, "
    "both ranks run over the items that are rated and scored."
)


class _Point(NamedTuple):
    human_rank: float
    rank: float
    word: str


def blocks(dataset: Dataset) -> Iterator[Block]:
    if not dataset.scorings:
        return
    items, ranks = dataset.rows("items"), {row["run_id"]: row for row in dataset.rows("ranks")}
    places: dict[str, list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        places[item["list"]].append(place)
    words = [item["word"] for item in items]
    methods = [_method(dataset, scoring, ranks[scoring.run_id]) for scoring in dataset.scorings]
    yield Text(_ABOUT)
    yield Widget("ranks", {"words": words, "lists": sorted(places.items()), "methods": methods})
    best = dataset.shown[0]
    yield from _plots(best, ranks[best.run_id], words, places)


def _method(dataset: Dataset, scoring: Scoring, ranks: Row) -> Row:
    cells = (row for row in dataset.by_category if row["run_id"] == scoring.run_id)
    return {
        "label": scoring.label,
        "isShown": scoring.is_shown,
        "rank": _short(ranks["rank"]),
        "human": _short(ranks["human_rank"]),
        "score": _short(ranks["score"]),
        "spearman": [[row["category"], *_short([row["spearman"]])] for row in cells],
    }


def _short(numbers: list[float | None]) -> list[float | None]:
    """These lists are most of the file."""
    return [None if x is None else int(x) if x.is_integer() else float(f"{x:.6g}") for x in numbers]


def _plots(
    scoring: Scoring, ranks: Row, words: list[str], places: dict[str, list[int]]
) -> Iterator[Plot]:
    for name, members in places.items():
        points = (_Point(ranks["human_rank"][i], ranks["rank"][i], words[i]) for i in members)
        if rated := sorted(point for point in points if point.human_rank is not None):
            title = f"{name}: {scoring.label} against human ranks"
            yield Plot(f"ranks {name}", title, partial(_draw, title, rated), inline=False)


def _draw(title: str, points: list[_Point], figure: "Figure") -> None:
    step, n = ceil(len(points) / _MAX_WORDS_DRAWN), len(points)
    points = points[::step]
    humans, ranks, words = zip(*points, strict=True)
    lines = range(len(points))
    figure.set_size_inches(6.5, 1.3 + 0.135 * len(points))
    axes = figure.subplots()
    axes.hlines(lines, humans, ranks, color=BLUE, alpha=0.3, linewidth=1)
    axes.plot(humans, lines, "o", color=GREY, markerfacecolor="white", ms=4, label="human")
    axes.plot(ranks, lines, "o", color=BLUE, ms=4, label="predicted")
    axes.set_yticks(lines, words, fontsize=8)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.set(ylim=(len(points), -1), xlabel="Rank (1 is the most typical)")
    axes.set_title(title if step == 1 else f"{title} ({len(points)} of {n} items)")
    axes.grid(axis="y", linewidth=0.4)
    figure.legend(loc="outside lower right", ncols=2)
