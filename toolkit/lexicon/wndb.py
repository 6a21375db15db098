"""Reading Princeton's database files, as wndb(5WN) and lexnames(5WN) describe them."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from toolkit import console, resources
from toolkit.errors import ToolkitError
from toolkit.lexicon.wordnet import Hypernym, IrregularForm, Sense, Synset, Wordnet, word_class

T = TypeVar("T")

# In the order in which the ILI numbers the synsets of WordNet 3.0.
_FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food
group location motive object person phenomenon plant possession process quantity relation shape
state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation
emotion motion perception possession social stative weather"""
_LEXICOGRAPHER_FILES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
]
# Some distributions rebuild 3.0, which moves its synsets. These are Princeton's last offsets.
_PRINCETON_3_0 = {"a": "03155306", "r": "00516492", "v": "02772310", "n": "15300051"}


def wndb_folder(path: Path) -> Path | None:
    return next(
        (folder for folder in (path, path / "dict") if (folder / "data.noun").exists()), None
    )


def wndb_files(folder: Path) -> list[Path]:
    patterns = ("data.*", "index.*", "*.exc", "cntlist.rev")
    return sorted(path for pattern in patterns for path in folder.glob(pattern))


def read_wndb(folder: Path) -> Wordnet:
    records = {pos: list(_parse(folder / f"data.{name}", _Record)) for pos, name in _FILES.items()}
    version = _version(folder)
    default = resources.data("wordnets")["default"]
    is_default = all(rows and rows[-1].offset == _PRINCETON_3_0[p] for p, rows in records.items())
    if version == "3.0" and not is_default:
        console.say(f"{folder} is a rebuilt WordNet 3.0: its offsets are not all Princeton's.")
    wordnet = Wordnet(default["id"] if is_default else f"wndb:{version}", "en")
    wordnet.licence, wordnet.citation = f"WordNet {version} License", default["citation"]
    prefix = wordnet.lexicon.partition(":")[0]
    counts = dict(_parse(folder / "cntlist.rev", _tag_count, needed=False))
    adjectives = {record.offset: record for record in records["a"]}
    for pos, name in _FILES.items():
        index = dict(_parse(folder / f"index.{name}", _index_entry))
        for record in records[pos]:
            ili = f"i{len(wordnet.synsets) + 1}" if is_default else None
            try:
                tagged = [counts.get(key, 0) for key in record.sense_keys(adjectives)]
                record.add_to(wordnet, prefix, ili, index, tagged)
            except (KeyError, ValueError):
                raise _damaged(f"{folder / f'index.{name}'} lacks synset {record.offset}") from None
    wordnet.irregular_forms = list(_irregular_forms(folder, wordnet))
    return wordnet


class _Record:
    """One line of a data file."""

    def __init__(self, line: str) -> None:
        columns, _, self.gloss = line.partition("|")
        self.offset, self.file, self.pos, n_words, *rest = columns.split()
        end = 2 * int(n_words, 16)
        # An adjective may carry its position: "galore(ip)".
        self.words = [word.partition("(")[0] for word in rest[0:end:2]]
        self.lex_ids = [int(lex_id, 16) for lex_id in rest[1:end:2]]
        # Each pointer's symbol, and its target's offset and part of speech.
        self.pointers = [rest[i : i + 3] for i in range(end + 1, end + 4 * int(rest[end]), 4)]
        self.supersense = _LEXICOGRAPHER_FILES[int(self.file)]

    def sense_keys(self, adjectives: dict[str, "_Record"]) -> Iterator[str]:
        """As in senseidx(5WN). A satellite's keys name the head of its cluster."""
        head = ":"
        if self.pos == "s":
            first = adjectives[{symbol: offset for symbol, offset, _ in self.pointers}["&"]]
            head = f"{first.words[0].lower()}:{first.lex_ids[0]:02}"
        kind = "nvars".index(self.pos) + 1
        lemmas = [word.lower() for word in self.words]
        for lemma in lemmas:  # "sun" and "Sun" in one synset are one sense.
            yield f"{lemma}%{kind}:{self.file}:{self.lex_ids[lemmas.index(lemma)]:02}:{head}"

    def add_to(
        self,
        wordnet: Wordnet,
        prefix: str,
        ili: str | None,
        index: dict[str, list[str]],
        tag_counts: list[int],
    ) -> None:
        synset_id = f"{prefix}-{self.offset}-{self.pos}"
        lemmas = [word.replace("_", " ") for word in self.words]
        gloss = _split_gloss(self.gloss)
        wordnet.synsets.append(Synset(synset_id, self.pos, self.supersense, *gloss, ili, lemmas[0]))
        for word, lemma, tagged in zip(self.words, lemmas, tag_counts, strict=True):
            number = index[word.lower()].index(self.offset) + 1
            wordnet.senses.append(Sense(lemma, synset_id, number, word_class(self.pos), tagged))
        for symbol, offset, target_pos in self.pointers:
            if symbol in ("@", "@i"):
                target = f"{prefix}-{offset}-{target_pos}"
                wordnet.hypernyms.append(Hypernym(synset_id, target, symbol == "@i"))


def _split_gloss(gloss: str) -> tuple[str, list[str]]:
    start = re.search(r'[;:,]\s*"', gloss)
    end = start.start() if start else len(gloss)
    examples = re.findall(r'"([^"]+)"?', gloss[end:]) if start else []
    return gloss[:end].strip(" ;"), [text.strip() for text in examples if text.strip(" ;")]


def _index_entry(line: str) -> tuple[str, list[str]]:
    lemma, _, n_synsets, *rest = line.split()
    return lemma, rest[-int(n_synsets) :]


def _tag_count(line: str) -> tuple[str, int]:
    """By sense key: the file's sense numbers are those of earlier versions."""
    key, _, count = line.split()
    return re.sub(r"\(\w+\)", "", key), int(count)


def _irregular_forms(folder: Path, wordnet: Wordnet) -> Iterator[IrregularForm]:
    """A line such as "genus genus" says that a word is no regular plural."""
    lemmas = {(sense.lemma.lower(), sense.pos) for sense in wordnet.senses}
    for pos, name in _FILES.items():
        for words in _parse(folder / f"{name}.exc", str.split, needed=False):
            form, *bases = (word.replace("_", " ") for word in words)
            yield from (IrregularForm(form, b, pos) for b in bases if (b, pos) in lemmas)


def _version(folder: Path) -> str:
    with (folder / "data.noun").open(encoding="utf-8", errors="replace") as file:
        found = re.search(r"WordNet (\d[\d.]*) Copyright", file.read(4000))
    return found[1] if found else "unknown"


def _parse(path: Path, parse: Callable[[str], T], needed: bool = True) -> Iterator[T]:
    if not path.exists():
        if needed:
            raise _damaged(f"{path} is missing")
        return
    for number, line in enumerate(path.read_text("utf-8", "replace").splitlines(), 1):
        if line and not line.startswith(" "):  # The licence is indented.
            try:
                yield parse(line)
            except (ValueError, IndexError):
                raise _damaged(f"{path}, line {number} is not in the WNDB format") from None


def _damaged(what: str) -> ToolkitError:
    return ToolkitError(f"{what}. Nothing was stored. Give a whole, unedited WNDB folder.")
