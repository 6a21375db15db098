"""Giving the nouns that the wordnet lacks a place in it, under their likeliest hypernym."""

from dataclasses import replace

from toolkit import resources
from toolkit.lexicon.ic_stage import active_ic
from toolkit.norms.lookups import to_table
from toolkit.typicality.task import Task

# Rare animals and plants are spelt like the names of genera, but a quokka is no genus.
_TAXA = """SELECT ancestors.synset_id FROM ancestors JOIN synsets ON synsets.synset_id = ancestor_id
    WHERE name = 'taxonomic_group.n.01'"""


def place_unknown(task: Task) -> Task:
    """The task with a stand-in sense and a note for each such exemplar."""
    unknown = [item for item in task.items if item.category_synsets and not item.exemplar_synsets]
    if not unknown:
        return task
    import pyarrow as pa

    from toolkit.supersense.hypernyms import suggest_hypernyms
    from toolkit.supersense.settings import EMBEDDINGS, role_of

    active_ic(task.store)
    suggested = suggest_hypernyms(task.store, [item.word for item in unknown], task.device)
    task.reads("ic", "corpus", role_of(EMBEDDINGS))
    taxa = set(task.store.db.column(_TAXA))
    fitting = (
        [
            synset
            for synset in suggested.get(item.word, ())
            if synset not in taxa or item.word.istitle()
        ]
        for item in unknown
    )
    best = [next(iter(synsets), None) for synsets in fitting]
    placed = to_table(unknown).append_column("hypernym_id", pa.array(best, pa.string()))
    items = {item.position: item for item in task.items}
    rows = task.store.db.sql(resources.sql("stages/stand_ins"), {"placed": placed}).fetchall()
    for position, stand_in, name in rows:
        note = "; ".join(filter(None, [items[position].note, f"placed under {name}"]))
        items[position] = items[position]._replace(exemplar_synsets=[stand_in], note=note)
    return replace(task, items=list(items.values()))
