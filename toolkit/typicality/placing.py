"""Giving the nouns that the wordnet lacks a place in it, under their likeliest hypernym."""

from dataclasses import replace

from toolkit import resources
from toolkit.lexicon.ic_stage import active_ic
from toolkit.norms.lookups import to_table
from toolkit.typicality.task import Task


def place_unknown(task: Task) -> Task:
    """The task with a stand-in sense and a note for each such exemplar."""
    unknown = [item for item in task.items if item.category_synsets and not item.exemplar_synsets]
    if not unknown:
        return task
    from toolkit.supersense.hypernyms import suggest_hypernyms
    from toolkit.supersense.settings import EMBEDDINGS, role_of

    active_ic(task.store)
    suggested = suggest_hypernyms(task.store, [item.word for item in unknown], task.device)
    task.reads("ic", "corpus", role_of(EMBEDDINGS))
    best = [next(iter(suggested.get(item.word, ())), None) for item in unknown]
    placed = to_table(unknown).append_column("hypernym_id", [best])
    items = {item.position: item for item in task.items}
    rows = task.store.db.sql(resources.sql("stages/stand_ins"), {"placed": placed}).fetchall()
    for position, stand_in, name in rows:
        note = "; ".join(filter(None, [items[position].note, f"placed under {name}"]))
        items[position] = items[position]._replace(exemplar_synsets=[stand_in], note=note)
    return replace(task, items=list(items.values()))
