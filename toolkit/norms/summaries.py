"""Rows such as "Mean" and "SD" among the items. "mean" can be an exemplar too."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from statistics import fmean

from toolkit.files.numbers import value
from toolkit.files.sheet import filled_down
from toolkit.norms.columns import Roles

_CLEAR_LABEL = r"(grand |overall )?(mean|average|avg|totals?|sum|sd):?"
_LABEL = re.compile(rf"{_CLEAR_LABEL}|(m|se|std|stdev|median|min|max|n):?", re.IGNORECASE)
_ROUNDING = 0.051


def summary_rows(roles: Roles) -> set[int]:
    return {*_set_apart(roles), *_with_the_mean(roles)}


def _set_apart(roles: Roles) -> Iterator[int]:
    """A label in place of a category; or in capitals under the last item, with no category."""
    words = roles.exemplar.cells
    categories = roles.category.cells if roles.category else [""] * len(words)
    yield from (i for i, word in enumerate(words) if not word and _LABEL.fullmatch(categories[i]))
    if roles.ratings:
        labels = _closing_labels(words, range(len(words)))
        yield from (i for i in labels if not categories[i] and not words[i].islower())


def _with_the_mean(roles: Roles) -> Iterator[int]:
    """The labels that close a category, if one of them comes with the mean of its ratings."""
    if not roles.ratings:
        return
    words, ratings = roles.exemplar.cells, roles.ratings[0].cells
    categories = filled_down(roles.category.cells) if roles.category else [""] * len(words)
    for _, group in groupby(range(len(words)), categories.__getitem__):
        rows = list(group)
        if labels := _closing_labels(words, rows):
            items = _numbers(ratings[rows[0] : min(labels)])
            summaries = _numbers([ratings[i] for i in labels])
            if len(items) > 1 and any(abs(n - fmean(items)) < _ROUNDING for n in summaries):
                yield from labels


def _closing_labels(words: Sequence[str], rows: Sequence[int]) -> list[int]:
    """Alone, "Max" or "N" is as likely to be an item."""
    labels = list(takewhile(lambda i: _LABEL.fullmatch(words[i]), reversed(rows[1:])))
    return labels if any(re.fullmatch(_CLEAR_LABEL, words[i].lower()) for i in labels) else []


def _numbers(cells: Sequence[str]) -> list[float]:
    return [number for cell in cells if (number := value(cell, ".,")) is not None]
