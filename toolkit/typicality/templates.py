"""The sentences that probes show a model."""

from functools import cache
from typing import NamedTuple

from toolkit import resources
from toolkit.lexicon import morphology
from toolkit.norms.lookups import Item, to_table
from toolkit.typicality.task import Task


class Statement(NamedTuple):
    preamble: str  # "A robin is a"
    stimulus: str  # "bird."

    @property
    def text(self) -> str:
        return f"{self.preamble} {self.stimulus}"


def fill(template: str, category: str, word: str) -> str:
    return template.format(x=word, y=category, a_x=_with_article(word), a_y=_with_article(category))


def statements(task: Task) -> list[Statement | None]:
    """For each item "A robin is a bird.", or the dataset's own sentence in any language."""

    @cache  # It loads the taxonomy, which only grammatical sentences need.
    def supersenses() -> dict[int, str]:
        query = resources.sql("stages/best_senses")
        return dict(task.store.db.sql(query, {"pairs": to_table(task.items)}).fetchall())

    def statement(item: Item) -> Statement | None:
        if item.preamble and item.stimulus:
            return Statement(item.preamble, item.stimulus)
        if task.language != "en":
            return None
        if task.is_literal:
            return _literal(item)
        return _grammatical(item, supersenses().get(item.position))

    return list(map(statement, task.items))


def _literal(item: Item) -> Statement:
    """The paper's "A(n) X is a(n) Y.", even for "A pliers is a furniture."."""
    first, second = map(morphology.indefinite_article, (item.word, item.category_word))
    return Statement(f"{first.title()} {item.word} is {second}", f"{item.category_word}.")


def _grammatical(item: Item, supersense: str | None) -> Statement:
    word, category = item.word, item.category_word
    is_abstract = supersense in resources.data("prompts")["mass"]["supersenses"]
    is_name = supersense in ("noun.location", "noun.person", "noun.time") and word[0].isupper()
    is_bare = is_abstract or is_name or _is_mass(word) or (not supersense and word.endswith("ing"))
    is_plural = morphology.looks_plural(word) and not is_bare
    subject = word if is_bare or is_plural else _with_article(word)
    preamble = f"{subject[0].upper()}{subject[1:]} {'are' if is_plural else 'is'}"
    if _is_mass(category) or morphology.looks_plural(category):
        return Statement(preamble, f"{category}.")
    if is_plural:
        return Statement(preamble, f"{morphology.regular_plural(category)}.")
    return Statement(f"{preamble} {morphology.indefinite_article(category)}", f"{category}.")


def _with_article(phrase: str) -> str:
    return f"{morphology.indefinite_article(phrase)} {phrase}"


def _is_mass(phrase: str) -> bool:
    return morphology.split_head(phrase)[1] in _mass_nouns()


@cache
def _mass_nouns() -> frozenset[str]:
    return frozenset(resources.data("prompts")["mass"]["nouns"].split())
