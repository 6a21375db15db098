"""One pass over a corpus for every occurrence of some words, in any case."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from toolkit import console, resources
from toolkit.corpus.tokens import Matcher, Tokens
from toolkit.store.connection import connect
from toolkit.store.runs import Run
from toolkit.store.store import Store

_CHARACTERS_AROUND = 24


def tally(store: Store, corpus: Run, words: Iterable[str], query: str) -> pa.Table:
    """Add up a query's counts, by its first column, over the parts of the corpus.

    The query reads `hits`: spelling, before, after, article_id and intact.
    """
    matcher = Matcher(sorted({word.lower() for word in words}), "en")
    paths = store.paths("sentences", [corpus])
    parts: list[pa.Table] = []
    with console.progress("Reading the corpus", len(paths)) as advance:
        for counts in store.workers.map(partial(_count, matcher, query), paths, "arrays"):
            key, *columns = names = counts.column_names
            sums = pa.concat_tables([*parts, counts]).group_by(key, use_threads=False)
            parts = [sums.aggregate([(name, "sum") for name in columns]).rename_columns(names)]
            advance(1)
    return parts[0]


def count_spellings(store: Store, corpus: Run, words: Iterable[str]) -> dict[str, Counter[str]]:
    """For each word in lower case: "mccartney" gives {"McCartney": 212, "Mccartney": 1}."""
    counts = tally(store, corpus, words, "SELECT spelling, count(*) AS n FROM hits GROUP BY ALL")
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, n in zip(*counts.to_pydict().values(), strict=True):
        found[spelling.lower()][spelling] = n
    return found


def _count(matcher: Matcher, query: str, path: Path) -> pa.Table:
    sentences = pq.ParquetFile(path).read(["text", "article_id", "intact"], use_threads=False)
    tokens = Tokens(pc.utf8_lower(sentences["text"]).combine_chunks(), "en")
    _, first, last = matcher.find(tokens)
    rows = tokens.sentence_of(first)
    found = sentences.take(rows)
    for name, places in (("char_start", tokens.starts[first]), ("char_end", tokens.ends[last])):
        found = found.append_column(name, pa.array(tokens.characters(rows, places)))
    with connect(threads="1") as connection:
        connection.register("found", found)
        hits = connection.sql(resources.sql("supersense/hits"), params={"n": _CHARACTERS_AROUND})
        connection.register("hits", hits.to_arrow_table())
        return connection.sql(query).to_arrow_table()
