"""A wordnet as read from any source, and the tables that it becomes."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from toolkit.lexicon.taxonomy import closure_table


class Synset(NamedTuple):
    synset_id: str
    pos: str
    supersense: str | None
    definition: str | None
    examples: list[str]
    ili: str | None
    head: str | None  # its first lemma, which names it


class Sense(NamedTuple):
    lemma: str
    synset_id: str
    sense_number: int
    pos: str
    tag_count: int


class Hypernym(NamedTuple):
    synset_id: str
    hypernym_id: str
    is_instance: bool


class IrregularForm(NamedTuple):
    form: str
    lemma: str
    pos: str


@dataclass
class Wordnet:
    lexicon: str
    language: str
    licence: str | None = None
    citation: str | None = None
    requires: str | None = None  # the wordnet whose taxonomy it borrows
    synsets: list[Synset] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    hypernyms: list[Hypernym] = field(default_factory=list)
    irregular_forms: list[IrregularForm] = field(default_factory=list)

    def tables(self) -> dict[str, pa.Table]:
        self.synsets.sort(key=lambda synset: synset.synset_id)
        synsets = _table(self.synsets, Synset).append_column("name", pa.array(self._names()))
        known = {synset.synset_id for synset in self.synsets}
        links = sorted({link for link in self.hypernyms if known.issuperset(link[:2])})
        hypernyms = _table(links, Hypernym)
        return {
            "synsets": synsets,
            "senses": _table(self.senses, Sense).sort_by(
                [(name, "ascending") for name in ("lemma", "pos", "sense_number")]
            ),
            "hypernyms": hypernyms,
            "irregular_forms": _table(sorted(set(self.irregular_forms)), IrregularForm),
            "taxonomy": closure_table(synsets, hypernyms),
        }

    def borrow_taxonomy(self, lender: "Wordnet") -> None:
        """Take the lender's links through the ILI, and its synsets where this one has gaps."""
        own = {synset.ili: synset for synset in self.synsets if synset.ili}
        ids = {}
        for theirs in lender.synsets:
            ours = own.get(theirs.ili or "")
            ids[theirs.synset_id] = (ours or theirs).synset_id
            if ours:
                supersense = ours.supersense or theirs.supersense
                definition = ours.definition or theirs.definition
                own[ours.ili or ""] = ours._replace(supersense=supersense, definition=definition)
            else:
                self.synsets.append(theirs._replace(head=None, examples=[]))
        linked = {synset.synset_id: synset for synset in own.values()}
        self.synsets = [linked.get(synset.synset_id, synset) for synset in self.synsets]
        self.hypernyms = [Hypernym(ids[a], ids[b], kind) for a, b, kind in lender.hypernyms]

    def _names(self) -> list[str]:
        """Names such as `bird.n.01`. A synset with no lemma goes by its id."""
        numbers = {(sense.synset_id, sense.lemma): sense.sense_number for sense in self.senses}
        return [
            f"{s.head.lower().replace(' ', '_')}.{s.pos}.{numbers[s.synset_id, s.head]:02}"
            if s.head
            else s.synset_id
            for s in self.synsets
        ]


def word_class(pos: str) -> str:
    """Satellites are adjectives."""
    return "a" if pos == "s" else pos


def number_senses(senses: list[Sense]) -> list[Sense]:
    """Number senses in the order given, for a source that does not. Case is ignored."""
    seen: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    numbered = []
    for sense in senses:
        synsets = seen[sense.lemma.lower(), sense.pos]
        number = synsets.setdefault(sense.synset_id, len(synsets) + 1)
        numbered.append(Sense(sense.lemma, sense.synset_id, number, sense.pos, sense.tag_count))
    return numbered


def _table(rows: list, kind: type) -> pa.Table:  # type: ignore[type-arg]
    names = kind._fields  # type: ignore[attr-defined]
    columns = zip(*rows, strict=True) if rows else [()] * len(names)
    return pa.table([pa.array(c, None if rows else pa.string()) for c in columns], list(names))
