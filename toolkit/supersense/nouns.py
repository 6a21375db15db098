"""The nouns of a stored wordnet, active or not, and what is left once some are withheld."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from toolkit import resources
from toolkit.corpus.sentences import text_hashes
from toolkit.errors import ToolkitError
from toolkit.lexicon import morphology
from toolkit.store.database import Database
from toolkit.store.runs import Run, digest

# The lexicographer files for nouns, in WordNet's order.
SUPERSENSES = (
    *("Tops", "act", "animal", "artifact", "attribute", "body", "cognition", "communication"),
    *("event", "feeling", "food", "group", "location", "motive", "object", "person", "phenomenon"),
    *("plant", "possession", "process", "quantity", "relation", "shape", "state", "substance"),
    "time",
)
LABELS = tuple(f"noun.{name}" for name in SUPERSENSES)
_TOPS = SUPERSENSES.index("Tops")
_STRAY_SHARE = 0.1  # Of the hyponyms of animal.n.01, 2 in 47 are noun.person.


class Synset(NamedTuple):
    synset_id: str
    name: str
    label: int  # a place in LABELS
    lemmas: list[str]
    definition: str
    examples: list[str]
    hypernyms: list[str]


@dataclass
class Nouns:
    synsets: list[Synset]
    singulars: dict[str, list[str]]  # of the irregular plurals
    other_words: dict[str, list[str]]  # the lexicographer files of verbs, adjectives and adverbs
    withheld: frozenset[str] = frozenset()

    @classmethod
    def load(cls, db: Database, wordnet: Run) -> "Nouns":
        check_language(wordnet)
        names = ("synsets", "senses", "hypernyms", "irregular_forms")
        stored = {name: db.stored(name, wordnet) for name in names}

        def rows(query: str) -> list[Any]:
            text = resources.sql(f"supersense/{query}").format(**stored)
            return db.sql(text, labels=list(LABELS)).fetchall()

        if not (synsets := list(map(Synset._make, rows("noun_synsets")))):
            raise ToolkitError(
                f"The wordnet {wordnet.name} gives its nouns no supersenses (such as noun.animal). "
                "Choose another with `tk use wordnet`, or add one with `tk ingest wordnet`."
            )
        return cls(synsets, dict(rows("irregular_plurals")), dict(rows("other_words")))

    @cached_property
    def senses(self) -> dict[str, list[Synset]]:
        """Each lemma in lower case, with its synsets."""
        found = defaultdict(list)
        for synset in self.synsets:
            for lemma in dict.fromkeys(map(str.lower, synset.lemmas)):
                found[lemma].append(synset)
        return dict(found)

    @cached_property
    def unambiguous(self) -> dict[str, int]:
        """The nouns that have one supersense, as the wordnet spells them, with that supersense."""
        return {
            max(lemma for s in synsets for lemma in s.lemmas if lemma.lower() == key): label
            for key, synsets in self.senses.items()
            if key not in self.withheld
            for label in [synsets[0].label]
            if all(synset.label == label for synset in synsets)
        }

    @cached_property
    def _filed_below(self) -> dict[str, Counter[str]]:
        """For each synset, the supersenses of its hyponyms outside noun.Tops."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for synset in self.synsets:
            for parent in synset.hypernyms if synset.label != _TOPS else ():
                found[parent][LABELS[synset.label]] += 1
        return found

    def agrees(self, hypernym: Synset, supersense: str) -> bool:
        """person.n.01 is filed under noun.Tops, so such a synset goes by its hyponyms."""
        if hypernym.label != _TOPS or supersense == LABELS[_TOPS]:
            return LABELS[hypernym.label] == supersense
        below = self._filed_below[hypernym.synset_id]
        return below[supersense] > _STRAY_SHARE * below.total()

    def supersense_below(self, hypernym: Synset) -> str:
        """The supersense for a new hyponym of this synset."""
        below = self._filed_below[hypernym.synset_id] if hypernym.label == _TOPS else None
        return below.most_common(1)[0][0] if below else LABELS[hypernym.label]

    def bases(self, word: str) -> list[str]:
        """The word in lower case, then whatever it may be the plural of."""
        word = word.lower()
        before, head, after = morphology.split_head(word)
        irregular = (before + base + after for base in self.singulars.get(head, ()))
        return [word, *self.singulars.get(word, ()), *irregular, *morphology.singular_guesses(word)]

    def lemma_of(self, word: str) -> str | None:
        return next((base for base in self.bases(word) if base in self.senses), None)

    def without(self, words: Iterable[str]) -> "Nouns":
        """Leave out every synset that has one of the words, in any case, spacing or number.

        The other lemmas of such a synset may look unambiguous afterwards, so they are withheld too.
        """
        given = {word.lower() for word in words}
        banned = {solid(base) for word in given for base in self.bases(word)}
        hit = (key for key in self.senses if not banned.isdisjoint(map(solid, self.bases(key))))
        gone = {synset.synset_id: synset for key in hit for synset in self.senses[key]}
        withheld = {lemma.lower() for synset in gone.values() for lemma in synset.lemmas}
        kept = [synset for synset in self.synsets if synset.synset_id not in gone]
        return Nouns(kept, self.singulars, self.other_words, self.withheld | withheld | given)


def solid(word: str) -> str:
    """What "mind set", "mind-set" and "mindset" share."""
    return word.replace(" ", "").replace("-", "")


def respellings(stem: str) -> tuple[str, ...]:
    """What a stem may be without its suffix: bak(er) is "bake", runn(er) "run", dri(er) "dry"."""
    return stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y"


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", text)


def is_lower_case_word(word: str) -> bool:
    return word.islower() and " " not in word


def shuffled(words: Iterable[str], *seed: object) -> list[str]:
    """In an order that depends on the seed and on each word alone."""
    listed = sorted(words)
    salt = digest(seed)
    return [listed[i] for i in text_hashes(f"{salt}:{word}" for word in listed).argsort()]


def check_language(source: Run) -> None:
    if (language := source.details["language"]) != "en":
        raise ToolkitError(
            f'Supersense tagging is for English, and the {source.stage} "{source.name}" is in '
            f"the language {language}. Switch with `tk use {source.stage} NAME`."
        )
