"""Ranking some words that are in no dataset."""

import os
from collections.abc import Sequence
from pathlib import Path

from toolkit import console, resources
from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import check_words, prepare_wordnet
from toolkit.norms.lookups import check_pins, check_spellings, look_up
from toolkit.store.connection import Relation
from toolkit.store.store import Store
from toolkit.typicality.candidates import propose
from toolkit.typicality.plans import Plan
from toolkit.typicality.scoring import announce_downloads, compute, score_table
from toolkit.typicality.task import Task


def task_for(
    store: Store, category: str, words: Sequence[str], language: str, device: str | None
) -> Task:
    """With no words, the category's familiar members in the wordnet."""
    check_words([category, *words])
    words = [word.rstrip(",") for word in words if word.strip(",")]  # as in: robin, owl
    if files := [word for word in words if Path(word).suffix and os.path.isfile(word)]:  # noqa: PTH113
        raise ToolkitError(f"{files[0]} is a file. To rank the words in it, use --words.")
    prepare_wordnet(store, language)
    if not words:
        words = propose(store, category, language, device)
        console.say(f"Ranking {console.plural(len(words), 'familiar member')} from the wordnet.")
    rows = [{"category": category, "exemplar": word} for word in dict.fromkeys(words)]
    check_pins(store, rows, language)
    items = look_up(store, rows, language)
    check_spellings(store, items, language)
    return Task(store, items, language, device)


def rank(plan: Plan, task: Task) -> Relation:
    announce_downloads(plan)
    exemplars = [item.exemplar for item in task.items]
    scored = score_table(compute(plan, task)).append_column("exemplar", [exemplars])
    return task.store.db.sql(resources.sql("stages/rank"), {"scored": scored})
