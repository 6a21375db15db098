"""k-means for every k at once: greedy k-means++ and Lloyd's algorithm, the best of ten starts.

A word has few vectors of many dimensions, so all of it works on their inner products. These are
computed once for all k and all starts, and moving a point then costs one row of them.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from toolkit.models.vectors import Matrix

Labels = NDArray[np.int64]
Floats = NDArray[np.float64]

N_STARTS = 10
MAX_ROUNDS = 300


class Points:
    """A word's distinct vectors, centred, each weighted by how often it occurs."""

    def __init__(self, vectors: Matrix, seed: int) -> None:
        places: dict[bytes, int] = {}
        self._which = np.array([places.setdefault(v.tobytes(), len(places)) for v in vectors])
        distinct = vectors[np.unique(self._which, return_index=True)[1]]
        self.centred = distinct - distinct.mean(axis=0)
        self.weights = np.bincount(self._which).astype(np.float64)
        self._seed = seed

    def __len__(self) -> int:
        return len(self.weights)

    def lots(self, k: int) -> Floats:
        """The draws for each start and centre."""
        return np.random.default_rng([self._seed, k]).random((N_STARTS, k, 2 + int(np.log(k))))

    def labels(self, of_points: Labels | None = None) -> Labels:
        """Those of the vectors, where cluster 0 is the largest. By default it has them all."""
        labels = np.zeros_like(self._which) if of_points is None else of_points[self._which]
        return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def clusterings(points: Points, max_k: int) -> list[Labels]:
    """Labels for k = 1 to max_k, or to the number of distinct vectors."""
    gram, ks = points.centred @ points.centred.T, range(2, min(max_k, len(points)) + 1)
    found = (_best_start(gram, points.weights, points.lots(k)) for k in ks)
    return [points.labels(), *map(points.labels, found)]


@numba.njit(cache=True, nogil=True)
def _best_start(gram: Matrix, weights: Floats, lots: Floats) -> Labels:
    best, most = np.zeros(len(gram), np.int64), -np.inf
    for start in range(len(lots)):
        labels = _seed(gram, weights, lots[start])
        explained = _lloyd(gram, weights, labels, lots.shape[1])
        if explained > most:
            best, most = labels, explained
    return best


@numba.njit(cache=True, nogil=True, fastmath=True)
def _seed(gram: Matrix, weights: Floats, lots: Floats) -> Labels:
    """Draw each centre by squared distance, keeping the best of a few draws."""
    n = len(gram)
    norms = np.diag(gram).astype(np.float64)
    labels, nearest, chances = np.zeros(n, np.int64), np.full(n, 1e30), np.empty(n)
    is_free = np.ones(n)
    for cluster in range(len(lots)):
        total = 0.0
        for i in range(n):
            total += is_free[i] * weights[i] * max(nearest[i], 1e-30)
            chances[i] = total
        centre, least = 0, 1e300
        for lot in lots[cluster, : lots.shape[1] if cluster else 1]:
            drawn = min(np.searchsorted(chances, lot * total, side="right"), n - 1)
            cost = 0.0
            for i in range(n):
                cost += weights[i] * min(nearest[i], norms[i] + norms[drawn] - 2 * gram[drawn, i])
            if cost < least:
                centre, least = drawn, cost
        for i in range(n):
            distance = norms[i] + norms[centre] - 2 * gram[centre, i]
            if is_free[i] and (distance < nearest[i] or i == centre):
                nearest[i], labels[i] = distance, cluster
        is_free[centre] = 0
    return labels


@numba.njit(cache=True, nogil=True, fastmath=True)
def _lloyd(gram: Matrix, weights: Floats, labels: Labels, k: int) -> float:
    """Improve the labels in place. Returns the total sum of squares less the inertia."""
    n = len(gram)
    sums, sizes = np.zeros((k, n)), np.zeros(k)  # sums[c, i]: point i times the sum of cluster c
    for i in range(n):
        _add(sums[labels[i]], gram[i], weights[i])
        sizes[labels[i]] += weights[i]
    squares, costs, wanted = np.empty(k), np.empty(n), np.empty(n, np.int64)
    for _ in range(MAX_ROUNDS):
        squares[:] = 0
        for i in range(n):
            squares[labels[i]] += weights[i] * sums[labels[i], i]
        costs[:] = 1e300
        for c in range(k):
            norm, scale = squares[c] / sizes[c] ** 2, 2 / sizes[c]
            for i in range(n):
                cost = norm - scale * sums[c, i]
                wanted[i] = c if cost < costs[i] else wanted[i]
                costs[i] = min(cost, costs[i])
        moved = False
        for i in range(n):
            old, new = labels[i], wanted[i]
            if old != new and sizes[old] > weights[i]:  # No cluster is left empty.
                _add(sums[old], gram[i], -weights[i])
                _add(sums[new], gram[i], weights[i])
                sizes[old] -= weights[i]
                sizes[new] += weights[i]
                labels[i], moved = new, True
        if not moved:
            break
    return (squares / sizes).sum()


@numba.njit(cache=True, nogil=True, fastmath=True)
def _add(sums: Floats, row: Matrix, weight: float) -> None:
    for i in range(len(row)):
        sums[i] += weight * row[i]
