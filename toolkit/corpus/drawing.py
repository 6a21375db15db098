"""Drawing sentences for many words in one pass over a corpus, whatever its parts and order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from toolkit import console, resources
from toolkit.corpus.sentences import text_hashes
from toolkit.corpus.tokens import Matcher, Tokens
from toolkit.store.connection import connect
from toolkit.store.runs import Run
from toolkit.store.schema import arrow_schema
from toolkit.store.store import Store

MIN_WORDS, MAX_WORDS = 5, 200
_MIN_POOL = 10_000

Lots = NDArray[np.uint64]


@dataclass(frozen=True)
class _Targets:
    matcher: Matcher
    uses: pa.Table  # form, word_index, form_rank: "pants" may serve both "pant" and "pants"
    seeds: Lots
    per_word: int
    language: str


def draw(
    store: Store, corpus: Run, forms: Mapping[str, Sequence[str]], per_word: int, seed: int
) -> pa.Table:
    """Rows of `occurrences`. Each word's forms come in order of preference."""
    words = sorted(forms)
    targets = _targets(words, forms, per_word, seed, corpus.details["language"])
    # Once a word has its fill, only a lower lot can get in, and later parts send nothing else.
    bars = np.full(len(words), np.iinfo(np.uint64).max, np.uint64)
    paths = store.paths("sentences", [corpus])

    def jobs() -> Iterator[tuple[Path, _Targets, Lots]]:
        return ((path, targets, bars.copy()) for path in paths)

    pool: list[pa.Table] = []
    with console.progress("Sampling", len(paths)) as advance:
        for candidates in store.workers.map(_candidates, jobs(), "arrays"):
            pool.append(candidates)
            if sum(map(len, pool[1:])) > max(len(pool[0]), _MIN_POOL):
                pool = [_best(pool, per_word)]
                _lower(bars, pool[0], per_word)
            advance(1)
    best = _best(pool, per_word)
    spans = zip(
        *(best[name].to_pylist() for name in ("text", "char_start", "char_end")), strict=True
    )
    best = best.append_column("word", pa.array(words, pa.string()).take(best["word_index"]))
    best = best.append_column("form", pa.array([t[a:b] for t, a, b in spans], pa.string()))
    return best.select(arrow_schema("occurrences").names)


def _targets(
    words: list[str], forms: Mapping[str, Sequence[str]], per_word: int, seed: int, language: str
) -> _Targets:
    places: dict[str, int] = {}
    uses = [
        (places.setdefault(form.replace("’", "'"), len(places)), index, rank)
        for index, word in enumerate(words)
        for rank, form in enumerate(forms[word])
    ]
    table = pa.table(list(np.array(uses).T), names=["form", "word_index", "form_rank"])
    seeds = text_hashes(f"{seed}:{word}" for word in words)
    return _Targets(Matcher(list(places), language), table, seeds, per_word, language)


def _candidates(job: tuple[Path, _Targets, Lots]) -> pa.Table:
    path, targets, bars = job
    sentences = pq.ParquetFile(path).read(use_threads=False)
    tokens = Tokens(sentences["text"].combine_chunks(), targets.language)
    hits = _hits(sentences, tokens, targets, bars)
    with connect(threads="1") as connection:
        connection.register("hits", hits)
        query, values = resources.sql("stages/sample_part"), {"per_word": targets.per_word}
        found = connection.sql(query, params=values).to_arrow_table()
    rows = found["row"].to_numpy()
    return pa.table(
        {name: found[name] for name in ("word_index", "form_rank", "turn", "lot", "text_hash")}
        | {name: sentences[name].take(rows) for name in ("sentence_id", "title", "text")}
        | {
            "char_start": tokens.characters(rows, tokens.starts[found["first_token"].to_numpy()]),
            "char_end": tokens.characters(rows, tokens.ends[found["last_token"].to_numpy()]),
            "draw": np.zeros(len(rows), np.int64),
        }
    )


def _hits(sentences: pa.Table, tokens: Tokens, targets: _Targets, bars: Lots) -> pa.Table:
    matches = pa.table(list(targets.matcher.find(tokens)), ["form", "first_token", "last_token"])
    hits = matches.join(targets.uses, "form", join_type="inner", use_threads=False)
    rows = tokens.sentence_of(hits["first_token"].to_numpy())
    words = hits["word_index"].to_numpy()
    hashes = sentences["text_hash"].to_numpy()[rows]
    drawn = lots(hashes, targets.seeds[words])
    usable = sentences["intact"].to_numpy() & (tokens.lengths >= MIN_WORDS)
    usable &= tokens.lengths <= MAX_WORDS
    articles = np.cumsum(sentences["position"].to_numpy() == 0)
    added = {"row": rows, "article": articles[rows], "text_hash": hashes, "lot": drawn}
    for name, column in added.items():
        hits = hits.append_column(name, pa.array(column))
    return hits.filter(usable[rows] & (drawn <= bars[words]))


def lots(hashes: Lots, seeds: Lots) -> Lots:
    """The finaliser of SplitMix64. Unlike a library's hash, it never changes between versions."""
    x = hashes ^ seeds
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


def _best(pool: list[pa.Table], per_word: int) -> pa.Table:
    with connect() as connection:
        connection.register("candidates", pa.concat_tables(pool))
        query = resources.sql("stages/sample_best")
        return connection.sql(query, params={"per_word": per_word}).to_arrow_table()


def _lower(bars: Lots, best: pa.Table, per_word: int) -> None:
    is_last = pc.field("draw") == per_word
    full = best.filter(is_last & (pc.field("form_rank") == 0) & (pc.field("turn") == 1))
    bars[full["word_index"].to_numpy()] = full["lot"].to_numpy()
