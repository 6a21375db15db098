"""Training on one wordnet and testing on a later one, with either classifier."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from toolkit.corpus.sampling import active_corpus
from toolkit.errors import ToolkitError
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense.answers import Answer
from toolkit.supersense.editions import stored_wordnet
from toolkit.supersense.queries import gather
from toolkit.supersense.settings import (
    EMBEDDINGS,
    PERCEPTRON,
    EmbeddingSettings,
    ExperimentSettings,
    PerceptronSettings,
    check_classifier,
    choose,
    role_of,
)
from toolkit.supersense.splits import Split, TestNoun, split


def evaluate(
    store: Store,
    old: str,
    new: str,
    classifiers: Sequence[str],
    device: str | None,
    options: dict[str, Any],
) -> str:
    """Returns the name of the experiment."""
    for classifier in classifiers:
        check_classifier(classifier)
    design, corpus = choose(ExperimentSettings, options), active_corpus(store.log)
    wordnets = stored_wordnet(store, old), stored_wordnet(store, new)
    if wordnets[0].run_id == wordnets[1].run_id:
        raise ToolkitError(f"--old and --new are both {wordnets[0].name}. Give two wordnets.")
    divided = split(store, corpus, *wordnets, design.held_out, design.seed)
    if PERCEPTRON in classifiers:
        from toolkit.supersense.trials import run_trials

        run_trials(divided, choose(PerceptronSettings, options), design.trials, design.contexts)
    if EMBEDDINGS in classifiers:
        _test_embeddings(divided, choose(EmbeddingSettings, options), design.contexts, device)
    return divided.name


def _test_embeddings(
    divided: Split, settings: EmbeddingSettings, per_noun: int, device: str | None
) -> None:
    from toolkit.supersense import training

    store, corpus, role = divided.store, divided.corpus, role_of(divided.name)
    trained = training.train(
        store, lambda: divided.training, corpus, settings, divided.inputs, role, device
    )
    described = {"name": divided.name, "contexts": per_noun}
    inputs = divided.inputs | trained.provides
    run = Run.plan("supersense_test", described, inputs, f"test:{divided.name}")
    if store.reuse(run):
        return
    queries = gather(store, corpus, [test.word for test in divided.tests], per_noun)
    answers = training.load(store, trained, divided.training, device).answer(queries)
    rows = pa.Table.from_pylist(list(map(_prediction, divided.tests, answers)))
    constants = {"experiment": divided.name, "system": EMBEDDINGS, "trial": 1, "epochs": None}
    store.save(run, {"supersense_predictions": rows}, **constants)


def _prediction(test: TestNoun, answer: Answer) -> dict[str, Any]:
    """This classifier labels a type, and all its tokens with it."""
    suggested = [synset.synset_id for synset in answer.hypernyms]
    ranks = (rank for rank, key in enumerate(suggested, 1) if key in test.hypernyms)
    return {
        "word": test.word,
        "predicted": answer.supersense,
        "confidence": answer.confidence,
        "n_tokens": answer.n_occurrences,
        "n_correct": answer.n_occurrences * (answer.supersense == test.supersense),
        "suggested": suggested,
        "hypernym_rank": next(ranks, None),
    }
