"""The seven groups of features of Ciaramita and Johnson (2003, section 4.2)."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from toolkit.supersense.parses import Parse

_AFFIX_LENGTHS = range(1, 6)
_NGRAMS = [(-1,), (1,), (-1, 1), (-2, -1), (1, 2), (-3, -2, -1), (-2, -1, 1), (-1, 1, 2), (1, 2, 3)]
_SIDE_BY_SIDE = {"conj", "appos"}


class Instance(NamedTuple):
    """A noun or phrase in a parsed sentence: tokens `first` to `last`."""

    noun: str
    parse: Parse
    first: int
    last: int

    @classmethod
    def at(cls, noun: str, parse: Parse, start: int, end: int) -> "Instance":
        first = max(0, bisect_right(parse.starts, start) - 1)
        return cls(noun, parse, first, max(first, bisect_left(parse.starts, end) - 1))

    def covers(self, token: int) -> bool:
        return self.first <= token <= self.last

    @property
    def head(self) -> int:
        heads, backwards = self.parse.heads, range(self.last, self.first - 1, -1)
        return next((i for i in backwards if heads[i] == i or not self.covers(heads[i])), self.last)

    def neighbour(self, column: list[str], offset: int) -> str:
        place = (self.first if offset < 0 else self.last) + offset
        return column[place] if 0 <= place < len(column) else "#"


def features(instance: Instance) -> list[str]:
    lemmas = instance.parse.lemmas
    return [
        *parts_of_speech(instance),
        *context_words(lemmas[: instance.first] + lemmas[instance.last + 1 :]),
        *ngrams(instance),
        *governed(instance),
        *governing(instance),
        *coordinates(instance),
        *spelling(instance.noun),
    ]


def reduced_features(lemmas: Iterable[str], synonyms: Iterable[str]) -> list[str]:
    """For a gloss in which the noun cannot be found: groups 2 and 7 only."""
    return [*context_words(lemmas), *(feature for noun in synonyms for feature in spelling(noun))]


def parts_of_speech(instance: Instance) -> list[str]:
    tags = instance.parse.tags
    around = (f"P{offset:+}={instance.neighbour(tags, offset)}" for offset in (-2, -1, 1, 2))
    return [f"P0={tags[instance.head]}", *around]


def context_words(lemmas: Iterable[str]) -> list[str]:
    return [f"C={lemma}" for lemma in lemmas if lemma[:1].isalnum()]


def ngrams(instance: Instance) -> Iterator[str]:
    near = {offset: instance.neighbour(instance.parse.lemmas, offset) for offset in range(-3, 4)}
    for offsets in _NGRAMS:
        yield f"C{offsets[0]:+},{offsets[-1]:+}={'_'.join([near[offset] for offset in offsets])}"


def governed(instance: Instance) -> Iterator[str]:
    """What depends on the noun: its determiner, its modifiers, its prepositions."""
    parse = instance.parse
    for token in _dependents(instance):
        if parse.relations[token] not in (*_SIDE_BY_SIDE, "punct"):
            yield f"G:{parse.relations[token]}={parse.lemmas[token]}"


def governing(instance: Instance) -> Iterator[str]:
    """What the noun depends on, and how. A preposition is seen through to its own head."""
    parse, head = instance.parse, instance.head
    relation, governor = parse.relations[head], parse.heads[head]
    yield f"S={relation}"
    if governor != head and relation not in _SIDE_BY_SIDE:
        yield f"S:{relation}={parse.lemmas[governor]}"
    if relation == "pobj":
        yield f"S:{parse.lemmas[governor]}={parse.lemmas[parse.heads[governor]]}"


def coordinates(instance: Instance) -> list[str]:
    parse, head = instance.parse, instance.head
    others = [i for i in _dependents(instance) if parse.relations[i] in _SIDE_BY_SIDE]
    if parse.relations[head] in _SIDE_BY_SIDE:
        others.append(parse.heads[head])
    return [f"CO={parse.lemmas[token]}" for token in others]


def spelling(noun: str) -> list[str]:
    """Prefixes, suffixes, the parts of a compound, and the pattern of capitals and digits."""
    word = noun.lower()
    lengths = [n for n in _AFFIX_LENGTHS if n < len(word)]
    parts = re.split("[ -]", word)
    return [
        *(f"MP={word[:n]}" for n in lengths),
        *(f"MS={word[-n:]}" for n in lengths),
        *([*(f"MC={part}" for part in parts), f"MH={parts[-1]}"] if len(parts) > 1 else ()),
        f"MX={shape(noun)}",
    ]


def shape(noun: str) -> str:
    """As "Aa Aa" for "New York", and "A-0" for "COVID-19"."""
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in noun
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))


def _dependents(instance: Instance) -> list[int]:
    first, last, heads = instance.first, instance.last, instance.parse.heads
    return [i for i, head in enumerate(heads) if first <= head <= last and not first <= i <= last]
