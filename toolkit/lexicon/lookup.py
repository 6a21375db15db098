"""From a word as someone spelt it to the form that is looked up, and to its senses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from toolkit.corpus.case import lower
from toolkit.errors import ToolkitError
from toolkit.lexicon import morphology
from toolkit.lexicon.ingest import active_wordnet
from toolkit.store.database import Database
from toolkit.store.runs import Log
from toolkit.store.store import Store

_SYNSET_NAME = re.compile(r"(\S+)\.[nvasr]\.\d\d")
_CAPITALISES_NOUNS = {"de", "lb"}
_AMERICAN = [("our", "or"), (r"re\b", "er"), (r"is(?=e|ation)", "iz"), ("ae", "e"), ("oe", "e")]
_AMERICAN += [(r"ll(?=e|ing)", "l"), (r"ence\b", "ense"), (r"mme\b", "m"), ("ph", "f")]


class Spelling(NamedTuple):
    text: str
    hint: str | None  # "animal" in "bat (animal)", or the name of a synset

    @classmethod
    def parse(cls, given: str) -> "Spelling":
        given = " ".join(unicodedata.normalize("NFC", given).replace("’", "'").split())
        if name := _SYNSET_NAME.fullmatch(given):
            return cls(name[1].replace("_", " "), given)
        hinted = re.fullmatch(r"(.+?) ?\(([^()]+)\)", given)
        text, hint = (hinted[1], hinted[2].strip()) if hinted else (given, None)
        text = re.sub(r"(?<=\w{3})/(?:e?s|a)\b", "", text)  # "mono/s", "enfermero/a"
        return cls(re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", text), hint)


class Entry(NamedTuple):
    word: str
    synsets: list[str]
    head_synsets: list[str]  # of "vegetable", for "green vegetable"
    head: str
    pin: str | None = None


class _Sense(NamedTuple):
    lemma: str
    synset_id: str
    pos: str


class Lexicon:
    """As much of the active wordnet as some words need: nothing, if it is of another language."""

    def __init__(self, db: Database, spellings: Iterable[str], language: str) -> None:
        self.db, self.language = db, language
        self.has_wordnet = has_wordnet(db.log, language)
        self.senses: dict[str, list[_Sense]] = defaultdict(list)
        self._plurals_of: dict[str, list[str]] = defaultdict(list)
        self._singulars_of: dict[str, list[str]] = defaultdict(list)
        if not self.has_wordnet:
            return
        query = "SELECT form, lemma FROM irregular_forms WHERE pos = 'n' ORDER BY ALL"
        for plural, singular in self.db.sql(query).fetchall():
            self._plurals_of[singular].append(plural)
            self._singulars_of[plural].append(singular)
        parts = [part for given in set(spellings) for part in Spelling.parse(given) if part]
        parts += [head for part in parts for head in self._heads(part)]
        self._fetch({form for part in parts for stage in self._stages(part) for form in stage})

    def look_up(
        self, given: str, *, trust_case: bool = True, pos: str = "n", pin: str | None = None
    ) -> Entry:
        text, hint = Spelling.parse(given)
        senses = self._senses(text, pos)
        word = self._word(text, senses, trust_case)
        head = next((head for head in self._heads(text) if self._senses(head, pos)), text)
        synsets = list(dict.fromkeys(sense.synset_id for sense in senses))
        if pin := pin or (hint if hint and _SYNSET_NAME.fullmatch(hint) else None):
            return Entry(word, self._pinned(pin), [], text, pin)
        if hint and len(synsets) > 1:
            synsets = self._hinted(synsets, hint) or synsets
        heads = list(dict.fromkeys(sense.synset_id for sense in self._senses(head, pos)))
        return Entry(word, synsets, heads, head)

    def forms(self, word: str) -> list[str]:
        """What counts as an occurrence, best first: the word, the wordnet's spelling, plurals."""
        lemmas = [sense.lemma for sense in self._senses(word, "n") if _respaced(sense.lemma, word)]
        singulars = list(dict.fromkeys([word, *lemmas[:1]]))
        return list(
            dict.fromkeys(singulars + [p for form in singulars for p in self._plurals(form)])
        )

    def _plurals(self, word: str) -> list[str]:
        """Irregular ones first. English nouns that have those often have the regular one too."""
        listed = _inflect(word, self._plurals_of)
        if self.language != "en" or morphology.looks_plural(word):
            return listed
        return list(dict.fromkeys([*listed, morphology.regular_plural(word)]))

    def _singulars(self, text: str) -> list[str]:
        guesses = morphology.singular_guesses(text) if self.language == "en" else []
        return _inflect(text, self._singulars_of) or guesses

    def _stages(self, text: str) -> list[list[str]]:
        """Spellings to try, a group at a time. "glasses" and "glass" are in one group."""
        text = lower(text)
        joined = [re.sub("[ -]", joint, text) for joint in (" ", "-", "")]
        spellings = [text, *joined, text.replace(" ", "-", 1)]
        if self.language != "en":
            return [[form, *self._singulars(form)] for form in dict.fromkeys(spellings)]
        spellings += english_variants(text)
        stages = [[form, *self._singulars(form)] for form in dict.fromkeys(spellings)]
        return [*stages, [morphology.regular_plural(text)]]

    def _heads(self, text: str) -> list[str]:
        """Ever shorter phrases around the head: "bird of prey" before "bird"."""
        if self.language != "en":
            return []
        before, head, after = morphology.split_head(text)
        words = (before + head).replace("-", " ").split()
        tails = [" ".join(words[start:]) for start in range(len(words))]
        return [form for tail in tails for form in (tail + after, tail) if form != text]

    def _senses(self, text: str, pos: str) -> list[_Sense]:
        stages = self._stages(text) if pos == "n" else [[lower(text)]]
        for stage in stages:
            if found := [s for form in stage for s in self.senses.get(form, ()) if s.pos == pos]:
                return found
        return []

    def _word(self, text: str, senses: list[_Sense], trust_case: bool) -> str:
        lemmas = [s.lemma for s in senses if lower(s.lemma) == lower(senses[0].lemma)]
        if lemmas and _respaced(lemmas[0], text):  # Corpora write "razor blade", not "razorblade".
            lemmas = []
        if (
            trust_case
            and (text in lemmas or not lemmas)
            and self.language not in _CAPITALISES_NOUNS
        ):
            return text
        if lemmas:
            return next((lemma for lemma in lemmas if lemma.islower()), lemmas[0])
        if self.language not in _CAPITALISES_NOUNS:
            return lower(text)
        *before, noun = (lower(text) if text.isupper() and not trust_case else text).split(" ")
        return " ".join([*before, noun[:1].upper() + noun[1:]])

    def _fetch(self, forms: set[str]) -> None:
        rows = self.db.sql(
            """SELECT lower(lemma), lemma, synset_id, pos FROM senses
            WHERE lower(lemma) IN (SELECT unnest($forms)) ORDER BY pos, sense_number, lemma""",
            forms=sorted(forms),
        )
        for key, *sense in rows.fetchall():
            self.senses[key].append(_Sense(*sense))

    def _pinned(self, pin: str) -> list[str]:
        query = "SELECT synset_id FROM synsets WHERE $pin IN (name, synset_id)"
        return self.db.column(query, pin=pin) if self.has_wordnet else []

    def _hinted(self, synsets: list[str], hint: str) -> list[str]:
        """The senses that lie under the hint, else those whose definition has it."""
        tops = [sense.synset_id for sense in self._senses(hint, "n")]
        rows = self.db.sql(
            """SELECT synset_id, bool_or(list_contains($tops::VARCHAR[], ancestor_id)),
                contains(lower(any_value(definition)), lower($hint))
            FROM ancestors JOIN synsets USING (synset_id)
            WHERE list_contains($synsets, synset_id) GROUP BY synset_id ORDER BY synset_id""",
            **{"tops": tops, "synsets": synsets, "hint": hint},
        ).fetchall()
        return [row[0] for row in rows if row[1]] or [row[0] for row in rows if row[2]]


