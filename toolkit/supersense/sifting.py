"""Telling new nouns from names, plurals, misspellings, markup and other parts of speech."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from toolkit.lexicon import morphology
from toolkit.lexicon.lookup import english_variants
from toolkit.supersense.nouns import Nouns, respellings, solid

NOUN, NAME = "noun", "name"
_NO_NOUN, _VARIANT = "not a noun", "variant spelling"

_WORD = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*")
_FUNCTION_WORDS = {
    *("the", "of", "and", "to", "is", "was", "were", "been", "had", "for", "that", "which", "this"),
    *("by", "with", "on", "from", "into", "his", "her", "its", "their", "they", "not", "but"),
}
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
    n_alone: int  # of those, with no capitalised word next to it
    n_markup: int
    n_determined: int
    n_bounded: int


class Sieve:
    def __init__(self, nouns: Nouns, counts: Mapping[str, int]) -> None:
        self.nouns, self._counts = nouns, counts
        self._solid = set(map(solid, nouns.senses))

    def evident_kind(self, word: str) -> str | None:
        """What can be told with no look at the corpus. These words make up most of its text."""
        if any(map(str.isdigit, word)):
            return "number"
        if word in _FUNCTION_WORDS or "'" in word:
            return _NO_NOUN
        if len(word) < 2 or not _WORD.fullmatch(word):
            return "markup"
        if not all("LATIN" in unicodedata.name(c, "") for c in solid(word)):
            return "another script"
        return "plural" if self.nouns.lemma_of(word) else None

    def kind(self, usage: Usage) -> str:
        word = usage.word
        if usage.n_markup > usage.total / 3:
            return "markup"
        if usage.n_capitalised > usage.n_lower:
            return self._kind_of_name(usage)
        if self._is_variant(word, *english_variants(word)):
            return _VARIANT
        if not self._is_used_as_noun(usage):
            return _NO_NOUN
        return "misspelling" if self._is_misspelt(usage) else NOUN

    def sort(self, usages: Sequence[Usage], words: Iterable[str]) -> list[dict[str, Any]]:
        """Rows of `unknown_nouns`, for the words of evident kind and for the others' usages."""
        rows = {word: _row(word, self._counts.get(word), self.evident_kind(word)) for word in words}
        nouns: dict[str, dict[str, Any]] = {}
        # A noun is listed once: in the singular, and in the commonest of its spacings.
        for usage in sorted(usages, key=lambda u: (morphology.looks_plural(u.word), -u.n_lower)):
            kind, singular = self.kind(usage), self._singular(usage.word)
            word = usage.capitalised if kind == NAME else usage.word
            row = rows[usage.word] = _row(word, usage.total, kind, usage.n_articles)
            if kind in (NOUN, _NO_NOUN) and (twin := nouns.get(solid(singular))):
                twin["count"] += usage.n_lower
                row["kind"] = _VARIANT if singular == usage.word else "plural"
            elif kind == NOUN:
                # "tuples" shows "tuple" to be a noun, but "energetics" not "energetic".
                is_own = singular == usage.word or self._is_other_word(singular)
                lemma, more = (usage.word, 0) if is_own else (singular, self._counts[singular])
                row["kind"] = "plural"
                entry = _row(lemma, usage.n_lower + more, NOUN, usage.n_articles)
                rows[lemma] = nouns[solid(lemma)] = entry
        return list(rows.values())

    def _singular(self, word: str) -> str:
        """The word itself, unless the corpus has its singular."""
        bases = self.nouns.bases(word)[1:] if morphology.looks_plural(word) else []
        regular = (
            b for b in bases if word in (morphology.regular_plural(b), f"{b}es" * b.endswith("o"))
        )
        found = (base for base in regular if base in self._counts)
        return next(found, word)

    def _kind_of_name(self, usage: Usage) -> str:
        if self._is_variant(usage.word, english_variants(usage.word)[0]):
            return _VARIANT
        if self._is_other_word(usage.word):
            return _NO_NOUN
        return NAME if usage.n_alone >= usage.n_capitalised / 2 else "part of a name"

    def _is_variant(self, *spellings: str) -> bool:
        return any(solid(base) in self._solid for s in spellings for base in self.nouns.bases(s))

    def _is_used_as_noun(self, usage: Usage) -> bool:
        """As in "the … of". A known verb or adjective needs to stand so far more often."""
        if f"a {usage.word}" in self.nouns.other_words:  # "a cappella"
            return False
        last = usage.word.rpartition("-")[2]  # "the second-largest of"
        if (
            last.endswith("est")
            and last not in self.nouns.other_words
            and self._is_other_word(last)
        ):
            return False
        if self._is_other_word(usage.word):
            return usage.n_determined >= max(3, 0.2 * usage.n_lower)
        # Many nouns mostly modify another, as in "superhero film", so the bars are low.
        n_plural = self._counts.get(morphology.regular_plural(usage.word), 0)
        return usage.n_determined >= max(1, 0.03 * usage.n_lower) and (
            usage.n_bounded >= max(2, 0.06 * usage.n_lower)
            or n_plural >= max(2, usage.n_lower / 10)
        )

    def _is_other_word(self, word: str) -> bool:
        stems = (word.removesuffix(ending) for ending in _INFLECTIONS if word.endswith(ending))
        bases = (base for stem in stems for base in respellings(stem))
        return any(base in self.nouns.other_words for base in (word, *bases))

    def _is_misspelt(self, usage: Usage) -> bool:
        """One slip away from a far commoner noun, with no plural, and seldom repeated."""
        if usage.n_articles < 0.75 * usage.total or self._is_other_word(usage.word):
            return False
        if len(usage.word) < 6 or self._counts.get(morphology.regular_plural(usage.word), 0) > 2:
            return False
        nearby = (
            self._counts.get(word, 0) for word in _slips(usage.word) if word in self.nouns.senses
        )
        return usage.total < _MISSPELT_BELOW * max(nearby, default=0)


def _row(word: Any, count: Any, kind: Any, n_articles: int | None = None) -> dict[str, Any]:
    return {"word": word, "count": count, "n_articles": n_articles, "kind": kind}


def _slips(word: str) -> Iterator[str]:
    """With a letter dropped, added or changed, or two swapped. People get the first one right."""
    for place in range(1, len(word) + 1):
        before, after = word[:place], word[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in string.ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]
