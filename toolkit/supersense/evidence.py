"""What the wordnet says about a noun that it lacks: through its head, relatives and company.

A noun's own entry is never consulted, so a training noun looks as an unknown one does.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple, TypeVar

import numpy as np

from toolkit.lexicon import morphology
from toolkit.models.vectors import Matrix
from toolkit.supersense import features, patterns
from toolkit.supersense.contexts import Context
from toolkit.supersense.nouns import LABELS, Nouns, Synset, respellings, solid, words_of

T = TypeVar("T")

N_CLUES = 9
_MOST_CONSULTED = 40
_DERIVING = ("", "ing", "er", "or", "ion", "ation", "ment", "ness", "ity", "ance", "ence", "al")
_LISTED_AFTER = re.compile(r"(?:,|,? and|,? or) (?:an? |the )?([\w-]+)(?:[,.;)]| and | or )")
_LISTED_BEFORE = re.compile(r"([\w-]+)(?:,|,? and|,? or) (?:an? |the )?$")


class Query(NamedTuple):
    noun: str
    contexts: Sequence[Context] = ()
    predicates: Sequence[str] = ()  # what follows "is a" in the corpus
    definition: str | None = None  # the user's


class Evidence:
    def __init__(self, nouns: Nouns) -> None:
        self.nouns = nouns
        self._by_head: dict[str, list[str]] = defaultdict(list)
        for lemma in nouns.senses:
            if (head := _head_word(lemma)) != lemma:
                self._by_head[head].append(lemma)
        self._mentions: dict[str, list[Synset]] = defaultdict(list)
        for synset in nouns.synsets:
            for word in set(words_of(synset.definition.lower())):
                self._mentions[word].append(synset)
        self._forwards = sorted((solid(lemma), lemma) for lemma in nouns.senses)
        self._backwards = sorted((key[::-1], lemma) for key, lemma in self._forwards)
        self._label = {noun.lower(): label for noun, label in nouns.unambiguous.items()}

    def clues(self, query: Query) -> Matrix:
        """`N_CLUES` distributions over the supersenses, each the weaker the less it rests on."""
        word = query.noun.lower()
        own = {synset.synset_id for synset in self.nouns.senses.get(word, ())}
        mentions = _spread(self._mentions.get(word, []))
        rows = [
            self._of_lemmas([self.head(word)]),
            self._of_lemmas(self.siblings(word)),
            self._alike(self._forwards, solid(word), word),
            self._alike(self._backwards, solid(word)[::-1], word),
            _shares([synset.label for synset in mentions if synset.synset_id not in own]),
            self._of_lemmas(self.genera(query)),
            self._of_lemmas(self.classes(query)),
            self._of_lemmas(lemma for lemma in self._listed_with(query) if lemma != word),
            self._company(query),
        ]
        return np.concatenate(rows, dtype=np.float32)

    def spelling(self, noun: str) -> list[str]:
        """The perceptron's spelling features, and the verb or adjective behind the noun."""
        word, found = noun.lower(), features.spelling(noun)
        for suffix in (suffix for suffix in _DERIVING if word.endswith(suffix)):
            stem = word.removesuffix(suffix)
            for base in respellings(stem) if suffix else (stem,):
                files = self.nouns.other_words.get(base, ()) if len(base) > 2 else ()
                found += [f"{suffix}<{file}" for file in dict.fromkeys(files)]
        return found

    def head(self, word: str) -> str | None:
        """The longest known noun that a compound ends in, be it written open or solid."""
        before, head, after = morphology.split_head(word)
        parts = re.split("[ -]", before + head)
        tails = [" ".join(parts[start:]) for start in range(0 if after else 1, len(parts))]
        endings = (parts[-1][start:] for start in range(2, len(parts[-1]) - 2))
        known = (self.nouns.lemma_of(tail) for tail in (*tails, *endings))
        return next((lemma for lemma in known if lemma and lemma != word), None)

    def siblings(self, word: str) -> list[str]:
        """Known compounds with the same head."""
        return _spread(
            [lemma for lemma in self._by_head.get(_head_word(word), ()) if lemma != word]
        )

    def genera(self, query: Query) -> list[str]:
        found = (patterns.genus(self.nouns, predicate) for predicate in query.predicates)
        return [lemma for lemma in found if lemma and lemma != query.noun.lower()]

    def classes(self, query: Query) -> list[str]:
        found = (n for c in query.contexts for n in patterns.classes_named(self.nouns, c))
        return [lemma for lemma in found if lemma != query.noun.lower()]

    def _listed_with(self, query: Query) -> Iterator[str | None]:
        for text, start, end, _ in query.contexts:
            after = _LISTED_AFTER.match(text, end)
            before = _LISTED_BEFORE.search(text[max(0, start - 30) : start]) if after else None
            yield from (self.nouns.lemma_of(found[1]) for found in (before, after) if found)

    def _company(self, query: Query) -> Matrix:
        """The unambiguous nouns of its sentences."""
        rest = " ".join(f"{c.text[: c.start]} {c.text[c.end :]}" for c in query.contexts)
        words = set(rest.lower().replace(",", " ").split()) - {query.noun.lower()}
        return _shares([self._label[word] for word in words & self._label.keys()])

    def _of_lemmas(self, lemmas: Iterable[str | None]) -> Matrix:
        senses = [self.nouns.senses[lemma] for lemma in lemmas if lemma]
        labels = [synset.label for synsets in senses for synset in synsets]
        return _shares(labels, [1 / len(synsets) for synsets in senses for _ in synsets])

    def _alike(self, ordered: list[tuple[str, str]], key: str, word: str) -> Matrix:
        """The nouns that share most of its first letters (or last), weighed by how many."""
        place = bisect_left(ordered, (key, ""))
        near = [pair for pair in ordered[max(0, place - 3) : place + 4] if pair[1] != word]
        shared = [len(commonprefix([key, other])) for other, _ in near]  # noqa: RUF071
        most = max(shared, default=0)
        best = (lemma for (_, lemma), n in zip(near, shared, strict=True) if n == most)
        return self._of_lemmas(best) * 2 * (most / max(1, len(key))) ** 2


def _head_word(lemma: str) -> str:
    return morphology.split_head(lemma)[1].rpartition("-")[2]


def _spread(items: list[T]) -> list[T]:
    return items[:: 1 + len(items) // _MOST_CONSULTED]


def _shares(labels: list[int], weights: list[float] | None = None) -> Matrix:
    counts = np.bincount(np.array(labels, np.int64), weights, len(LABELS))
    return counts / (counts.sum() + 0.5)
