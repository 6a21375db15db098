"""The perceptron's training data: nouns in parsed sentences, and the wordnet's glosses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from toolkit import console
from toolkit.corpus.drawing import MAX_WORDS, MIN_WORDS
from toolkit.corpus.subsample import subsample
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense.contexts import Context
from toolkit.supersense.features import Instance, features, reduced_features
from toolkit.supersense.nouns import Nouns, Synset, words_of
from toolkit.supersense.parses import Parse, parses_of
from toolkit.supersense.perceptron import Integers, Rows

_LONGEST_PHRASE = 5


class Labelled(NamedTuple):
    nouns: list[str]
    label: int
    source: str  # "corpus", "definition" or "example"
    features: list[str]


@dataclass
class TrainingData:
    rows: Rows
    labels: Integers
    sources: Counter[str]  # the corpus's instances come first
    vocabulary: dict[str, int]

    @classmethod
    def of(cls, instances: Iterable[Labelled]) -> "TrainingData":
        vocabulary: dict[str, int] = defaultdict(count().__next__)
        labels, sources = [], Counter[str]()

        def rows() -> Iterator[list[str]]:
            for instance in instances:
                labels.append(instance.label)
                sources[instance.source] += 1
                yield instance.features

        matrix = Rows.of(rows(), vocabulary.__getitem__)
        return cls(matrix, np.array(labels, np.int64), sources, vocabulary)

    def sample(self, share: float, with_glosses: bool, random: np.random.Generator) -> Integers:
        """A random share of the corpus's instances, and perhaps all those of the glosses."""
        n = self.sources["corpus"]
        glosses = np.arange(n, len(self.labels) if with_glosses else n)
        return np.concatenate([random.permutation(n)[: round(share * n)], glosses])


def training_instances(
    store: Store, corpus: Run | None, nouns: Nouns, parser: str, max_words: int
) -> Iterator[Labelled]:
    sentences = parses_of(store, parser, _sentences(store, corpus, max_words) if corpus else [])
    examples = [example for synset in nouns.synsets for example in synset.examples if example]
    parsed = dict(zip(examples, parses_of(store, parser, examples), strict=True))
    bases = base_forms([*sentences, *parsed.values()])
    spelt = {noun.lower(): noun for noun in nouns.unambiguous}
    with console.progress("Extracting features", len(sentences) + len(nouns.synsets)) as advance:
        for parse in sentences:
            yield from _corpus_instances(parse, nouns, spelt)
            advance(1)
        for synset in nouns.synsets:
            yield from _gloss_instances(synset, parsed, bases)
            advance(1)


def token_features(
    store: Store, parser: str, nouns: Sequence[str], contexts: Sequence[Sequence[Context]]
) -> tuple[list[list[str]], Integers]:
    """The features of each context of each noun, and the place of the noun that it belongs to."""
    tokens = [(index, context) for index, found in enumerate(contexts) for context in found]
    parses = parses_of(store, parser, [context.text for _, context in tokens])
    rows = [
        features(Instance.at(nouns[index], parse, context.start, context.end))
        for (index, context), parse in zip(tokens, parses, strict=True)
    ]
    return rows, np.array([index for index, _ in tokens], np.int64)


def base_forms(parses: Iterable[Parse]) -> dict[str, str]:
    """Each word's usual lemma. Definitions need no more than this, so they are not parsed."""
    pairs = Counter(pair for p in parses for pair in zip(p.forms, p.lemmas, strict=True))
    return {form.lower(): lemma for (form, lemma), _ in reversed(pairs.most_common())}


def _sentences(store: Store, corpus: Run, max_words: int) -> list[str]:
    parts = subsample(store, corpus, max_words, seed=0)
    texts = {text for part in parts for text in part.filter(part["intact"])["text"].to_pylist()}
    return sorted(text for text in texts if MIN_WORDS <= text.count(" ") + 1 <= MAX_WORDS)


def _noun_phrases(parse: Parse, last: int) -> Iterator[tuple[int, str]]:
    """The phrases that end in this token, longest first: as written, then with its base form."""
    if parse.tags[last].startswith("NN"):
        for first in range(max(0, last + 1 - _LONGEST_PHRASE), last + 1):
            before = parse.text[parse.starts[first] : parse.starts[last]].lower()
            yield first, before + parse.forms[last].lower()
            yield first, before + parse.lemmas[last]


def _corpus_instances(parse: Parse, nouns: Nouns, spelt: Mapping[str, str]) -> Iterator[Labelled]:
    last = len(parse.forms) - 1
    while last >= 0:
        phrases = _noun_phrases(parse, last)
        known = ((i, key) for i, key in phrases if key in nouns.senses or key in nouns.withheld)
        first, key = next(known, (last, ""))
        noun = spelt.get(key)
        # In the middle of a sentence, "Robin" is no robin.
        if noun and (first == 0 or noun[0].isupper() == parse.forms[first][0].isupper()):
            found = features(Instance(noun, parse, first, last))
            yield Labelled([noun], nouns.unambiguous[noun], "corpus", found)
        last = first - 1


def _gloss_instances(
    synset: Synset, parsed: Mapping[str, Parse], bases: Mapping[str, str]
) -> Iterator[Labelled]:
    if synset.definition:
        lemmas = (bases.get(word, word) for word in words_of(synset.definition.lower()))
        found = reduced_features(lemmas, synset.lemmas)
        yield Labelled(synset.lemmas, synset.label, "definition", found)
    if examples := [parsed[example] for example in synset.examples if example]:
        yield Labelled(synset.lemmas, synset.label, "example", _example_features(synset, examples))


def _example_features(synset: Synset, examples: list[Parse]) -> list[str]:
    """All the features, if one of the examples has the noun itself."""
    spelt = {lemma.lower(): lemma for lemma in synset.lemmas}
    for parse in examples:
        for last in range(len(parse.forms)):
            for first, key in _noun_phrases(parse, last):
                if key in spelt:
                    return features(Instance(spelt[key], parse, first, last))
    return reduced_features((lemma for parse in examples for lemma in parse.lemmas), synset.lemmas)
