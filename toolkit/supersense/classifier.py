"""The default classifier at work: from queries to supersenses and hypernyms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from toolkit import console
from toolkit.models.vectors import Matrix, unit
from toolkit.supersense.answers import Answer
from toolkit.supersense.candidates import N_FEATURES, Candidates, Neighbours, Proposer, nearest
from toolkit.supersense.encoders import Encoder
from toolkit.supersense.evidence import Evidence, Query
from toolkit.supersense.networks import Inputs, Networks, hashed
from toolkit.supersense.nouns import LABELS, Nouns, Synset, is_lower_case_word

_N_HYPERNYMS = 10
_FEW = 3  # contexts are enough for the encoder to place a name or a phrase
_QUERIES_AT_ONCE = 20_000


class Encoders(NamedTuple):
    name: Encoder
    context: Encoder
    gloss: Encoder

    def networks(self) -> Networks:
        name, context, gloss = (encoder.model.width for encoder in self)
        return Networks(name, context, gloss, N_FEATURES)


class Opinions(NamedTuple):
    """What each expert makes of some nouns, before their say is weighed."""

    experts: Tensor  # nouns × (network, neighbours, definition) × supersenses: log probabilities
    has_context: Tensor
    has_definition: Tensor
    like_names: Neighbours


@dataclass
class Classifier:
    nouns: Nouns
    names: list[str]  # the training nouns
    encoders: Encoders
    networks: Networks

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.nouns)

    @cached_property
    def name_vectors(self) -> Matrix:
        return self.encoders.name.texts(self.names)

    @cached_property
    def gloss_vectors(self) -> Matrix:
        return self.encoders.gloss.texts(list(map(_gloss, self.nouns.synsets)))

    @cached_property
    def proposer(self) -> Proposer:
        return Proposer(self.evidence, self.gloss_vectors)

    def answer(self, queries: Sequence[Query]) -> Iterator[Answer]:
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            batch = queries[start : start + _QUERIES_AT_ONCE]
            opinions = self.opinions(batch)
            shares = self.probabilities(opinions)
            proposed = self.candidates(batch, opinions)
            for query, row, candidates in zip(batch, shares, proposed, strict=True):
                best, second = np.argsort(-row)[:2]
                labels, hypernyms = (LABELS[best], LABELS[second]), self._best(candidates)
                yield Answer(query.noun, *labels, float(row[best]), len(query.contexts), hypernyms)

    def inputs(self, queries: Sequence[Query], n_embedded: Sequence[int] | None = None) -> Inputs:
        """`n_embedded` limits how many of each noun's contexts the encoder reads."""
        usual = (len(q.contexts) if is_lower_case_word(q.noun) else _FEW for q in queries)
        limits = n_embedded or list(usual)
        contexts = [query.contexts[:n] for query, n in zip(queries, limits, strict=True)]
        return Inputs(
            torch.tensor(self.encoders.name.texts([query.noun for query in queries])),
            torch.from_numpy(self.encoders.context.nouns(contexts)),
            self.clues(queries),
            hashed([self.evidence.spelling(query.noun) for query in queries]),
        )

    def clues(self, queries: Sequence[Query]) -> Tensor:
        return torch.from_numpy(np.stack([self.evidence.clues(query) for query in queries]))

    @torch.no_grad()
    def opinions(self, queries: Sequence[Query]) -> Opinions:
        inputs = self.inputs(queries)
        like_names = nearest(inputs.name.numpy(), self.name_vectors)
        labels = np.array([self.nouns.unambiguous[name] for name in self.names])
        votes = np.full((len(queries), len(LABELS)), 0.01, np.float32)
        rows = np.arange(len(queries))[:, None]
        np.add.at(votes, (rows, labels[like_names.places]), like_names.weights)
        definitions = torch.from_numpy(self._definitions(queries))
        has_definition = definitions.any(dim=1)
        experts = [
            self.networks.judge(inputs),
            torch.from_numpy(votes).log(),
            self.networks.gloss(definitions).log_softmax(dim=1) * has_definition[:, None],
        ]
        conditions = inputs.context.any(dim=1).long(), has_definition.long()
        return Opinions(torch.stack(experts, dim=1), *conditions, like_names)

    @torch.no_grad()
    def probabilities(self, opinions: Opinions) -> Matrix:
        return self.networks.pool(*opinions[:3]).softmax(dim=1).numpy()

    def candidates(self, queries: Sequence[Query], opinions: Opinions) -> Iterator[Candidates]:
        vectors, shares = self._meanings(queries), self.probabilities(opinions)
        like_glosses, like_names = nearest(vectors, self.gloss_vectors), opinions.like_names
        with console.progress("Proposing hypernyms", len(queries)) as advance:
            for i, query in enumerate(queries):
                glosses = zip(*(column[i].tolist() for column in like_glosses), strict=True)
                lemmas = [self.names[place] for place in like_names.places[i]]
                names = zip(lemmas, like_names.weights[i].tolist(), strict=True)
                yield self.proposer.propose(query, vectors[i], shares[i], glosses, names)
                advance(1)

    @torch.no_grad()
    def _best(self, candidates: Candidates) -> list[Synset]:
        scores = self.networks.ranker(torch.from_numpy(candidates.features))[:, 0].numpy()
        places = candidates.synsets[np.argsort(-scores, kind="stable")[:_N_HYPERNYMS]]
        return [self.nouns.synsets[place] for place in places]

    def _definitions(self, queries: Sequence[Query]) -> Matrix:
        """Zeros for a noun that was given none."""
        vectors = np.zeros((len(queries), self.encoders.gloss.model.width), np.float32)
        texts = {i: f"{q.noun}: {q.definition}" for i, q in enumerate(queries) if q.definition}
        vectors[list(texts)] = self.encoders.gloss.texts(list(texts.values()))
        return vectors

    def _meanings(self, queries: Sequence[Query]) -> Matrix:
        """Each noun as a gloss: with its definition, or else with what the corpus says of it."""
        names = self.encoders.gloss.texts([query.noun for query in queries])
        said = [q.definition or next(iter(q.predicates), None) or _usage(q) for q in queries]
        glossed = [q._replace(definition=text) for q, text in zip(queries, said, strict=True)]
        return unit(0.5 * names + self._definitions(glossed))


def _usage(query: Query) -> str | None:
    return query.contexts[0].window(8).text if query.contexts else None


def _gloss(synset: Synset) -> str:
    return f"{', '.join(synset.lemmas[:2])}: {synset.definition}"
