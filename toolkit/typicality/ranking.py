"""Ranking some words that are in no dataset."""

import os
from collections.abc import Sequence
from pathlib import Path

from toolkit import console, resources
from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import Lexicon, check_words, prepare_wordnet
from toolkit.norms.lookups import check_pins, look_up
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
    _mention_if_unknown(store, category, language)
    if not words:
        words = propose(store, category, language, device)
        console.say(f"Ranking {console.plural(len(words), 'familiar member')} from the wordnet.")
    rows = [{"category": category, "exemplar": word} for word in dict.fromkeys(words)]
    check_pins(store, rows, language)
    return Task(store, look_up(store, rows, language), language, device)


def _mention_if_unknown(store: Store, category: str, language: str) -> None:
    """A language model would score a misspelt category as readily as any other."""
    lexicon = Lexicon(store.db, [category], language)
    entry = lexicon.look_up(category, trust_case=False)
    if lexicon.has_wordnet and not (entry.synsets or entry.head_synsets or entry.pin):
        nearest = store.db.column(resources.sql("stages/nearest_spelling"), word=entry.word)
        hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
        console.say(f'The wordnet lacks the category "{category}".{hint}')


def rank(plan: Plan, task: Task) -> Relation:
    announce_downloads(plan)
    exemplars = [item.exemplar for item in task.items]
    scored = score_table(compute(plan, task)).append_column("exemplar", [exemplars])
    return task.store.db.sql(resources.sql("stages/rank"), {"scored": scored})
