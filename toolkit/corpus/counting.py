"""Counting the words and phrases of a corpus. Counts ignore letter case, as count lists do."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from toolkit import console
from toolkit.corpus.case import lower
from toolkit.corpus.tokens import Indices, Matcher, Tokens
from toolkit.store.runs import Run, digest
from toolkit.store.store import Store


def count_words(sentences: pa.Table, language: str) -> pa.Table:
    return Tokens(sentences["text"].combine_chunks(), language).counts()


def count_phrases(store: Store, corpus: Run, entries: Iterable[str]) -> None:
    """Count, in one pass, those of the entries that are phrases and have not been counted."""
    language = corpus.details["language"]
    counted = store.db.column("SELECT word FROM current_phrase_counts")
    wanted = sorted({lower(entry).replace("’", "'") for entry in entries}.difference(counted))
    is_phrase = Tokens(pa.array(wanted, pa.string()), language).lengths > 1
    phrases = [entry for entry, keep in zip(wanted, is_phrase, strict=True) if keep]
    matcher = Matcher(phrases, language)
    if not matcher.can_match.any():
        return
    run = Run.plan("phrases", {"phrases": digest(phrases)}, store.log.inputs("corpus"))
    draft = store.begin(run)
    paths = store.paths("sentences", [corpus])
    totals = np.zeros(len(phrases), np.int64)
    console.say(f'Counting {console.plural(len(phrases), "phrase")} in "{corpus.name}".')
    with console.progress("Counting phrases", len(paths)) as advance:
        for found in store.workers.map(partial(_count, matcher, language), paths, "arrays"):
            totals += found
            advance(1)
    rows = pa.table({"word": phrases, "count": totals}).filter(matcher.can_match)
    draft.part().write("phrase_counts", rows)
    store.publish(draft)


def _count(matcher: Matcher, language: str, path: Path) -> Indices:
    text = pq.ParquetFile(path).read(["text"], use_threads=False)["text"].combine_chunks()
    matches = matcher.find(Tokens(pc.utf8_lower(text), language))
    return np.bincount(matches.form, minlength=len(matcher.can_match))
