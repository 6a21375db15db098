"""Telling new nouns from names, plurals, misspellings, markup and other parts of speech."""

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from toolkit.lexicon import morphology
from toolkit.lexicon.lookup import english_variants
from toolkit.supersense.nouns import Nouns, solid

NOUN, NAME = "noun", "name"

_WORD = re.compile(r"[^\W\d_]{2,}(?:[ -][^\W\d_]+)*")
_INFLECTIONS = ("s", "es", "ed", "ing", "er", "est")
_MISSPELT_BELOW = 0.02  # of the count of the right spelling


class Usage(NamedTuple):
    """How the corpus uses a word. See `sql/supersense/usage.sql`."""

    word: str
    capitalised: str | None  # its commonest spelling with capitals
    total: int
    n_articles: int
    n_lower: int
    n_capitalised: int  # inside a sentence
    n_markup: int
    n_determined: int
    n_bounded: int


class Sieve:
    def __init__(self, nouns: Nouns, counts: Mapping[str, int]) -> None:
        self.nouns, self._counts = nouns, counts
        self._solid = set(map(solid, nouns.senses))

    def sort(self, usages: Sequence[Usage]) -> list[dict[str, Any]]:
        """Rows of `unknown_nouns`. The plural of a new noun is counted with its singular."""
        rows = {usage.word: self._row(usage) for usage in usages}
        for word, row in rows.items():
            singulars = (rows[base] for base in self.nouns.bases(word)[1:] if base in rows)
            singular = next((other for other in singulars if other["kind"] == NOUN), None)
            if singular and row["kind"] in (NOUN, "not a noun"):
                singular["count"] += row["count"]
                row["kind"] = "plural"
        return list(rows.values())

    def _row(self, usage: Usage) -> dict[str, Any]:
        kind = self.kind(usage)
        word = usage.capitalised if kind == NAME else usage.word
        count = usage.n_lower if kind == NOUN else usage.total
        return {"word": word, "count": count, "n_articles": usage.n_articles, "kind": kind}

    def kind(self, usage: Usage) -> str:
        word = usage.word
        if not _WORD.fullmatch(word) or usage.n_markup > usage.total / 3:
            return "markup"
        if self.nouns.lemma_of(word):
            return "plural"
        if self._is_variant(word):
            return "variant spelling"
        if usage.n_capitalised > usage.n_lower:
            return "not a noun" if word in self.nouns.other_words else NAME
        if not self._is_used_as_noun(usage):
            return "not a noun"
        if self._is_misspelt(usage):
            return "misspelling"
        return NOUN

    def _is_variant(self, word: str) -> bool:
        spellings = [word, *english_variants(word)]
        return any(solid(base) in self._solid for s in spellings for base in self.nouns.bases(s))

    def _is_used_as_noun(self, usage: Usage) -> bool:
        """As in "the … of". A known verb or adjective needs to stand so far more often."""
        if self._is_other_word(usage.word):
            return usage.n_determined >= max(3, 0.2 * usage.n_lower)
        return usage.n_determined >= max(1, 0.04 * usage.n_lower) and (
            usage.n_bounded >= max(2, 0.15 * usage.n_lower)
        )

    def _is_other_word(self, word: str) -> bool:
        stems = (word.removesuffix(ending) for ending in _INFLECTIONS if word.endswith(ending))
        bases = (base for stem in stems for base in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y"))
        return any(base in self.nouns.other_words for base in (word, *bases))

    def _is_misspelt(self, usage: Usage) -> bool:
        """One slip away from a far commoner word, and with no plural of its own."""
        if len(usage.word) < 5 or self._counts.get(morphology.regular_plural(usage.word), 0) > 2:
            return False
        nearby = (self._counts.get(other, 0) for other in _slips(usage.word))
        return usage.total < _MISSPELT_BELOW * max(nearby)


def _slips(word: str) -> Iterator[str]:
    """With a letter dropped, added or changed, or two swapped. People get the first one right."""
    for place in range(1, len(word) + 1):
        before, after = word[:place], word[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in string.ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]
