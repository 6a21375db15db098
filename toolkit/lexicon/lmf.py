"""Reading WN-LMF files, and the packages and archives that hold them, through `wn`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from toolkit.errors import ToolkitError
from toolkit.lexicon.wordnet import (
    Hypernym,
    IrregularForm,
    Sense,
    Synset,
    Wordnet,
    number_senses,
    word_class,
)

_UPWARD = {"hypernym": False, "instance_hypernym": True}
_DOWNWARD = {"hyponym": False, "instance_hyponym": True}


def read_lmf(path: Path) -> Wordnet:
    import wn

    try:
        lexicons = list(_lexicons(path))
    except (wn.Error, AssertionError, KeyError, ValueError) as error:
        raise ToolkitError(
            f"Cannot read {path} as a wordnet: {error.__cause__ or error}.\nGive a WN-LMF file "
            "(.xml, .xml.gz or .tar.xz), a WNDB folder (with data.noun), or an id like oewn:2024."
        ) from None
    if len(lexicons) != 1:
        names = ", ".join(lexicon["id"] for lexicon in lexicons) or "none"
        raise ToolkitError(f"{path} must hold one lexicon, and holds: {names}. Give one of them.")
    if base := lexicons[0].get("extends"):
        raise ToolkitError(f"{path} only extends {base['id']}. Give a whole wordnet.")
    return _convert(lexicons[0], path)


def _lexicons(path: Path) -> Iterator[Any]:
    from wn import lmf, project

    for package in project.iterpackages(path):
        yield from lmf.load(package.resource_file(), progress_handler=None)["lexicons"]


def _convert(lexicon: dict[str, Any], path: Path) -> Wordnet:
    required = next(iter(lexicon.get("requires", ())), None)
    wordnet = Wordnet(
        lexicon=f"{lexicon['id']}:{lexicon['version']}",
        language=lexicon["language"].split("-")[0].lower(),
        licence=lexicon.get("license"),
        citation=lexicon.get("citation"),
        requires=required and f"{required['id']}:{required['version']}",
    )
    members = _read_entries(lexicon.get("entries", ()), wordnet)
    downward = []
    for synset in lexicon.get("synsets", ()):
        wordnet.synsets.append(_synset(synset, members.pop(synset["id"], {})))
        for link in synset.get("relations", ()):
            kind, ends = link["relType"], (synset["id"], link["target"])
            if kind in _UPWARD:
                wordnet.hypernyms.append(Hypernym(*ends, _UPWARD[kind]))
            elif kind in _DOWNWARD:
                downward.append(Hypernym(ends[1], ends[0], _DOWNWARD[kind]))
    # Files that have both kinds of link do not always keep them in step.
    wordnet.hypernyms = wordnet.hypernyms or downward
    if members or not wordnet.synsets:
        lacks = f"the synset {next(iter(members))}, which a sense names" if members else "synsets"
        raise ToolkitError(f"{path} lacks {lacks}. Check it with `python -m wn validate`.")
    return wordnet


def _read_entries(entries: list[Any], wordnet: Wordnet) -> dict[str, dict[str, str]]:
    """Fill in senses and forms. Returns each synset's lemmas, by sense id and by entry id."""
    members: dict[str, dict[str, str]] = {}
    # Where senses are not numbered, "turkey" comes before "Turkey".
    for entry in sorted(entries, key=lambda entry: not entry["lemma"]["writtenForm"].islower()):
        lemma = entry["lemma"]["writtenForm"].replace("_", " ")
        pos = word_class(entry["lemma"]["partOfSpeech"])
        for form in entry.get("forms", ()):
            wordnet.irregular_forms.append(IrregularForm(form["writtenForm"], lemma, pos))
        for sense in entry.get("senses", ()):
            tagged = sum(count["value"] for count in sense.get("counts", ()))
            wordnet.senses.append(Sense(lemma, sense["synset"], sense.get("n", 0), pos, tagged))
            members.setdefault(sense["synset"], {}).update({sense["id"]: lemma, entry["id"]: lemma})
    if not all(sense.sense_number for sense in wordnet.senses):
        wordnet.senses = number_senses(wordnet.senses)
    return members


def _synset(synset: dict[str, Any], lemmas: dict[str, str]) -> Synset:
    listed = (
        lemmas[member] for member in [*synset.get("members", ()), *lemmas] if member in lemmas
    )
    return Synset(
        synset_id=synset["id"],
        pos=synset.get("partOfSpeech") or "u",
        supersense=synset.get("lexfile") or (synset.get("meta") or {}).get("subject"),
        definition=next((text["text"] for text in synset.get("definitions", ())), None),
        examples=[example["text"].strip('"') for example in synset.get("examples", ())],
        ili=synset["ili"] if synset.get("ili") not in (None, "", "in") else None,
        head=next(listed, None),
    )
