"""Finds the templates in wikitext, and puts in their place what a reader would see."""

import re
from functools import lru_cache

from toolkit.corpus.articles import HOLE
from toolkit.corpus.inline_templates import Arguments, Renderer, lookup

# Prose nests three or four deep. Of anything deeper than this, only the inner part is read.
MAX_NESTING = 20


def nested(opening: str, closing: str) -> str:
    """A pattern for what stands between doubled brackets, with inner pairs balanced."""
    left, right = re.escape(opening), re.escape(closing)
    plain = rf"[^{left}{right}]*+"
    single = rf"{left}(?!{left})(?:{plain}{right}(?!{right}(?!{right})))?+|{right}(?!{right})"
    pattern = plain
    for _ in range(MAX_NESTING - 1):
        pattern = rf"{plain}(?:(?:{left}{left}{pattern}{right}{right}|{single}){plain})*+"
    return pattern


_TEMPLATE = re.compile(rf"\{{\{{([^{{}}|:]*+)({nested('{', '}')})\}}\}}")
_ARGUMENT = re.compile(r"[|:](?:([^|=\[]*+)=)?+((?:[^|\[]++|\[\[[^\[\]]*+\]\]|\[)*+)")


def expand_templates(wikitext: str) -> str:
    return _TEMPLATE.sub(_expand, wikitext)


def _expand(match: re.Match[str]) -> str:
    name, rest = match.groups()
    rendering = _rendering(name)
    if isinstance(rendering, str):
        return rendering
    if rendering is None:
        return "\n" if "\n" in match[0] and _starts_line(match) else HOLE
    try:
        return rendering(_arguments(expand_templates(rest)))
    except (KeyError, ValueError):
        return HOLE


@lru_cache(maxsize=4096)
def _rendering(name: str) -> Renderer | str | None:
    return lookup(" ".join(name.replace("_", " ").lower().split()))


def _starts_line(match: re.Match[str]) -> bool:
    return match.start() == 0 or match.string[match.start() - 1] in "\n}"


def _arguments(text: str) -> Arguments:
    arguments = {}
    position = 0
    for name, value in _ARGUMENT.findall(text):
        position += not name
        arguments[name.strip() or str(position)] = value.strip()
    return arguments
