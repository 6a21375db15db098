"""The look that all figures share, and saving them."""

import io
import warnings
from typing import Any

from toolkit.console import printable
from toolkit.report.blocks import Plot

FIGURE_FORMATS = ("pdf", "svg", "png")
BLUE, GREY = "#1f6aa5", "#8a939c"

_STYLE: Any = {
    "text.parse_math": False,  # A word such as $x$ is no formula.
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ec",
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Journals refuse Type 3 fonts.
    "svg.fonttype": "none",
    "svg.hashsalt": "tk",
}


def render(plot: Plot, form: str) -> bytes:
    from matplotlib import style
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    file = io.BytesIO()
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        if form == "svg":  # Its text is drawn by the reader's fonts.
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(layout="constrained")
        plot.draw(figure)
        for text in figure.findobj(Text):  # XML has no control characters.
            text.set_text(printable(text.get_text()))
        figure.savefig(file, format=form, dpi=200)
    return file.getvalue()
