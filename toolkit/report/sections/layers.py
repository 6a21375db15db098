"""The layer curve and the layer × k grid (appendices A.7 and A.8)."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

from toolkit.report.blocks import Block, Column, Plot, Table, Text
from toolkit.report.labels import without_folders
from toolkit.report.results import Dataset, Row, Scoring

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MEASURE = "Mean Spearman correlation"
_CURVE = "Each method, layer by layer. Layer 0 is the embeddings."
_GRID = "mpro with the centroids of a single k, at each layer. With k = 1 it is avg."
_COLUMNS = [
    Column("name", "Method"),
    Column("layer", "Layer", "count"),
    Column("spearman", "Spearman", "decimal"),
]


def blocks(dataset: Dataset) -> Iterator[Block]:
    layered = [s for s in dataset.scorings if s.n_layers > 1 and s.spearman is not None]
    layered.sort(key=lambda scoring: (scoring.name, scoring.layer))
    if layered:
        yield Text(_CURVE)
        yield Plot("layers", _CURVE, partial(_draw_curve, dataset.name, layered))
        yield Table(_COLUMNS, [vars(s) for s in layered], folded="Every layer, as a table")
    if grids := _grids(dataset):
        yield Text(_GRID)
    for model, cells in grids.items():
        name = without_folders(model)
        draw = partial(_draw_grid, f"{dataset.name}: {name}", cells)
        yield Plot(f"layer k {name.rpartition('/')[2]}", _GRID, draw)


def _grids(dataset: Dataset) -> dict[str, list[Row]]:
    grids: dict[str, list[Row]] = defaultdict(list)
    if any(s.method == "mpro" and s.spearman is not None for s in dataset.scorings):
        for cell in dataset.rows("grid"):
            if cell["spearman"] is not None:
                grids[cell["model"]].append(cell)
    return grids


def _draw_curve(title: str, scorings: list[Scoring], figure: "Figure") -> None:
    figure.set_size_inches(7.5, 3.4)
    axes = figure.subplots()
    for name, marker in zip(dict.fromkeys(s.name for s in scorings), cycle("os^Dv")):
        points = [(s.layer, s.spearman) for s in scorings if s.name == name]
        axes.plot(*zip(*points, strict=True), marker=marker, markersize=4, label=name)
    layers = sorted({scoring.layer or 0 for scoring in scorings})
    axes.set(xticks=layers, xlabel="Layer", ylabel=_MEASURE, title=title)
    axes.grid(axis="y")
    figure.legend(loc="outside right center")


def _draw_grid(title: str, cells: list[Row], figure: "Figure") -> None:
    values = {(cell["layer"], cell["k"]): cell["spearman"] for cell in cells}
    layers, ks = (sorted(set(axis)) for axis in zip(*values, strict=True))
    figure.set_size_inches(7.5, 1.1 + 0.28 * len(layers))
    axes = figure.subplots()
    grid = [[values.get((layer, k), float("nan")) for k in ks] for layer in layers]
    axes.pcolormesh(range(len(ks)), range(len(layers)), grid, cmap="Blues", ec="white")
    worst, best = min(values.values()), max(values.values())
    for (layer, k), value in values.items():
        colour = "white" if value - worst > 0.6 * (best - worst) else "black"
        look = {"color": colour, "size": 7, "weight": "bold" if value == best else "normal"}
        text = f"{value:.3f}".replace("0.", ".")
        axes.text(ks.index(k), layers.index(layer), text, look, ha="center", va="center")
    axes.set_xticks(range(len(ks)), map(str, ks))
    axes.set_yticks(range(len(layers)), map(str, layers))
    axes.set(xlabel=f"Clusters (k). Cells: {_MEASURE}", ylabel="Layer", title=title)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
