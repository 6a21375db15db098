"""The two test sets: the nouns that are new in a later wordnet, and held-out nouns of the old."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from toolkit import console, resources
from toolkit.errors import ToolkitError
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense.contexts import contexts_of, forms
from toolkit.supersense.nouns import LABELS, Nouns, is_lower_case_word, shuffled
from toolkit.supersense.scanning import count_spellings

NEW, HELD_OUT = "new", "held-out"
# Sentences and titles start with capitals, so a common noun need not be mostly in lower case.
_LOWER_CASE_SHARE = 0.2


class TestNoun(NamedTuple):
    test_set: str
    word: str
    supersense: str
    count: int  # type: ignore[assignment]  # The column hides a method of tuples.
    is_lower_case: bool
    hypernyms: list[str]  # ids in the old wordnet


@dataclass
class Split:
    store: Store
    run: Run
    old: Run
    corpus: Run

    @property
    def name(self) -> str:
        return self.run.name

    @property
    def inputs(self) -> dict[str, str]:
        return dict(self.run.provides) | self.run.inputs

    @cached_property
    def tests(self) -> list[TestNoun]:
        rows = self.store.read("supersense_test_nouns", self.run).order("test_set, word")
        return list(map(TestNoun._make, rows.select(*TestNoun._fields).fetchall()))

    @cached_property
    def training(self) -> Nouns:
        return Nouns.load(self.store.db, self.old).without(test.word for test in self.tests)


def split(store: Store, corpus: Run, old: Run, new: Run, n_held_out: int, seed: int) -> Split:
    name = f"{old.name} → {new.name}"
    settings = {"name": name, "old": old.run_id, "new": new.run_id}
    settings |= {"held_out": str(n_held_out), "seed": str(seed)}
    run = Run.plan("supersense_split", settings, {"corpus": corpus.run_id}, f"split:{name}")
    if not (stored := store.reuse(run)):
        store.lock()
        tests = _test_nouns(store, corpus, old, new, n_held_out, seed)
        run.details = {"corpus": corpus.name, **Counter(test.test_set for test in tests)}
        rows = pa.Table.from_pylist([test._asdict() for test in tests])
        stored = store.save(run, {"supersense_test_nouns": rows}, experiment=name)
    return Split(store, stored, old, corpus)


def _test_nouns(
    store: Store, corpus: Run, old_run: Run, new_run: Run, n_held_out: int, seed: int
) -> list[TestNoun]:
    old, new = Nouns.load(store.db, old_run), Nouns.load(store.db, new_run)
    occurring = contexts_of(store, corpus, old.unambiguous)
    held_out = shuffled(occurring, "held out", seed)[: min(n_held_out, len(occurring) // 4)]
    added = [word for word in new.unambiguous if word.lower() not in old.senses]
    seen = count_spellings(store, corpus, (f for word in added + held_out for f in forms(word)))
    has_case = any(word != word.lower() for word in new.unambiguous)
    spelt = {word if has_case else _usual_spelling(word, seen[word]): word for word in added}
    found = contexts_of(store, corpus, spelt)
    if not found or not held_out:
        raise ToolkitError(
            f'Too few nouns occur in "{corpus.name}": {len(found):,} of the {len(added):,} that '
            f"{new_run.name} adds to {old_run.name}, and {len(occurring):,} old ones. "
            "Check that --old is the earlier wordnet, or add more text."
        )
    console.say(f"Of the {len(added):,} new nouns with one supersense, {len(found):,} occur.")

    def test(test_set: str, word: str, label: int, hypernyms: list[str]) -> TestNoun:
        count = sum(seen[form.lower()][form] for form in forms(word))
        is_lower_case = is_lower_case_word(word.lower()) and word.lower() in seen[word.lower()]
        return TestNoun(test_set, word, LABELS[label], count, is_lower_case, hypernyms)

    twins = _twins(store, old_run, new_run)
    return [
        test(NEW, word, new.unambiguous[spelt[word]], _hypernyms(new, word, twins))
        for word in sorted(found)
    ] + [test(HELD_OUT, word, old.unambiguous[word], _hypernyms(old, word)) for word in held_out]


def _usual_spelling(word: str, spellings: Counter[str]) -> str:
    """For a wordnet that is all in lower case."""
    if spellings[word] >= _LOWER_CASE_SHARE * spellings.total():
        return word
    return max(sorted(spellings), key=spellings.__getitem__)


def _twins(store: Store, old: Run, new: Run) -> dict[str, str]:
    synsets = {"old": store.db.stored("synsets", old), "new": store.db.stored("synsets", new)}
    query = resources.sql("supersense/twin_synsets").format(**synsets)
    return dict(store.db.sql(query).fetchall())


def _hypernyms(nouns: Nouns, word: str, twins: dict[str, str] | None = None) -> list[str]:
    ids = {parent for synset in nouns.senses[word.lower()] for parent in synset.hypernyms}
    return sorted(ids if twins is None else {twins[key] for key in ids if key in twins})
