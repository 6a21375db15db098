"""Sentences for nouns, kept apart from the user's own sample."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa

from toolkit import console
from toolkit.corpus.drawing import draw
from toolkit.lexicon import morphology
from toolkit.store.runs import Run, digest
from toolkit.store.store import Store
from toolkit.supersense.nouns import check_language

PER_NOUN = 8
_STAGE = "noun_contexts"


class Context(NamedTuple):
    text: str
    start: int
    end: int
    title: str | None = None

    def window(self, n_words: int) -> "Context":
        """The noun with at most so many words on each side."""
        left = " ".join(self.text[: self.start].split(" ")[-n_words - 1 :])
        right = " ".join(self.text[self.end :].split(" ")[: n_words + 1])
        noun = self.text[self.start : self.end]
        return Context(left + noun + right, len(left), len(left) + len(noun), self.title)


def forms(noun: str) -> list[str]:
    return [noun] if morphology.looks_plural(noun) else [noun, morphology.regular_plural(noun)]


def contexts_of(
    store: Store, corpus: Run | None, nouns: Iterable[str], per_noun: int = PER_NOUN
) -> dict[str, list[Context]]:
    """Up to `per_noun` occurrences of each noun that has any. A noun is looked for once."""
    if corpus is None:
        return {}
    check_language(corpus)
    inputs, wanted = {"corpus": corpus.run_id}, sorted(set(nouns))
    fitting = (run for run in store.log.of_stage(_STAGE) if run.inputs == inputs)
    runs = [run for run in fitting if run.settings["per_noun"] == per_noun]
    tables = {"wanted": pa.table({"word": pa.array(wanted, pa.string())})}
    drawn = store.db.stored("noun_draws", *runs)
    lacking = store.db.sql(f"FROM wanted ANTI JOIN {drawn} USING (word) ORDER BY 1", tables)
    rows = store.db.sql(
        f"FROM {store.db.stored(_STAGE, *runs)} SEMI JOIN wanted USING (word) ORDER BY word, draw",
        tables,
    )
    found = _by_noun(rows.to_arrow_table())
    if missing := [word for (word,) in lacking.fetchall()]:
        found |= _by_noun(_draw(store, corpus, missing, per_noun))
    return found


def _draw(store: Store, corpus: Run, nouns: Sequence[str], per_noun: int) -> pa.Table:
    can_keep = store.can_write()
    console.say(f'Looking for {console.plural(len(nouns), "noun")} in "{corpus.name}".')
    rows = draw(store, corpus, {noun: forms(noun) for noun in nouns}, per_noun, seed=0)
    if can_keep:
        settings = {"nouns": digest(nouns), "per_noun": per_noun}
        run = Run.plan(_STAGE, settings, {"corpus": corpus.run_id})
        store.save(run, {_STAGE: rows, "noun_draws": pa.table({"word": nouns})})
    return rows


def _by_noun(rows: pa.Table) -> dict[str, list[Context]]:
    found = defaultdict(list)
    names = ("word", "text", "char_start", "char_end", "title")
    for word, *context in zip(*(rows[name].to_pylist() for name in names), strict=True):
        found[word].append(Context(*context))
    return dict(found)
