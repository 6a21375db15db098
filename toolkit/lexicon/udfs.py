"""The similarity measures as functions for SQL, of synsets and of words."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import Lexicon
from toolkit.lexicon.similarity import Similarity
from toolkit.lexicon.taxonomy import Nodes
from toolkit.store.arrays import doubles, numbers
from toolkit.store.database import Database

Udf = Callable[..., pa.Array]
_SHIFT = np.uint64(64 - 19)  # About two buckets for each id and name of WordNet.


def of_synsets(db: Database, name: str) -> Udf:
    similarity: Similarity = db.once(Similarity)
    index: _Index = db.once(_Index)
    return lambda *columns: doubles(similarity.measure(name, *index.pairs(*columns)))


def subsumer(db: Database) -> Udf:
    similarity: Similarity = db.once(Similarity)
    index: _Index = db.once(_Index)
    ids = similarity.taxonomy.ids

    def function(*columns: pa.ChunkedArray) -> pa.Array:
        nodes = similarity.subsumer(*index.pairs(*columns))
        return ids.take(pa.array(nodes, mask=nodes < 0))

    return function


def of_words(db: Database, name: str) -> Udf:
    """The measure for the best-matching pair of two words' noun senses."""
    similarity: Similarity = db.once(Similarity)
    reader, nodes = db.twin(), {None: np.empty(0, np.int64)}
    node_of = {synset: node for node, synset in enumerate(similarity.taxonomy.ids.to_pylist())}

    def function(first: pa.ChunkedArray, second: pa.ChunkedArray) -> pa.Array:
        left, right = first.to_pylist(), second.to_pylist()
        if new := {*left, *right} - nodes.keys():
            lexicon = Lexicon(reader, new, str(db.log.value("language")))
            found = {word: lexicon.look_up(word).synsets for word in new}
            nodes.update({w: np.array([node_of[i] for i in ids], int) for w, ids in found.items()})
        a = [np.repeat(nodes[x], len(nodes[y])) for x, y in zip(left, right, strict=True)]
        b = [np.tile(nodes[y], len(nodes[x])) for x, y in zip(left, right, strict=True)]
        best = np.full(len(a), np.nan)
        rows = np.repeat(np.arange(len(a)), [len(senses) for senses in a])
        np.fmax.at(best, rows, similarity.measure(name, np.concatenate(a), np.concatenate(b)))
        return doubles(best)

    return function


class _Index:
    """The nodes of synset ids and names, found by the first bits of DuckDB's hashes of them."""

    def __init__(self, db: Database) -> None:
        rows = db.sql("SELECT hash(synset_id), hash(name) FROM current_taxonomy").to_arrow_table()
        hashes = np.concatenate(list(map(numbers, rows.columns)))
        order = np.argsort(hashes)
        self._hashes = np.append(hashes[order], ~np.uint64(0))
        self._nodes = np.append(order % len(rows), -1).astype(np.int32)
        sizes = np.bincount(
            (hashes >> _SHIFT).astype(int), minlength=int(~np.uint64(0) >> _SHIFT) + 1
        )
        self._buckets = (np.cumsum(sizes) - sizes).astype(np.int32)

    def pairs(self, *columns: pa.ChunkedArray) -> tuple[Nodes, Nodes]:
        """From two columns of synsets and two of their hashes. NULL is -1."""
        return self._nodes_of(columns[0], columns[2]), self._nodes_of(columns[1], columns[3])

    def _nodes_of(self, synsets: pa.ChunkedArray, hashes: pa.ChunkedArray) -> Nodes:
        wanted = numbers(hashes)
        places = self._buckets.take((wanted >> _SHIFT).view(np.int64)).astype(np.int64)
        while (is_early := (found := self._hashes.take(places)) < wanted).any():
            places += is_early
        is_known = found == wanted
        if len(wanted) - np.count_nonzero(is_known) > synsets.null_count:
            raise ToolkitError(
                f'The active wordnet has no synset "{synsets.filter(~is_known).drop_null()[0]}". '
                "Give a synset_id, or a name such as bird.n.01, from the view `synsets`."
            )
        return np.where(is_known, self._nodes.take(places), np.int64(-1))