def english_variants(text: str) -> list[str]:
    """The word without its accents, and as Americans might spell it."""
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return [bare, *(re.sub(ours, theirs, text) for ours, theirs in _AMERICAN)]


def _respaced(lemma: str, text: str) -> bool:
    """Whether the two differ in their spaces and hyphens, and in nothing else but case."""
    a, b = lower(lemma), lower(text)
    return a != b and re.sub("[ -]", "", a) == re.sub("[ -]", "", b)


def _inflect(phrase: str, forms: dict[str, list[str]]) -> list[str]:
    before, head, after = morphology.split_head(phrase)
    return forms.get(phrase) or [before + form + after for form in forms.get(head, ())]


def case_is_meant(spellings: Collection[str]) -> bool:
    """In a list that capitalises most words, a capital says nothing about one."""
    return len(spellings) < 3 or 2 * sum(text[:1].isupper() for text in spellings) <= len(spellings)


def has_wordnet(log: Log, language: str) -> bool:
    return bool(log.provider("wordnet")) and log.value("language") == language


def prepare_wordnet(store: Store, language: str) -> None:
    """English gets WordNet 3.0 unless there is another. Other languages can do without one."""
    if language == "en":
        active_wordnet(store)


def check_words(words: Iterable[str]) -> None:
    if any(not word.strip() for word in words):
        raise ToolkitError("One of the words is empty. Leave it out.")
