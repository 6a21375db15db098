"""Between columns of vectors and matrices."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from toolkit.store.database import Database

Matrix = NDArray[np.float32]

_VECTORS_AT_ONCE = 100_000


class Embedded(NamedTuple):
    word: str
    keys: pa.Table
    vectors: Matrix


def to_column(vectors: Matrix) -> pa.Array:
    offsets = np.arange(0, vectors.size + 1, vectors.shape[-1], dtype=np.int32)
    return pa.ListArray.from_arrays(offsets, vectors.reshape(-1))


def to_matrix(column: pa.ChunkedArray) -> Matrix:
    return pc.list_flatten(column).to_numpy().reshape(len(column), -1 if len(column) else 0)


def unit(vectors: Matrix) -> Matrix:
    """Scaled to length 1. A vector of zeros has no direction, and becomes NaN."""
    with np.errstate(invalid="ignore"):
        return vectors / np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]


def token_vectors(db: Database, model: str, layer: int, words: Sequence[str]) -> Iterator[Embedded]:
    """Each embedded word with its sentence ids and vectors. Memory holds a few words at a time."""
    per_word = max((run.settings["per_word"] for run in db.log.of_stage("sample")), default=1)
    step, ordered = max(1, _VECTORS_AT_ONCE // per_word), sorted(words)
    for group in (ordered[start : start + step] for start in range(0, len(ordered), step)):
        rows = keyed(db, "token_embeddings", "sentence_id", model, layer, group)
        yield from by_word(rows, "sentence_id")


def keyed(
    db: Database, view: str, columns: str, model: str, layer: int, words: Sequence[str]
) -> pa.Table:
    """Some words' rows of a view of vectors. The range lets DuckDB skip the other row groups."""
    return db.sql(
        f"""SELECT word, {columns}, vector FROM {view}
        WHERE model = $model AND layer = $layer AND word BETWEEN $first AND $last
            AND word IN (SELECT unnest($words))""",
        **{"model": model, "layer": layer, "first": min(words), "last": max(words)},
        words=list(words),
    ).to_arrow_table()


def by_word(rows: pa.Table, *order: str) -> Iterator[Embedded]:
    """Each word's rows and vectors, in a fixed order. Only the keys are sorted, not the vectors."""
    matrix, keys = to_matrix(rows["vector"]), rows.drop_columns("vector")
    places = pc.sort_indices(keys, [(name, "ascending") for name in ("word", *order)]).to_numpy()
    keys = keys.take(places)
    words = keys["word"].to_numpy()
    bounds = [0, *(np.flatnonzero(words[1:] != words[:-1]) + 1), len(words)] if len(words) else []
    for start, end in pairwise(bounds):
        yield Embedded(words[start], keys.slice(start, end - start), matrix[places[start:end]])
