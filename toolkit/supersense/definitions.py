"""The corpus's sentences of the form "X is a Y", found once and stored."""

from collections import defaultdict
from collections.abc import Iterable

import pyarrow as pa

from toolkit import console, resources
from toolkit.store.runs import Run
from toolkit.store.store import Store


def predicates_of(store: Store, corpus: Run | None, nouns: Iterable[str]) -> dict[str, list[str]]:
    """What follows "is a" in the corpus, by noun in lower case."""
    if corpus is None:
        return {}
    query = _query(store, corpus, "predicates")
    wanted = pa.table({"term": pa.array(sorted({noun.lower() for noun in nouns}), pa.string())})
    found = defaultdict(list)
    for term, predicate in store.db.sql(query, {"wanted": wanted}).fetchall():
        found[term].append(predicate)
    return dict(found)


def defined_phrases(store: Store, corpus: Run) -> list[str]:
    query = _query(store, corpus, "defined_phrases")
    return store.db.column(query)


def _query(store: Store, corpus: Run, name: str) -> str:
    run = _defining_run(store, corpus)
    stored = store.db.stored("defining_sentences", run)
    return resources.sql(f"supersense/{name}").format(defining_sentences=stored)


def _defining_run(store: Store, corpus: Run) -> Run:
    run = Run.plan("defining_sentences", {}, {"corpus": corpus.run_id})
    if stored := store.reuse(run):
        return stored
    store.lock()
    console.say(f'Finding definitions in "{corpus.name}".')
    rows = store.db.sql(resources.sql("supersense/defining_sentences")).to_arrow_table()
    return store.save(run, {"defining_sentences": rows})
