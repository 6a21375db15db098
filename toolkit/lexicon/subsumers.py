"""The information content of the most informative subsumer, in a few steps for any pair.

In a tree whose nodes are listed in preorder, the lowest common ancestor of two nodes is the highest
parent of those between them (Bender and Farach-Colton 2000). A wordnet is nearly a tree: a synset's
ancestors are the paths up a spanning tree from itself and from a few second parents, its "feet".
"""

import numpy as np
from numpy.typing import NDArray

from toolkit.lexicon.taxonomy import Nodes, Taxonomy, expand

Values = NDArray[np.float64]


class Subsumers:
    def __init__(self, taxonomy: Taxonomy, ic: Values) -> None:
        n = len(taxonomy)
        child, parent = taxonomy.links()
        up = np.full(n, n)  # Node n is a root above all tops.
        is_upward = taxonomy.max_depth[parent] < taxonomy.max_depth[child]  # Cycles are cut.
        up[child[is_upward]] = parent[is_upward]
        place = _preorder(up, taxonomy.max_depth)
        is_second = up[child] != parent
        owners, feet = _feet(taxonomy, child[is_second], parent[is_second])
        # Small types, since most of a pair's time goes to fetching from these.
        self._feet = place[feet].astype(np.int32)
        self._n_feet = np.bincount(owners, minlength=n).astype(np.int16)
        self._first_foot = (np.cumsum(self._n_feet) - self._n_feet).astype(np.int32)
        # This never falls on the way down, whatever a file's values do, so highest means least.
        best = np.append(np.maximum.reduceat(ic[taxonomy.ancestors], taxonomy.starts), 0)
        self._own, of_parent = np.zeros((2, n + 1))
        self._own[place], of_parent[place] = best[:n], best[up]
        self._minima = _range_minima(of_parent)

    def ic(self, a: Nodes, b: Nodes) -> Values:
        n_b = self._n_feet.take(b).astype(np.int64)
        pair, steps = expand(np.zeros_like(a), self._n_feet.take(a) * n_b)
        i, j = np.divmod(steps, n_b[pair])
        u = self._feet.take(self._first_foot.take(a)[pair] + i)
        v = self._feet.take(self._first_foot.take(b)[pair] + j)
        most = np.zeros(len(a))
        np.maximum.at(most, pair, self._in_tree(np.minimum(u, v), np.maximum(u, v)))
        return most

    def _in_tree(self, first: Nodes, last: Nodes) -> Values:
        level = np.frexp(np.maximum(last - first, 1).astype(np.float32))[1] - 1
        row = level * len(self._own) + 1
        least = np.minimum(
            self._minima.take(row + first), self._minima.take(row + last - (1 << level))
        )
        same = np.flatnonzero(first == last)
        least[same] = self._own[first[same]]
        return least


def _preorder(up: Nodes, depths: Nodes) -> Nodes:
    """Each node's place, from 1. A parent is less deep than its children."""
    by_depth = np.argsort(depths.astype(np.int16), kind="stable")
    levels = np.split(by_depth, np.cumsum(np.bincount(depths)))
    sizes, place = np.ones(len(up) + 1, np.int64), np.zeros(len(up) + 1, np.int64)
    for level in reversed(levels):
        np.add.at(sizes, up[level], sizes[level])
    siblings = np.argsort(up)
    before = np.cumsum(sizes[siblings]) - sizes[siblings]
    is_eldest = np.diff(up[siblings], prepend=-1) != 0
    place[siblings] = 1 + before - np.maximum.accumulate(before * is_eldest)
    for level in levels:
        place[level] += place[up[level]]
    return place[:-1]


def _feet(taxonomy: Taxonomy, child: Nodes, parent: Nodes) -> tuple[Nodes, Nodes]:
    """Each node with itself, and with the parent of each of these links that lies above it."""
    nodes = np.arange(len(taxonomy))
    n_links = np.bincount(child, minlength=len(nodes))
    forks = np.flatnonzero((n_links > 0)[taxonomy.ancestors])
    above = taxonomy.ancestors[forks]
    which, links = expand((np.cumsum(n_links) - n_links)[above], n_links[above])
    owners = np.concatenate([nodes, taxonomy.owners[forks[which]]])
    order = np.argsort(owners, kind="stable")
    return owners[order], np.concatenate([nodes, parent[links]])[order]


def _range_minima(values: Values) -> Values:
    """Row k has the least of 2^k values from each place on. The rows are laid end to end."""
    table = np.zeros((len(values).bit_length(), len(values)))
    table[0] = values
    for level in range(1, len(table)):
        above, half = table[level - 1], 1 << (level - 1)
        np.minimum(above[:-half], above[half:], out=table[level, :-half])
    return table.ravel()
