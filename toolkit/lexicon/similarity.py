"""Similarity of synsets, for arrays of pairs. NaN stands for undefined, and reaches SQL as NULL."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import Lexicon
from toolkit.lexicon.taxonomy import Nodes, Taxonomy
from toolkit.store.database import Database

Values = NDArray[np.float64]

# NLTK's stand-in for infinity: Jiang-Conrath at distance 0, and the IC of an unseen synset.
_INFINITE = 1e300


class Similarity:
    def __init__(self, taxonomy: Taxonomy, load_ic: Callable[[], Values]) -> None:
        self.taxonomy = taxonomy
        self._load_ic = load_ic

    @classmethod
    def load(cls, db: Database) -> "Similarity":
        def load_ic() -> Values:
            column = db.twin().sql("SELECT ic FROM current_ic").to_arrow_table()["ic"]
            return column.fill_null(_INFINITE).to_numpy()

        return cls(db.once(Taxonomy.load), load_ic)

    @cached_property
    def ic(self) -> Values:
        return self._load_ic()

    def measure(self, name: str, a: Nodes, b: Nodes) -> Values:
        """One of the measures below, where both synsets lie in the same hierarchy."""
        classes = self.taxonomy.word_class
        has_hierarchy = self.taxonomy.class_depth[classes[a]] > 0
        defined = (a >= 0) & (b >= 0) & (classes[a] == classes[b]) & (has_hierarchy | (a == b))
        values = np.full(len(a), np.nan)
        with np.errstate(divide="ignore", invalid="ignore"):
            values[defined] = getattr(self, name)(a[defined], b[defined])
        values[np.isinf(values)] = np.nan
        return values

    def lin(self, a: Nodes, b: Nodes) -> Values:
        return np.where(a == b, 1.0, 2 * self.resnik(a, b) / (self.ic[a] + self.ic[b]))

    def resnik(self, a: Nodes, b: Nodes) -> Values:
        shared = self.taxonomy.shared(a, b)
        most = np.zeros(len(a))
        np.maximum.at(most, shared.pair, self.ic[shared.ancestor])
        return most

    def jiang_conrath(self, a: Nodes, b: Nodes) -> Values:
        distance = self.ic[a] + self.ic[b] - 2 * self.resnik(a, b)
        similarity = np.where(distance == 0, _INFINITE, 1 / distance)
        has_root = (self.ic[a] == 0) | (self.ic[b] == 0)
        return np.where(a == b, _INFINITE, np.where(has_root, 0.0, similarity))

    def path_length(self, a: Nodes, b: Nodes) -> Values:
        tree = self.taxonomy
        shared = tree.shared(a, b)
        through_root = tree.root_distance[a] + tree.root_distance[b]
        lengths = np.where(tree.needs_root[tree.word_class[a]], through_root, np.inf)
        np.minimum.at(lengths, shared.pair, shared.distance.astype(float))
        return lengths

    def path_similarity(self, a: Nodes, b: Nodes) -> Values:
        return 1 / (1 + self.path_length(a, b))

    def leacock_chodorow(self, a: Nodes, b: Nodes) -> Values:
        tree = self.taxonomy
        depth = (tree.class_depth + tree.needs_root)[tree.word_class[a]]
        return -np.log((self.path_length(a, b) + 1) / (2 * depth))

    def wu_palmer(self, a: Nodes, b: Nodes) -> Values:
        """With NLTK's choice of subsumer: the deepest by its shortest way up, `a` on a tie."""
        tree = self.taxonomy
        shared = tree.shared(a, b)
        ties = np.where(shared.ancestor == a[shared.pair], -1, self._name_order[shared.ancestor])
        top = _first(len(a), shared.pair, shared.ancestor, ties, -tree.min_depth[shared.ancestor])
        is_a_top = (tree.min_depth[top] == 0) & (top != a) & tree.needs_root[tree.word_class[a]]
        is_virtual = (top < 0) | is_a_top
        depth = np.where(is_virtual, 1, tree.max_depth[top] + 1)
        lengths = self.path_length(a, top) + self.path_length(b, top)
        lengths = np.where(is_virtual, tree.root_distance[a] + tree.root_distance[b], lengths)
        return 2 * depth / (lengths + 2 * depth)

    def subsumer(self, a: Nodes, b: Nodes) -> Nodes:
        """The most informative shared ancestor, or -1."""
        shared = self.taxonomy.shared(a, b)
        best = _first(
            len(a), shared.pair, shared.ancestor, shared.distance, -self.ic[shared.ancestor]
        )
        return np.where((a < 0) | (b < 0), -1, best)

    @cached_property
    def _name_order(self) -> Nodes:
        return pc.rank(self.taxonomy.names).to_numpy().astype(np.int64)


def _first(n: int, pairs: Nodes, nodes: Nodes, *keys: NDArray[np.number]) -> Nodes:
    """Each pair's first node when sorted by the keys, the last key first; -1 where it has none."""
    order = np.lexsort((*keys, pairs))
    leaders = order[np.diff(pairs[order], prepend=-1) != 0]
    first = np.full(n, -1)
    first[pairs[leaders]] = nodes[leaders]
    return first


class _Nodes:
    """The nodes of synset ids and names, found by DuckDB's hashes of them."""

    def __init__(self, db: Database) -> None:
        query = "SELECT unnest([hash(synset_id), hash(name)]) AS hash, node FROM current_taxonomy"
        rows = db.sql(query).fetchnumpy()
        order = np.argsort(rows["hash"])
        self._hashes, self._nodes = rows["hash"][order], rows["node"][order].astype(np.int64)

    def of(self, synsets: pa.Array, hashes: pa.Array) -> Nodes:
        """-1 for NULL."""
        wanted, is_null = np.asarray(hashes), np.asarray(synsets.is_null())
        places = np.searchsorted(self._hashes, wanted).clip(max=len(self._hashes) - 1)
        if len(unknown := np.flatnonzero((self._hashes[places] != wanted) & ~is_null)):
            raise ToolkitError(
                f'The active wordnet has no synset "{synsets[unknown[0]]}". Give a synset_id, or a '
                "name such as bird.n.01, from the view `synsets`."
            )
        return np.where(is_null, -1, self._nodes[places])


def udf(db: Database, name: str) -> Callable[..., pa.Array]:
    similarity: Similarity = db.once(Similarity.load)
    tree, index = similarity.taxonomy, db.once(_Nodes)

    def function(first: pa.Array, second: pa.Array, *hashes: pa.Array) -> pa.Array:
        a, b = index.of(first, hashes[0]), index.of(second, hashes[1])
        if name == "subsumer":
            nodes = similarity.subsumer(a, b)
            return tree.ids.take(pa.array(nodes, mask=nodes < 0))
        return pa.array(similarity.measure(name, a, b), from_pandas=True)

    return function


def word_udf(db: Database, name: str) -> Callable[[pa.Array, pa.Array], pa.Array]:
    """The measure for the best-matching pair of two words' noun senses."""
    similarity: Similarity = db.once(Similarity.load)
    reader, nodes = db.twin(), {None: np.empty(0, np.int64)}
    node_of = {synset: node for node, synset in enumerate(similarity.taxonomy.ids.to_pylist())}

    def function(first: pa.Array, second: pa.Array) -> pa.Array:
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
        return pa.array(best, from_pandas=True)

    return function
