"""A seeded share of a corpus, for work that would take days on all of Wikipedia."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from toolkit import console
from toolkit.corpus.drawing import lots
from toolkit.corpus.sentences import text_hashes
from toolkit.corpus.tokens import Tokens
from toolkit.errors import ToolkitError
from toolkit.store.runs import Run
from toolkit.store.store import Store

_MAX_VOCABULARY = 200_000


class WordStream(NamedTuple):
    vocabulary: list[str]  # in lower case, most frequent first
    ids: NDArray[np.int32]  # the sentences end to end; -1 for a word outside the vocabulary
    lengths: NDArray[np.int64]


def subsample(store: Store, corpus: Run, max_words: int, seed: int) -> Iterator[pa.Table]:
    """The sentences whose `lot` is low enough, by part. A smaller share lies within a larger."""
    share = min(1.0, max_words / max(1, corpus.details["words"]))
    if share < 1:
        console.say(f'Taking a seeded {share:.1%} of the sentences of "{corpus.name}".')
    salt, bar = text_hashes([f"subsample:{seed}"]), np.uint64(int(share * 2**64) - 1)

    def read(path: Path) -> pa.Table:
        sentences = pq.ParquetFile(path).read()
        drawn = lots(sentences["text_hash"].to_numpy(), salt)
        return sentences.append_column("lot", pa.array(drawn)).filter(drawn <= bar)

    return map(read, store.paths("sentences", [corpus]))


def word_stream(store: Store, corpus: Run, max_words: int, min_count: int, seed: int) -> WordStream:
    """The sentences come in the order of their lots, so the order of the parts does not matter."""
    least = min_count * max(1, corpus.details["words"] / max_words)
    vocabulary = store.db.column(
        f"""SELECT word FROM {store.db.stored("word_counts", corpus)} WHERE count >= $least
        ORDER BY count DESC, word LIMIT {_MAX_VOCABULARY}""",
        least=least,
    )
    if len(vocabulary) < 2:
        raise ToolkitError(
            f'The corpus "{corpus.name}" is too small to train vectors. Add more text.'
        )
    known, parts = pa.array(vocabulary), []
    for sentences in subsample(store, corpus, max_words, seed):
        tokens = Tokens(
            pc.utf8_lower(sentences["text"]).combine_chunks(), corpus.details["language"]
        )
        offsets = np.concatenate([[0], np.cumsum(tokens.lengths)])
        ids = pa.LargeListArray.from_arrays(offsets, pc.index_in(tokens.words, known).fill_null(-1))
        parts.append(pa.table({"lot": sentences["lot"], "ids": ids}))
    ids = pa.concat_tables(parts).sort_by("lot")["ids"]
    lengths = pc.list_value_length(ids).to_numpy()
    return WordStream(vocabulary, pc.list_flatten(ids).to_numpy(), lengths)
