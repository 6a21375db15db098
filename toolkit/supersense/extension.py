"""Writing accepted nouns as a WN-LMF extension of the active wordnet."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wn import lmf

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.lexicon.ingest import active_wordnet
from toolkit.store.connection import Relation
from toolkit.store.destination import claim
from toolkit.store.parts import atomically
from toolkit.store.runs import digest
from toolkit.store.store import Store
from toolkit.supersense.accepted import Entry, read_accepted
from toolkit.supersense.nouns import Nouns

_LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/"
_ABOUT = {"id", "version", "label", "email", "license"}

Element = dict[str, Any]


def export(
    store: Store, edited: Path, path: Path, force: bool, about: Mapping[str, str | None]
) -> Relation:
    if path.suffix.lower() != ".xml":
        raise ToolkitError(f"{path}: end the extension's name in .xml, and give it after the list.")
    wordnet = active_wordnet(store)
    lexicon = _header(wordnet.name, about)
    entries = read_accepted(edited, Nouns.load(store.db, wordnet))
    synsets = {_synset_id(lexicon["id"], entry): entry for entry in entries}
    lexicon["entries"] = _lexical_entries(lexicon["id"], synsets)
    lexicon["synsets"] = [*map(_synset, synsets, entries), *_parents(synsets)]
    claim([path], store.path, force)
    resource: Any = {"lmf_version": "1.1", "lexicons": [lexicon]}
    with atomically(path) as temporary:
        lmf.dump(resource, temporary)
    console.say(f"Wrote {path}: {console.plural(len(entries), 'synset')} for {wordnet.name}.")
    rows = [
        (e.word, key, e.supersense, e.hypernym and e.hypernym.name) for key, e in synsets.items()
    ]
    return store.db.values(("word", "synset_id", "supersense", "hypernym"), rows)


def _header(base: str, about: Mapping[str, str | None]) -> Element:
    if strange := about.keys() - _ABOUT:
        raise TypeError(f"unexpected option {min(strange)!r}: choose from {sorted(_ABOUT)}")
    base_id, _, base_version = base.partition(":")
    header: Element = {"id": f"{base_id}-new", "version": "1", "label": f"New nouns for {base}"}
    header |= {"language": "en", "email": "", "license": _LICENCE}
    header |= {key: value for key, value in about.items() if value}
    if not re.fullmatch(r"[A-Za-z_][\w.-]*", header["id"], re.ASCII) or header["id"] == base_id:
        raise ToolkitError(
            f'"{header["id"]}" cannot be the id. Give --id letters, digits and hyphens, starting '
            f"with a letter, and other than {base_id}."
        )
    if unfit := [key for key, value in header.items() if not value.isprintable()]:
        raise ToolkitError(f"--{unfit[0]} has a control character. Leave it out.")
    return header | {"extends": {"id": base_id, "version": base_version}}


def _synset_id(prefix: str, entry: Entry) -> str:
    """From the content, so that an entry keeps its id when other rows come and go."""
    parent = entry.hypernym and entry.hypernym.synset_id
    return f"{prefix}-{digest(entry.word, entry.supersense, parent, entry.definition)}-n"


def _lexical_entries(prefix: str, synsets: Mapping[str, Entry]) -> list[Element]:
    senses = defaultdict(list)
    for key, entry in synsets.items():
        senses[entry.word].append({"id": f"{key}-sense", "synset": key})
    return [
        {
            "id": f"{prefix}-word-{digest(word)}-n",
            "lemma": {"writtenForm": word, "partOfSpeech": "n"},
            "senses": found,
        }
        for word, found in senses.items()
    ]


def _synset(key: str, entry: Entry) -> Element:
    parents = [entry.hypernym.synset_id] if entry.hypernym else []
    return {
        **{"id": key, "ili": "", "partOfSpeech": "n", "lexfile": entry.supersense},
        "definitions": [{"text": entry.definition}] if entry.definition else [],
        "examples": [{"text": entry.example}] if entry.example else [],
        "relations": _links("hypernym", parents),
    }


def _parents(synsets: Mapping[str, Entry]) -> list[Element]:
    """The wordnet's own synsets, with the links back down."""
    children = defaultdict(list)
    for key, entry in synsets.items():
        if entry.hypernym:
            children[entry.hypernym.synset_id].append(key)
    return [
        {"id": parent, "external": True, "relations": _links("hyponym", keys)}
        for parent, keys in children.items()
    ]


def _links(kind: str, targets: Sequence[str]) -> list[Element]:
    return [{"relType": kind, "target": target} for target in targets]
