"""Which end of a rating scale is the typical one. A column's name never settles it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.norms.catalogue import Source
from toolkit.norms.entries import Entry

_N_SHOWN = 3


def settle(
    given: bool | None, source: Source | None, items: Sequence[Entry], files: str
) -> bool | None:
    """Whether lower is more typical. None for a list with no ratings."""
    if not any(item.ratings for item in items):
        return None
    if source is None:
        return _ask(items, files) if given is None else given
    if given not in (None, source.lower_is_typical):
        raise ToolkitError(
            f"{files} is {source.name}, in which {end_name(source.lower_is_typical)} ratings are "
            f"more typical. Leave out --{end_name(given)}-is-typical."
        )
    return source.lower_is_typical


def end_name(lower: bool | None) -> str:
    return "lower" if lower else "higher"


def extremes(rated: Sequence[tuple[str, str, float]]) -> tuple[str, str, str]:
    """The category with the most ratings, its lowest-rated exemplars, and its highest."""
    [(largest, n_items)] = Counter(category for category, _, _ in rated).most_common(1)
    ranked = sorted((rating, word) for category, word, rating in rated if category == largest)
    shown = [f"{word} ({rating:.4g})" for rating, word in ranked]
    n_shown = max(1, min(_N_SHOWN, n_items // 2))
    return largest, ", ".join(shown[:n_shown]), ", ".join(shown[::-1][:n_shown])


def _ask(items: Sequence[Entry], files: str) -> bool:
    rated = [(i.category, i.exemplar, fmean(i.ratings.values())) for i in items if i.ratings]
    category, lowest, highest = extremes(rated)
    evidence = f'In "{category}" the lowest are {lowest}, and the highest {highest}.'
    if not console.at_terminal():
        raise ToolkitError(
            f"{files} does not say which way its scale runs. {evidence}\n"
            "Add --lower-is-typical or --higher-is-typical."
        )
    import click

    question = console.printable(f"{evidence}\nWhich ratings are more typical?")
    return click.prompt(question, type=click.Choice(["lower", "higher"]), err=True) == "lower"
