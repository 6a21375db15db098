"""The paper's tagger for use: trained on all the data, with its averaged weights stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

import numpy as np
import pyarrow as pa

from toolkit import console
from toolkit.models.vectors import to_column, to_matrix
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense import parses
from toolkit.supersense.answers import Answer
from toolkit.supersense.evidence import Query
from toolkit.supersense.features import reduced_features
from toolkit.supersense.instances import TrainingData, token_features, training_instances
from toolkit.supersense.nouns import LABELS, Nouns, words_of
from toolkit.supersense.perceptron import Floats, Perceptron, vote
from toolkit.supersense.settings import PERCEPTRON, PerceptronSettings


def train(
    store: Store,
    wordnet: Run,
    corpus: Run | None,
    settings: PerceptronSettings,
    inputs: Mapping[str, str],
    role: str,
) -> Run:
    described = asdict(settings) | {"name": PERCEPTRON, "model": parses.identity(settings.parser)}
    run = Run.plan("supersense_classifier", described, inputs, role)
    if stored := store.reuse(run):
        return stored
    store.lock()
    nouns, random = Nouns.load(store.db, wordnet), np.random.default_rng(settings.seed)
    instances = training_instances(store, corpus, nouns, settings.parser, settings.max_words)
    data = TrainingData.of(instances)
    perceptron = Perceptron(len(data.vocabulary), len(LABELS))
    with console.progress("Training the perceptron", settings.epochs) as advance:
        for _ in range(settings.epochs):
            perceptron.epoch(data.rows, data.labels, random.permutation(len(data.labels)))
            advance(1)
    weights = perceptron.weights()
    used = np.flatnonzero(weights.any(axis=1))
    names = pa.array(list(data.vocabulary), pa.string()).take(used)
    run.details = {"features": len(used), **data.sources}
    rows = pa.table({"name": names, "vector": to_column(weights[used])})
    return store.save(run, {"tagger_weights": rows}, shape=[len(LABELS)])


def answer(store: Store, trained: Run, nouns: Nouns, queries: Sequence[Query]) -> Iterator[Answer]:
    """The confidence is the share of votes. A definition, or else the bare noun, has one."""
    words, contexts = [q.noun for q in queries], [q.contexts for q in queries]
    rows, owners = token_features(store, trained.settings["parser"], words, contexts)
    glossed = [i for i, query in enumerate(queries) if query.definition or not query.contexts]
    for query in (queries[i] for i in glossed):
        lemmas = (nouns.lemma_of(w) or w for w in words_of((query.definition or "").lower()))
        rows.append(reduced_features(lemmas, [query.noun]))
    owners = np.concatenate([owners, np.array(glossed, np.int64)])
    labels, votes = vote(_scores(store, trained, rows), owners, len(queries))
    for query, label, counts in zip(queries, labels, votes, strict=True):
        others = [LABELS[i] for i in np.argsort(-counts, kind="stable") if i != label and counts[i]]
        share = counts[label] / counts.sum()
        yield Answer(
            query.noun, LABELS[label], next(iter(others), None), share, len(query.contexts)
        )


def _scores(store: Store, trained: Run, rows: list[list[str]]) -> Floats:
    wanted = pa.table({"name": sorted({feature for row in rows for feature in row})})
    table = store.db.stored("tagger_weights", trained)
    query = f"SELECT name, vector FROM {table} SEMI JOIN wanted USING (name)"
    found = store.db.sql(query, {"wanted": wanted}).to_arrow_table()
    places = {name: place for place, name in enumerate(found["name"].to_pylist())}
    weights = to_matrix(found["vector"]).reshape(-1, len(LABELS))
    return np.stack(
        [weights[sorted(places[f] for f in places.keys() & row)].sum(0) for row in rows]
    )
