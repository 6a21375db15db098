"""The workspace's own classifiers: which one is in use, training it, and asking it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from toolkit import console
from toolkit.lexicon.ingest import active_wordnet
from toolkit.models.identity import identify
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense import parses
from toolkit.supersense.answers import Answer
from toolkit.supersense.evidence import Query
from toolkit.supersense.nouns import Nouns
from toolkit.supersense.settings import (
    PERCEPTRON,
    RECIPE,
    EmbeddingSettings,
    PerceptronSettings,
    choose,
    option_names,
    role_of,
)


def trained(store: Store, classifier: str, device: str | None) -> Run:
    """The classifier last trained. If that is outdated, a new one with the same options."""
    role = role_of(classifier)
    if (current := store.log.provider(role)) and _reads_as_it_learnt(store, current):
        return current
    earlier = [run for run in store.log.runs if role in run.provides]
    settings = (current or earlier[-1]).settings if earlier else {}
    options = {name: settings.get(name) for name in option_names(classifier)}
    return train(store, classifier, device, options)


def train(store: Store, classifier: str, device: str | None, options: dict[str, Any]) -> Run:
    """On the active wordnet and corpus."""
    wordnet, role = active_wordnet(store), role_of(classifier)
    corpus, inputs = store.log.provider("corpus"), store.log.inputs("wordnet", "corpus")
    if corpus is None:
        console.say("There is no corpus, so this learns from the wordnet alone, and less well.")
    if classifier == PERCEPTRON:
        from toolkit.supersense import voting

        return voting.train(
            store, wordnet, corpus, choose(PerceptronSettings, options), inputs, role
        )
    from toolkit.supersense import training

    settings = choose(EmbeddingSettings, options)
    return training.train(
        store, lambda: Nouns.load(store.db, wordnet), corpus, settings, inputs, role, device
    )


def answers(
    store: Store, run: Run, nouns: Nouns, queries: Sequence[Query], device: str | None
) -> list[Answer]:
    if known := [*dict.fromkeys(q.noun for q in queries if q.noun.lower() in nouns.senses)]:
        listed = ", ".join(known[:5]) + (", …" if len(known) > 5 else "")
        console.say(f"In the wordnet already, and perhaps among the training nouns: {listed}.")
    if run.name == PERCEPTRON:
        from toolkit.supersense import voting

        return list(voting.answer(store, run, nouns, queries))
    from toolkit.supersense import training

    return list(training.load(store, run, nouns, device).answer(queries))


def _reads_as_it_learnt(store: Store, run: Run) -> bool:
    """A hub model is pinned to its revision, but a folder, a parser and our own code can change."""
    if run.name == PERCEPTRON:
        return parses.identity(run.settings["parser"]) == run.settings["model"]
    local = (model for model in run.settings["models"] if Path(model["name"]).is_dir())
    return run.settings.get("recipe") == RECIPE and all(
        identify(store, model["name"]).revision == model["revision"] for model in local
    )
