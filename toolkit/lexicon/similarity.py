"""Similarity of synsets, for arrays of pairs. NaN stands for undefined, and reaches SQL as NULL."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from toolkit.lexicon.subsumers import Subsumers, Values
from toolkit.lexicon.taxonomy import Nodes, Taxonomy
from toolkit.store.arrays import numbers
from toolkit.store.database import Database

# NLTK's stand-in for infinity: Jiang-Conrath at distance 0, and the IC of an unseen synset.
_INFINITE = 1e300


class Similarity:
    def __init__(self, db: Database) -> None:
        self.taxonomy: Taxonomy = db.once(Taxonomy.load)
        self._db = db

    @cached_property
    def ic(self) -> Values:
        query = f"SELECT coalesce(ic, {_INFINITE}) FROM current_ic"
        return numbers(self._db.twin().sql(query).to_arrow_table()[0])

    @cached_property
    def _subsumers(self) -> Subsumers:
        return Subsumers(self.taxonomy, self.ic)

    def measure(self, name: str, a: Nodes, b: Nodes) -> Values:
        """One of the measures below, where both synsets lie in the same hierarchy."""
        hierarchy = self.taxonomy.hierarchy
        defined = (hierarchy.take(a) == hierarchy.take(b)) & (a >= 0) & (b >= 0)
        values = np.full(len(a), np.nan)
        with np.errstate(divide="ignore", invalid="ignore"):
            values[defined] = getattr(self, name)(a[defined], b[defined])
        values[np.isinf(values)] = np.nan
        return values

    def lin(self, a: Nodes, b: Nodes) -> Values:
        return np.where(a == b, 1.0, 2 * self.resnik(a, b) / (self.ic[a] + self.ic[b]))

    def resnik(self, a: Nodes, b: Nodes) -> Values:
        return self._subsumers.ic(a, b)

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
        import pyarrow.compute as pc

        return numbers(pc.rank(self.taxonomy.names)).astype(np.int64)


def _first(n: int, pairs: Nodes, nodes: Nodes, *keys: NDArray[np.number]) -> Nodes:
    """Each pair's first node when sorted by the keys, the last key first; -1 where it has none."""
    order = np.lexsort((*keys, pairs))
    leaders = order[np.diff(pairs[order], prepend=-1) != 0]
    first = np.full(n, -1)
    first[pairs[leaders]] = nodes[leaders]
    return first
