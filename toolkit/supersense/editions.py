"""Finding an experiment's two wordnets, without changing which wordnet is active."""

from collections.abc import Sequence
from pathlib import Path

from toolkit import console, pipeline
from toolkit.errors import ToolkitError
from toolkit.lexicon.ingest import active_wordnet, ingest_wordnet
from toolkit.store.runs import Run
from toolkit.store.store import Store


def stored_wordnet(store: Store, given: str) -> Run:
    """By stored name, id or version, or else added from a path or `wn` id."""
    if Path(given).is_file() or not (named := _named(store, given)):
        return _ingest_aside(store, given)
    if len(names := sorted({run.name for run in named})) > 1:
        raise ToolkitError(f'"{given}" may be {" or ".join(names)}. Give the whole name.')
    return named[-1]


def release(store: Store, aliases: Sequence[str]) -> str:
    """The stored wordnet that one of a release's names fits, or else its `wn` id: the last name."""
    stored = (named[-1].name for alias in aliases if (named := _named(store, alias)))
    return next(stored, aliases[-1])


def _named(store: Store, given: str) -> list[Run]:
    runs = store.log.of_stage("wordnet")
    return [run for run in runs if given in (run.name, *run.name.split(":"))]


def _ingest_aside(store: Store, given: str) -> Run:
    active = active_wordnet(store)
    try:
        return ingest_wordnet(store, given)
    finally:
        if store.log.provider("wordnet") is not store.log.by_id[active.run_id]:
            store.reuse(active)
            console.say(f"The active wordnet is still {active.name}.")
        pipeline.settle(store)
