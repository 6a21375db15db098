"""Reading a wordnet in WN-LMF, versions 1.0 to 1.4."""

from collections import defaultdict
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from toolkit.errors import ToolkitError
from toolkit.lexicon.lmf_files import UNREADABLE, elements
from toolkit.lexicon.wordnet import (
    Hypernym,
    IrregularForm,
    Sense,
    Synset,
    Wordnet,
    number_senses,
    word_class,
)

# The Open Multilingual Wordnet names the variety, and wordfreq and Wikipedia the language.
_MACROLANGUAGES = {"arb": "ar", "cmn": "zh", "zsm": "ms", "als": "sq"}
_UPWARD = {"hypernym": False, "instance_hypernym": True}
_DOWNWARD = {"hyponym": False, "instance_hyponym": True}


def read_lmf(path: Path) -> Wordnet:
    try:
        reader = None
        for lexicon, children in elements(path):
            reader = reader or _Reader(lexicon)
            reader.add(lexicon, children)
        if reader is None:
            raise ValueError("it has no lexicon")
        return reader.finish()
    except UNREADABLE as error:
        raise ToolkitError(
            f"Cannot read {path} as a wordnet: {error}.\nGive a whole WN-LMF file (.xml, .xml.gz "
            "or .tar.xz), a WNDB folder (with data.noun), or an id like oewn:2024."
        ) from None


class _Reader:
    def __init__(self, lexicon: Element) -> None:
        self._lexicon, given = lexicon, lexicon.attrib
        if lexicon.tag != "Lexicon":
            raise ValueError(f"{given.get('id')} only extends another")
        if lacking := sorted({"id", "version", "language"} - given.keys()):
            raise ValueError(f"its lexicon has no {lacking[0]}")
        name, code = f"{given['id']}:{given['version']}", given["language"].split("-")[0].lower()
        language = _MACROLANGUAGES.get(code, code)
        self._wordnet = Wordnet(name, language, given.get("license"), given.get("citation"))
        self._synsets: list[tuple[Any, ...]] = []  # with their members in place of a head
        self._downward: list[Hypernym] = []
        # Each synset's lemmas, by sense id and by entry id: `members` may list either.
        self._members: dict[str, dict[str, str]] = defaultdict(dict)

    def add(self, lexicon: Element, children: list[Element]) -> None:
        if lexicon is not self._lexicon:
            raise ValueError(f"it holds {lexicon.get('id')} as well as {self._wordnet.lexicon}")
        for child in children:
            try:
                if child.tag == "LexicalEntry":
                    self._entry(child)
                elif child.tag == "Synset":
                    self._synset(child)
                elif child.tag == "Requires":
                    self._requirement(child)
            except KeyError as error:
                raise ValueError(f"the {child.tag} {child.get('id', '')} lacks {error}") from None

    def finish(self) -> Wordnet:
        wordnet = self._wordnet
        wordnet.synsets = [
            Synset._make((*fields, _head(self._members.pop(fields[0], {}), members)))
            for *fields, members in self._synsets
        ]
        if self._members:
            raise ValueError(
                f"it lacks the synset {next(iter(self._members))}, which a sense names"
            )
        if not wordnet.synsets:
            raise ValueError("it has no synsets")
        # Files that have both kinds of link do not always keep them in step.
        wordnet.hypernyms = wordnet.hypernyms or self._downward
        # Where senses are not numbered, "turkey" comes before "Turkey".
        wordnet.senses.sort(key=lambda sense: not sense.lemma.islower())
        if not all(sense.sense_number for sense in wordnet.senses):
            wordnet.senses = number_senses(wordnet.senses)
        return wordnet

    def _requirement(self, element: Element) -> None:
        name = f"{element.get('ref') or element.attrib['id']}:{element.attrib['version']}"
        self._wordnet.requires = self._wordnet.requires or name

    def _entry(self, entry: Element) -> None:
        if (head := entry.find("Lemma")) is None:
            raise KeyError("Lemma")
        lemma = head.attrib["writtenForm"].replace("_", " ")
        pos = word_class(head.attrib["partOfSpeech"])
        for child in entry:
            given = child.attrib
            if child.tag == "Form":
                self._wordnet.irregular_forms.append(
                    IrregularForm(given["writtenForm"], lemma, pos)
                )
            elif child.tag == "Sense":
                synset_id, number = given["synset"], int(given.get("n") or 0)
                tagged = sum([int(count.text or 0) for count in child.findall("Count")])
                self._wordnet.senses.append(Sense(lemma, synset_id, number, pos, tagged))
                members = self._members[synset_id]
                members[given["id"]] = members[entry.attrib["id"]] = lemma

    def _synset(self, synset: Element) -> None:
        given = synset.attrib
        synset_id, ili = given["id"], given.get("ili")
        definitions = list(map(_text, synset.findall("Definition")))
        self._synsets.append(
            (
                synset_id,
                given.get("partOfSpeech") or "u",
                given.get("lexfile") or given.get("dc:subject"),
                definitions[0] if definitions else None,
                [_text(example).strip('"') for example in synset.findall("Example")],
                None if ili in ("", "in") else ili,  # "in" proposes a new concept.
                given.get("members", ""),
            )
        )
        for link in synset.findall("SynsetRelation"):
            kind, target = link.attrib["relType"], link.attrib["target"]
            if kind in _UPWARD:
                self._wordnet.hypernyms.append(Hypernym(synset_id, target, _UPWARD[kind]))
            elif kind in _DOWNWARD and not self._wordnet.hypernyms:
                self._downward.append(Hypernym(target, synset_id, _DOWNWARD[kind]))


def _head(lemmas: dict[str, str], members: str) -> str | None:
    """The first of the members, else the first lemma in lower case, else the first."""
    for member in members.split():
        if member in lemmas:
            return lemmas[member]
    return min(lemmas.values(), key=lambda lemma: not lemma.islower(), default=None)


def _text(element: Element) -> str:
    return " ".join((element.text or "").split())
