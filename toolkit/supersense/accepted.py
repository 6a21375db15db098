"""Reading the accepted rows of an edited list of new nouns."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from toolkit import console
from toolkit.errors import ToolkitError, unknown
from toolkit.files.header import name_key
from toolkit.files.layout import find_tables
from toolkit.files.table import Table, listed
from toolkit.supersense.nouns import LABELS, Nouns, Synset

_NAMES = {
    "accept": ("accept", "accepted"),
    "word": ("word", "noun", "lemma"),
    "supersense": ("supersense",),
    "hypernym": ("hypernym",),
    "definition": ("definition",),
    "example": ("example",),
}
_YES = {"yes", "y", "x", "1", "1.0", "true", "ok", "accept", "accepted", "✓", "✔"}
_NO = {"", "no", "n", "0", "0.0", "false", "reject", "rejected", "-", "?", "na", "n/a", "null"}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# `tk export` puts an apostrophe before what a spreadsheet would take for a formula.
_GUARD = re.compile(r"^'(?=[=+\-@])")


class Entry(NamedTuple):
    word: str
    supersense: str
    hypernym: Synset | None
    definition: str
    example: str


def read_accepted(path: Path, nouns: Nouns) -> list[Entry]:
    synsets = {key.lower(): s for s in nouns.synsets for key in (s.name, s.synset_id)}
    entries: dict[tuple[str, ...], Entry] = {}
    for table in find_tables(path, {name for names in _NAMES.values() for name in names}):
        for place, cells in _rows(table):
            try:
                entry = _entry(cells, nouns, synsets) if _is_accepted(cells["accept"]) else None
            except ToolkitError as error:
                raise ToolkitError(f"{place}: {error}\nNothing was written.") from None
            if entry:
                _mention_clash(place, entry, nouns)
                parent = entry.hypernym.synset_id if entry.hypernym else ""
                entries.setdefault((entry.word, entry.supersense, parent, entry.definition), entry)
    if not entries:
        raise ToolkitError(f'{path} has no accepted row. Write "yes" in the column "accept".')
    return list(entries.values())


def _rows(table: Table) -> Iterator[tuple[str, dict[str, str]]]:
    table.check_row_lengths()
    columns = {}
    for role, names in _NAMES.items():
        found = [column for column in table.columns if column.key in names]
        if len(found) > 1 or (not found and role in ("accept", "word")):
            raise ToolkitError(
                f'{table.body} needs one column headed "{role}". Its columns are '
                f"{listed(table.columns)}.\nKeep the header that `tk supersense discover` writes."
            )
        columns[role] = found[0].cells if found else [""] * len(table.body)
    for index in range(len(table.body)):
        yield (
            table.body.place(index),
            {role: _text(cells[index]) for role, cells in columns.items()},
        )


def _text(cell: str) -> str:
    return _GUARD.sub("", " ".join(_NOT_IN_XML.sub(" ", cell).split()))


def _is_accepted(cell: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise ToolkitError(
            f'"{cell}" under "accept" is unclear. Write yes or no, or leave it empty.'
        )
    return cell.lower() in _YES


def _entry(cells: Mapping[str, str], nouns: Nouns, synsets: Mapping[str, Synset]) -> Entry:
    if not cells["word"]:
        raise ToolkitError("an accepted row has no word. Fill it in.")
    hypernym = _hypernym(cells["hypernym"], nouns, synsets) if cells["hypernym"] else None
    if cells["supersense"]:
        supersense = _supersense(cells["supersense"])
    elif hypernym:
        supersense = nouns.supersense_below(hypernym)
    else:
        raise ToolkitError(f'"{cells["word"]}" has no supersense and no hypernym. Give one.')
    return Entry(cells["word"], supersense, hypernym, cells["definition"], cells["example"])


def _supersense(given: str) -> str:
    for label in LABELS:
        if name_key(given) in (name_key(label), name_key(label.removeprefix("noun."))):
            return label
    raise unknown("supersense", given, LABELS)


def _hypernym(given: str, nouns: Nouns, synsets: Mapping[str, Synset]) -> Synset:
    """By name or id, or by a lemma that has one sense."""
    if synset := synsets.get(given.lower().replace(" ", "_")):
        return synset
    senses = nouns.senses.get(given.lower(), [])
    if len(senses) == 1:
        return senses[0]
    choices = "; ".join(f"{sense.name} ({sense.definition[:40]})" for sense in senses[:8])
    raise ToolkitError(
        f'the hypernym "{given}" has several senses. Write one of: {choices}.'
        if senses
        else f'the wordnet has no noun "{given}". Write a synset\'s name, such as bird.n.01.'
    )


def _mention_clash(place: str, entry: Entry, nouns: Nouns) -> None:
    if entry.hypernym and not nouns.agrees(entry.hypernym, entry.supersense):
        console.say(
            f'{place}: "{entry.word}" is {entry.supersense}, but its hypernym '
            f"{entry.hypernym.name} is {LABELS[entry.hypernym.label]}. Both are kept."
        )
