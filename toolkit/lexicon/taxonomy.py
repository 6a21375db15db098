"""The hypernym hierarchy as arrays: each synset's distinct ancestors, and how far up they are."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from toolkit.store.arrays import numbers

if TYPE_CHECKING:
    from toolkit.store.database import Database

Nodes = NDArray[np.int64]


class Shared(NamedTuple):
    """The ancestors that pairs of synsets share, in order of pair."""

    pair: Nodes
    ancestor: Nodes
    distance: Nodes  # from one synset up to the ancestor and down to the other


class Taxonomy:
    """Synsets are numbered as nodes. Each is its own ancestor, at distance 0."""

    def __init__(self, table: pa.Table) -> None:
        self.ids = table["synset_id"].combine_chunks()
        self.names = table["name"].combine_chunks()
        self.max_depth = numbers(table["max_depth"]).astype(np.int64)
        self.word_class = numbers(table["word_class"])
        ancestors = table["ancestors"].combine_chunks()
        offsets = numbers(ancestors.offsets).astype(np.int64)
        self.starts, self.sizes = offsets[:-1], np.diff(offsets)
        self.ancestors = numbers(ancestors.values)
        self.distances = numbers(table["distances"].combine_chunks().values)

    @classmethod
    def load(cls, db: "Database") -> "Taxonomy":
        return cls(
            db.sql(
                "SELECT *, ascii(replace(pos, 's', 'a')) AS word_class FROM current_taxonomy"
            ).to_arrow_table()
        )

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def owners(self) -> Nodes:
        """Whose ancestor each of `ancestors` is."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)

    def links(self) -> tuple[Nodes, Nodes]:
        """Children, in order, and their parents."""
        direct = np.flatnonzero(self.distances == 1)
        return self.owners[direct], self.ancestors[direct]

    def shared(self, a: Nodes, b: Nodes) -> Shared:
        pairs, left = expand(self.starts[a], self.sizes[a])
        others, right = expand(self.starts[b], self.sizes[b])
        # Ancestors are stored in order, so both lists of keys are sorted.
        keys = pairs * len(self) + self.ancestors[left]
        other_keys = others * len(self) + self.ancestors[right]
        places = np.minimum(np.searchsorted(other_keys, keys), len(other_keys) - 1)
        common = np.flatnonzero(other_keys[places] == keys)
        left, right = left[common], right[places[common]]
        distance = self.distances[left] + self.distances[right]
        return Shared(pairs[common], self.ancestors[left].astype(np.int64), distance)

    def add_up(self, own: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each node's amount, added once to each of its distinct ancestors."""
        return np.bincount(self.ancestors, np.repeat(own, self.sizes), len(self)).astype(float)

    @cached_property
    def class_depth(self) -> Nodes:
        """The depth of each word class's hierarchy: 0 for adjectives, which have none."""
        depths = np.zeros(self.word_class.max(initial=0) + 1, np.int64)
        np.maximum.at(depths, self.word_class, self.max_depth)
        return depths

    @cached_property
    def hierarchy(self) -> NDArray[np.int32]:
        """Equal for nodes that can be compared. Each adjective is on its own."""
        alone = -np.arange(1, len(self) + 1, dtype=np.int32)
        return np.where(self.class_depth[self.word_class] > 0, self.word_class, alone)

    @cached_property
    def needs_root(self) -> NDArray[np.bool_]:
        """Whether each word class has several tops, as verbs do, for a virtual root to join."""
        return np.bincount(self.word_class, self.max_depth == 0) > 1

    @cached_property
    def min_depth(self) -> Nodes:
        is_top = self.max_depth[self.ancestors] == 0
        return np.minimum.reduceat(np.where(is_top, self.distances, len(self)), self.starts)

    @cached_property
    def root_distance(self) -> Nodes:
        """To the virtual root, which lies one step above a node's farthest ancestor."""
        return np.maximum.reduceat(self.distances, self.starts) + 1


def closure_table(synsets: pa.Table, hypernyms: pa.Table) -> pa.Table:
    """The stored form of a taxonomy. Links must be sorted by synset, as the synsets are."""
    n = len(synsets)
    import pyarrow.compute as pc

    child, parent = (
        pc.index_in(hypernyms[name], synsets["synset_id"]).to_numpy().astype(np.int64)
        for name in ("synset_id", "hypernym_id")
    )
    keys, distances = _walk_up(child, parent, n)
    offsets = np.searchsorted(keys, np.arange(n + 1) * n).astype(np.int32)
    in_cycle = np.isin(parent * n + child, keys)
    return pa.table(
        {
            "node": np.arange(n),
            **{name: synsets[name] for name in ("synset_id", "name", "pos")},
            "max_depth": _max_depths(child[~in_cycle], parent[~in_cycle], n),
            "ancestors": pa.ListArray.from_arrays(offsets, keys % n),
            "distances": pa.ListArray.from_arrays(offsets, distances),
        }
    )


def _walk_up(child: Nodes, parent: Nodes, n: int) -> tuple[Nodes, Nodes]:
    """Breadth first from all nodes at once, so cycles end. A key is node * n + ancestor."""
    n_parents = np.bincount(child, minlength=n)
    first_parent = np.cumsum(n_parents) - n_parents
    keys = frontier = np.arange(n) * (n + 1)
    levels = []
    while len(frontier):
        levels.append(frontier)
        which, links = expand(first_parent[frontier % n], n_parents[frontier % n])
        reached = np.sort(frontier[which] // n * n + parent[links])
        is_new = keys[np.minimum(np.searchsorted(keys, reached), len(keys) - 1)] != reached
        frontier = reached[is_new & (np.diff(reached, prepend=-1) != 0)]
        keys = np.sort(np.concatenate([keys, frontier]), kind="stable")
    distances = np.repeat(np.arange(len(levels)), [len(level) for level in levels])
    return keys, distances[np.argsort(np.concatenate(levels), kind="stable")]


def _max_depths(child: Nodes, parent: Nodes, n: int) -> Nodes:
    depths = np.zeros(n, np.int64)
    while (depths[child] <= depths[parent]).any():
        np.maximum.at(depths, child, depths[parent] + 1)
    return depths


def expand(starts: Nodes, sizes: Nodes) -> tuple[Nodes, Nodes]:
    """For ranges given by start and size: each element's range, and the element."""
    which = np.repeat(np.arange(len(sizes)), sizes)
    return which, np.arange(len(which)) + np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
