"""The stage that stores a wordnet."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.digests import sha256
from toolkit.lexicon.fetching import default_id, fetch
from toolkit.store.runs import Run
from toolkit.store.store import Store

if TYPE_CHECKING:
    from toolkit.lexicon.wordnet import Wordnet


def active_wordnet(store: Store) -> Run:
    """The active wordnet. A workspace with none gets WordNet 3.0."""
    if run := store.log.provider("wordnet"):
        return run
    console.say("The workspace has no wordnet yet: adding WordNet 3.0.")
    return ingest_wordnet(store, default_id())


def ingest_wordnet(store: Store, source: str | Path) -> Run:
    from toolkit.lexicon.lmf_files import lmf_files
    from toolkit.lexicon.wndb import wndb_files, wndb_folder

    path = _locate(source)
    folder = wndb_folder(path)
    files = wndb_files(folder) if folder else lmf_files(path)
    run = Run.plan("wordnet", {"sha256": [sha256(file) for file in files]}, role="wordnet")
    if stored := store.reuse(run):
        console.say(f"The wordnet {stored.name} is stored already, and active.")
        return stored
    store.lock()
    with _no_cycle_collection():
        tables, run.details = _tabulate(path)
    run.provides["language"] = run.details["language"]
    sizes = (console.plural(len(tables[f"{unit}s"]), unit) for unit in ("synset", "sense"))
    run = store.save(run, tables, lexicon=run.name)
    console.say(f"Stored the wordnet {run.name}: {', '.join(sizes)}.")
    return run


def _tabulate(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The tables, and the run's details."""
    wordnet = _read(path)
    if wordnet.requires and not wordnet.hypernyms:
        console.say(f"{wordnet.lexicon} takes its taxonomy from {wordnet.requires}.")
        is_3_0 = wordnet.requires.startswith("omw-en:")
        wordnet.borrow_taxonomy(_read(fetch(default_id() if is_3_0 else wordnet.requires)))
    tables = wordnet.tables()
    return tables, {
        **{"name": wordnet.lexicon, "language": wordnet.language, "files": [path.name]},
        **{"licence": wordnet.licence, "citation": wordnet.citation},
        **{table: len(tables[table]) for table in ("synsets", "senses", "hypernyms")},
    }


def _locate(source: str | Path) -> Path:
    path = Path(source).expanduser()
    if path.exists():
        return path
    if isinstance(source, Path) or len(path.parts) > 1:
        raise ToolkitError(f"{source} does not exist. Check the path.")
    return fetch(source)


def _read(path: Path) -> "Wordnet":
    from toolkit.lexicon.lmf import read_lmf
    from toolkit.lexicon.wndb import read_wndb, wndb_folder

    folder = wndb_folder(path)
    return read_wndb(folder) if folder else read_lmf(path)


@contextmanager
def _no_cycle_collection() -> Iterator[None]:
    """Reading makes millions of objects and no garbage; collecting would take half the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
