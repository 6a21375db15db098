"""The synsets that might be a noun's hypernym, each with the reasons to think so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from toolkit.models.vectors import Matrix
from toolkit.supersense import patterns
from toolkit.supersense.evidence import Evidence, Query

N_NEIGHBOURS = 30
_N_SOURCES = 7
N_FEATURES = 3 * _N_SOURCES + 5
_QUERIES_AT_ONCE = 256
_SHARPNESS = 20

Weighted = Iterable[tuple[int, float]]


class Neighbours(NamedTuple):
    places: NDArray[np.int64]
    weights: Matrix  # each row sums to 1


class Candidates(NamedTuple):
    synsets: NDArray[np.int64]  # places in `Nouns.synsets`
    features: Matrix


def nearest(queries: Matrix, index: Matrix) -> Neighbours:
    k, places, cosines = min(N_NEIGHBOURS, len(index)), [], []
    for start in range(0, len(queries), _QUERIES_AT_ONCE):
        block = queries[start : start + _QUERIES_AT_ONCE] @ index.T
        places.append(np.argpartition(block, -k, axis=1)[:, -k:].copy())
        cosines.append(np.take_along_axis(block, places[-1], axis=1))
    weights = np.exp(_SHARPNESS * (np.concatenate(cosines) - 1))
    return Neighbours(np.concatenate(places), weights / weights.sum(axis=1, keepdims=True))


class Proposer:
    def __init__(self, evidence: Evidence, glosses: Matrix) -> None:
        self._evidence, self._nouns, self._glosses = evidence, evidence.nouns, glosses
        synsets = self._nouns.synsets
        self.places = {synset.synset_id: place for place, synset in enumerate(synsets)}
        self._parents = [[self.places[h] for h in s.hypernyms if h in self.places] for s in synsets]
        n_children = Counter(parent for parents in self._parents for parent in parents)
        self._fertility = np.log1p([n_children[place] for place in range(len(synsets))])
        self._labels = np.array([synset.label for synset in synsets])

    def propose(
        self,
        query: Query,
        vector: Matrix,
        supersenses: Matrix,
        like_glosses: Weighted,
        like_names: Iterable[tuple[str, float]],
    ) -> Candidates:
        """Each source points at synsets: perhaps the hypernym, perhaps a sister or a niece."""
        evidence, word = self._evidence, query.noun.lower()
        genus = patterns.genus(self._nouns, query.definition or "")
        sources = [
            like_glosses,
            self._senses(like_names),
            self._evenly([evidence.head(word)]),
            self._evenly(evidence.siblings(word)),
            self._evenly([genus]),
            self._evenly(evidence.genera(query)),
            self._evenly(evidence.classes(query)),
        ]
        support: dict[int, list[float]] = defaultdict(lambda: [0.0] * (3 * _N_SOURCES))
        for source, pointed in enumerate(sources):
            for place, weight in pointed:
                support[place][3 * source] += weight
                for parent in self._parents[place]:
                    support[parent][3 * source + 1] += weight
                    for grandparent in self._parents[parent]:
                        support[grandparent][3 * source + 2] += weight
        own = {self.places[synset.synset_id] for synset in self._nouns.senses.get(word, ())}
        places = np.array(sorted(support.keys() - own), np.int64)
        shares = np.array([support[place] for place in places]).reshape(-1, 3 * _N_SOURCES)
        columns = [
            np.log(supersenses[self._labels[places]] + 1e-3) / 3,
            self._fertility[places] / 2,
            3 * self._glosses[places] @ vector,
            np.full(len(places), bool(query.definition)),
            np.full(len(places), " " in word),
        ]
        return Candidates(places, np.column_stack([2 * np.sqrt(shares), *columns]).astype("f"))

    def _evenly(self, lemmas: Sequence[str | None]) -> Weighted:
        return self._senses((lemma, 1 / len(lemmas)) for lemma in lemmas if lemma)

    def _senses(self, lemmas: Iterable[tuple[str, float]]) -> Weighted:
        for lemma, weight in lemmas:
            synsets = self._nouns.senses.get(lemma.lower(), ())
            yield from ((self.places[s.synset_id], weight / len(synsets)) for s in synsets)
