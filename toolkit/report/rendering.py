"""Filling the page's templates. Nothing in the result refers to another file."""

import base64
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from toolkit import __version__
from toolkit.report.blocks import Block, Plot
from toolkit.report.figures import render


class Group(NamedTuple):
    """The blocks of one section about one dataset, or with no dataset about all."""

    dataset: str | None
    blocks: list[Block]


def page(sections: dict[str, list[Group]], datasets: Sequence[str]) -> str:
    loader = PackageLoader("toolkit.report", "page")
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters["image"] = _image
    return templates.get_template("report.html").render(
        sections=sections, datasets=datasets, version=__version__, today=date.today()
    )


def _image(plot: Plot) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(render(plot, 'svg')).decode()}"
