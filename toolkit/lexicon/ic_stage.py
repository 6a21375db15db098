"""Keeping information content in step with the active wordnet and counts."""

from pathlib import Path

from toolkit import console
from toolkit.corpus.counts import count_table, counts_for
from toolkit.files.digests import sha256
from toolkit.lexicon.ingest import active_wordnet
from toolkit.store.runs import Run
from toolkit.store.store import Store

IC_MEASURES = ("lin", "resnik", "jiang_conrath")


def active_ic(store: Store) -> Run:
    active_wordnet(store)
    return store.log.provider("ic") or ic_from_counts(store)


def ic_from_counts(store: Store) -> Run:
    wordnet = active_wordnet(store)
    source = counts_for(store, wordnet.details["language"])
    settings = {"name": source.name, "counts": source.run_id}
    run = Run.plan("ic", settings, store.log.inputs("wordnet", "counts"), role="ic")
    if stored := store.reuse(run):
        return stored
    from toolkit.lexicon.ic import from_counts

    store.lock()
    lemmas = (
        store.db.column("SELECT DISTINCT lemma FROM senses") if source.stage == "corpus" else []
    )
    counts = count_table(store, source, lemmas)
    return store.save(run, {"ic": from_counts(store.db, counts)}, lexicon=wordnet.name)


def ingest_ic(store: Store, path: Path) -> Run:
    """Use a file's values until the wordnet or the counts change."""
    from toolkit.lexicon.ic import from_file

    settings = {"name": path.name, "sha256": sha256(path)}
    wordnet = active_wordnet(store)
    counts_for(store, wordnet.details["language"])
    run = Run.plan("ic", settings, store.log.inputs("wordnet", "counts"), role="ic")
    run = store.reuse(run) or store.save(
        run, {"ic": from_file(store.db, path)}, lexicon=wordnet.name
    )
    console.say(f"Information content now comes from {path.name}.")
    return run
