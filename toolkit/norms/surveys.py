"""Survey exports: a row for each rater, and a column for each exemplar."""

import re
from collections.abc import Collection
from itertools import takewhile

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.column import Column
from toolkit.files.table import Table, listed
from toolkit.norms.choices import Choices
from toolkit.norms.columns import named_ratings
from toolkit.norms.names import ABOUT_RATERS, RATER
from toolkit.norms.ratings import holds_numbers

# Qualtrics heads a column "question - robin", and Google Forms "question [robin]".
_QUESTION = re.compile(r"(?P<question>.*) (?:- |\[)(?P<exemplar>[^\[\]]+?)\]?")
_TIMING = re.compile(r"(first|last) click|page submit|click count", re.IGNORECASE)
_ARTICLE = re.compile(r"^(an?|the) ", re.IGNORECASE)


def from_exemplar_columns(table: Table, choices: Choices) -> Table:
    table.check_row_lengths()
    columns = _exemplar_columns(table, choices.rating_column)
    console.say(f"{table.body} has a column for each exemplar: {listed(columns, 5)}.")
    asked = {column: _question_and_exemplar(table, column) for column in columns}
    categories = _categories({question for question, _ in asked.values()})
    if categories and choices.category:
        raise table.error("asks several questions, but --category is for one", "--rating-column")
    raters = _raters(table)
    rows = [
        (index, [categories.get(question, ""), exemplar, raters[index], rating])
        for column, (question, exemplar) in asked.items()
        for index, rating in enumerate(column.cells)
    ]
    header = ["category" if categories else "", "exemplar", "rater", "rating"]
    return table.rebuilt(header, rows)


def _exemplar_columns(table: Table, wanted: str | None) -> list[Column]:
    if wanted:
        return named_ratings(table, table.columns, wanted)
    numeric = [c for c in table.columns if holds_numbers(c) and not _TIMING.search(c.name)]
    if questions := [column for column in numeric if _QUESTION.fullmatch(column.heading)]:
        return questions
    columns = [c for c in numeric if not c.is_row_number and c.key not in RATER]
    # With bare names, only the user can tell the exemplar "age" from the rater's age.
    if not columns or any(column.key in ABOUT_RATERS for column in columns):
        raise table.error("does not show which of its columns are exemplars", "--rating-column")
    return columns


def _question_and_exemplar(table: Table, column: Column) -> tuple[str, str]:
    if not column.key:
        raise ToolkitError(f"{table.body} has no heading over {column}. Write its exemplar.")
    match = _QUESTION.fullmatch(column.heading)
    return (match["question"], match["exemplar"]) if match else ("", column.heading)


def _categories(questions: Collection[str]) -> dict[str, str]:
    """The words in which the questions differ: "How typical a bird?", "How typical a fruit?"."""
    if len(questions) < 2:
        return {}
    words = [re.findall(r"\w[\w'’-]*", question) for question in questions]
    before, after = _n_shared(words), _n_shared([w[::-1] for w in words])
    names = (" ".join(w[before : len(w) - after]) for w in words)
    return {q: _ARTICLE.sub("", name) or q for q, name in zip(questions, names, strict=True)}


def _n_shared(sentences: list[list[str]]) -> int:
    places = zip(*sentences, strict=False)
    return len(list(takewhile(lambda words: len(set(words)) == 1, places)))


def _raters(table: Table) -> list[str]:
    named = (c.cells for c in table.columns if c.key in RATER and all(c.cells))
    return next(named, [f"row {number}" for number in table.body.row_numbers])
