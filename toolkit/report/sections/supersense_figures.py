"""Figures 1 to 4 of Ciaramita and Johnson (2003), and calibration: a panel for each experiment."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from toolkit.report.figures import GREY
from toolkit.report.results import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ACCURACY = "Type accuracy"


def panels(draw: Callable[["Axes", list[Row]], None], rows: list[Row], figure: "Figure") -> None:
    from matplotlib.ticker import PercentFormatter

    names = list(dict.fromkeys(row["experiment"] for row in rows))
    n_rows = (len(names) + 1) // 2
    figure.set_size_inches(9, 0.4 + 2.7 * n_rows)
    for place, name in enumerate(names, 1):
        axes = figure.add_subplot(n_rows, min(2, len(names)), place, title=name)
        draw(axes, [row for row in rows if row["experiment"] == name])
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
    _share_legend(figure)


def _share_legend(figure: "Figure") -> None:
    """A series looks the same in every panel, whichever others the panel has."""
    lines = [line for axes in figure.axes for line in axes.lines if line.get_marker() != "None"]
    named = {str(line.get_label()): line for line in lines}
    names = sorted(named)
    for line in lines:
        place = names.index(str(line.get_label()))
        line.set(color=f"C{place}", marker="os^D"[place % 4])
    figure.legend([named[name] for name in names], names, loc="outside lower center", ncols=4)


def draw_epochs(axes: "Axes", rows: list[Row]) -> None:
    def label(row: Row) -> str:
        return f"{row['test_set']}, {'averaged' if row['is_averaged'] else 'plain'}"

    _lines(axes, (r for r in rows if r["system"] == "AP-55+WN"), label, "epoch", "type_accuracy")
    axes.set(xlabel="Epoch", ylabel=_ACCURACY)
    axes.locator_params(axis="x", integer=True)


def draw_curve(axes: "Axes", rows: list[Row]) -> None:
    def label(row: Row) -> str:
        return f"{row['test_set']}, {'with glosses' if row['with_glosses'] else 'corpus alone'}"

    _lines(axes, rows, label, "share", "type_accuracy")
    axes.set(xlabel="Share of the instances from the corpus", ylabel=_ACCURACY, xlim=(0, 1.02))


def draw_bins(axes: "Axes", rows: list[Row]) -> None:
    shown = (r for r in rows if r["nouns"] == "all" and r["system"] in ("AP-55+WN", "embeddings"))
    _lines(axes, shown, "{test_set}, {system}".format_map, "bin", "type_accuracy")
    axes.set(xlabel="Fifth of the test nouns, most frequent first", ylabel=_ACCURACY)
    axes.locator_params(axis="x", integer=True)


def draw_spread(axes: "Axes", rows: list[Row]) -> None:
    _lines(axes, rows, "{source}".format_map, "rank", "cumulative")
    axes.set(xlabel="Supersenses, most frequent first", ylabel="Share of tokens, summed")


def draw_calibration(axes: "Axes", rows: list[Row]) -> None:
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
    shown = (row for row in rows if row["n_types"] >= 10)
    _lines(axes, shown, "{test_set}, {nouns}".format_map, "confidence", "type_accuracy")
    axes.set(xlabel="Confidence, in bins of 10 nouns or more", ylabel=_ACCURACY)


def _lines(axes: "Axes", rows: Iterable[Row], label: Callable[[Row], str], x: str, y: str) -> None:
    points = defaultdict(list)
    for row in rows:
        points[label(row)].append((row[x], row[y]))
    for name, series in points.items():
        axes.plot(*zip(*series, strict=True), marker="o", markersize=3.5, label=name)
