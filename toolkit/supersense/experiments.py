"""Training on one wordnet and testing on a later one, with either classifier."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from toolkit import console, pipeline
from toolkit.corpus.sampling import active_corpus
from toolkit.errors import ToolkitError, unknown
from toolkit.lexicon.ingest import active_wordnet, ingest_wordnet
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense.answers import Answer
from toolkit.supersense.queries import gather
from toolkit.supersense.settings import (
    CLASSIFIERS,
    EMBEDDINGS,
    PERCEPTRON,
    EmbeddingSettings,
    ExperimentSettings,
    PerceptronSettings,
    choose,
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
    if strange := [name for name in classifiers if name not in CLASSIFIERS]:
        raise unknown("classifier", strange[0], CLASSIFIERS)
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


def stored_wordnet(store: Store, given: str) -> Run:
    """By stored name or version, or else added from a path or `wn` id. The active one stays so."""
    runs = store.log.of_stage("wordnet")
    named = [run for run in runs if given in (run.name, *run.name.split(":"))]
    if named and not Path(given).is_file():
        return named[-1]
    active = active_wordnet(store)
    try:
        return ingest_wordnet(store, given)
    finally:
        if store.log.provider("wordnet") is not store.log.by_id[active.run_id]:
            store.reuse(active)
            console.say(f"The active wordnet is still {active.name}.")
        pipeline.settle(store)


def release(store: Store, names: Sequence[str]) -> str:
    """The first of a release's names that a stored wordnet has, or else its `wn` id: the last."""
    stored = {part for run in store.log.of_stage("wordnet") for part in run.name.split(":")}
    stored |= {run.name for run in store.log.of_stage("wordnet")}
    return next((name for name in names if name in stored), names[-1])


def _test_embeddings(
    divided: Split, settings: EmbeddingSettings, per_noun: int, device: str | None
) -> None:
    import pyarrow as pa

    from toolkit.supersense import training

    store, corpus, role = divided.store, divided.corpus, f"tagger:{divided.name}"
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
