"""The multiclass averaged perceptron (Ciaramita and Johnson 2003, section 5)."""

from array import array
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

# A feature's weights fill two cache lines, and a constant width lets the sums use whole registers.
_WIDTH = 32
_LINE = 16


class Rows(NamedTuple):
    """A sparse binary matrix: row i has the features `columns[starts[i] : starts[i + 1]]`."""

    starts: Integers
    columns: NDArray[np.int32]

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]], number: Callable[[str], int | None]) -> "Rows":
        """Features that have no number are left out."""
        starts, columns = array("q", [0]), array("i")
        for row in rows:
            columns.extend([n for n in map(number, dict.fromkeys(row)) if n is not None])
            starts.append(len(columns))
        return cls(np.asarray(starts), np.asarray(columns))


class Perceptron:
    def __init__(self, n_features: int, n_classes: int) -> None:
        if n_classes > _WIDTH:
            raise ValueError(f"at most {_WIDTH} classes")
        self._n_classes, self._n_seen = n_classes, 0
        self._weights = _aligned_zeros(n_features)
        # Each update times the step at which it came: what the mean of the weights lags behind by.
        self._lag = _aligned_zeros(n_features)

    def epoch(self, rows: Rows, labels: Integers, order: Integers) -> None:
        """One pass over the instances in `order`."""
        _learn(*rows, labels, order, self._weights, self._lag, self._n_seen, self._n_classes)
        self._n_seen += len(order)

    def weights(self, averaged: bool = True) -> Floats:
        """Features × classes."""
        mean = self._weights - self._lag / max(1, self._n_seen) if averaged else self._weights
        return np.asarray(mean[:, : self._n_classes], np.float32)

    def scores(self, rows: Rows) -> tuple[Floats, Floats]:
        """Instances × classes, by the averaged weights and by the latest."""
        plain, lag = (_sums(*rows, m)[:, : self._n_classes] for m in (self._weights, self._lag))
        return plain - lag / max(1, self._n_seen), plain


def vote(scores: Floats, owners: Integers, n_types: int) -> tuple[Integers, Integers]:
    """Each type's label, and its votes by class. Equal votes are settled by the summed scores."""
    n_classes = scores.shape[1]
    cells = owners * n_classes + scores.argmax(axis=1)
    votes = np.bincount(cells, minlength=n_types * n_classes).reshape(n_types, n_classes)
    totals = np.stack([np.bincount(owners, column, n_types) for column in scores.T], axis=1)
    is_top = votes == votes.max(axis=1, keepdims=True)
    return np.where(is_top, totals, -np.inf).argmax(axis=1), votes


def _aligned_zeros(n_rows: int) -> Floats:
    buffer = np.zeros((n_rows + 1) * _WIDTH, np.float32)
    start = -buffer.ctypes.data // buffer.itemsize % _WIDTH
    return buffer[start : start + n_rows * _WIDTH].reshape(n_rows, _WIDTH)


def _prefetching(typing_context: Any, address: Any) -> Any:
    """Ask for a cache line early: the weights are far larger than any cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, integer = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, integer, integer, integer])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.inttoptr(arguments[0], pointer), *map(integer, (0, 3, 1))])

    return types.void(types.uintp), generate


_prefetch: Any = intrinsic(_prefetching)


@njit(inline="always")
def _add_rows(weights: Any, columns: Any, start: int, end: int, total: Any) -> None:
    total[:] = 0
    for place in range(start, end):
        feature = np.uint64(columns[place])
        for label in range(_WIDTH):
            total[label] += weights[feature, label]


@njit(nogil=True, cache=True)
def _sums(starts: Any, columns: Any, weights: Any) -> Any:
    scores = np.empty((len(starts) - 1, _WIDTH), np.float32)
    for row in range(len(scores)):
        _add_rows(weights, columns, starts[row], starts[row + 1], scores[row])
    return scores


@njit(inline="always")
def _fetch_ahead(starts: Any, columns: Any, weights: Any, order: Any, step: int) -> None:
    """An instance's weights, the features of the one after, and where those of a third start."""
    if step + 3 < len(order):
        _prefetch(starts.ctypes.data + np.uint64(8 * order[step + 3]))
        for place in range(starts[order[step + 2]], starts[order[step + 2] + 1] + _LINE, _LINE):
            _prefetch(columns.ctypes.data + np.uint64(4 * place))
        for place in range(starts[order[step + 1]], starts[order[step + 1] + 1]):
            address = weights.ctypes.data + np.uint64(4 * _WIDTH * columns[place])
            _prefetch(address)
            _prefetch(address + np.uint64(4 * _LINE))


@njit(nogil=True, cache=True)
def _learn(
    starts: Any, columns: Any, labels: Any, order: Any, weights: Any, lag: Any, seen: int, n: int
) -> None:
    """The uniform ultraconservative update: +1 for the true class, -1/|E| for each in the set E
    of the others that score as high or higher."""
    scores, update = np.empty(_WIDTH, np.float32), np.zeros(_WIDTH, np.float32)
    for step, row in enumerate(order):
        _fetch_ahead(starts, columns, weights, order, step)
        _add_rows(weights, columns, starts[row], starts[row + 1], scores)
        truth, n_errors = labels[row], -1
        for label in range(n):
            n_errors += scores[label] >= scores[truth]
        if n_errors <= 0:
            continue
        for label in range(n):
            update[label] = -1 / n_errors if scores[label] >= scores[truth] else 0
        update[truth] = 1
        time = np.float32(seen + step + 1)
        for place in range(starts[row], starts[row + 1]):
            feature = np.uint64(columns[place])
            for label in range(_WIDTH):
                weights[feature, label] += update[label]
            for label in range(_WIDTH):
                lag[feature, label] += time * update[label]
