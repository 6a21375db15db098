"""Intervals and tests for mean Spearman correlations, as functions for the analysis views."""

from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from toolkit.store.runs import digest

Floats = NDArray[np.float64]

N_RESAMPLES = 2000
N_SPLITS = 200
_CELLS_AT_ONCE = 2_000_000


def bootstrap(
    categories: Sequence[str], human: Sequence[float], *methods: Sequence[float]
) -> list[float] | None:
    """The 95% interval of a mean correlation, or of a difference of two, and its p-value.

    Items are resampled within each category, and two methods see the same resamples. Resampling
    makes ties, which shrink a correlation, so the percentiles are bias-corrected (Efron 1981).
    """
    names, values = np.array(categories), np.array([human, *methods], float)
    resamples = [_resample(name, values[:, names == name]) for name in sorted(set(categories))]
    defined = np.array([sample for sample in resamples if sample is not None])
    if not len(defined):
        return None
    counted = np.isfinite(defined).sum(axis=0)
    means = (np.nansum(defined, axis=0)[counted > 0] / counted[counted > 0]).round(12)
    normal = NormalDist()

    def z(value: float) -> float:
        below = (means < value).sum() + (means == value).sum() / 2
        return normal.inv_cdf((below + 1) / (len(means) + 2))

    bias = 2 * z(means[0])
    bounds = np.quantile(means, [normal.cdf(bias + normal.inv_cdf(q)) for q in (0.025, 0.975)])
    return [*bounds, max(2 * normal.cdf(-abs(z(0) - bias)), 2 / N_RESAMPLES)]


def p_value(correlations: Sequence[float], sizes: Sequence[int]) -> float | None:
    """Two-sided, against no correlation in any category."""
    from scipy import special

    rho, n = np.array(correlations, float), np.array(sizes, float)
    if len(rho) > 1:  # When the ratings are shuffled, rho has variance 1 / (n - 1) exactly.
        return float(2 * special.ndtr(-abs(rho.sum()) / np.sqrt((1 / (n - 1)).sum())))
    # Student's t with n - 2 degrees of freedom.
    return float(special.betainc(n[0] / 2 - 1, 0.5, 1 - rho[0] ** 2)) if n[0] > 2 else None


def split_half(exemplars: Sequence[str], raters: Sequence[str], ratings: Sequence[float]) -> Any:
    """The mean Spearman correlation between the item means of two random halves of the raters."""
    items, people = (np.unique(names, return_inverse=True)[1] for names in (exemplars, raters))
    table, is_given = np.zeros((2, people.max() + 1, items.max() + 1))
    table[people, items], is_given[people, items] = ratings, 1
    random, found = np.random.default_rng(0), []
    for _ in range(N_SPLITS if len(table) > 1 else 0):
        first = random.permutation(len(table)) < len(table) // 2
        sums, counts = (np.array([first, ~first]) @ values for values in (table, is_given))
        means = (sums / np.maximum(counts, 1))[:, counts.all(axis=0)]
        if means.shape[1] > 1:
            found.append(_spearman(means[0], means[1], np.ones((1, means.shape[1])))[0])
    defined = [rho for rho in found if np.isfinite(rho)]
    return float(np.mean(defined)) if defined else None


def by_row(function: Callable[..., Any], kind: pa.DataType) -> Callable[..., pa.Array]:
    """A UDF over lists, from a function of one row's lists. A NULL list gives NULL."""

    def udf(*columns: pa.Array) -> pa.Array:
        rows = zip(*(column.to_pylist() for column in columns), strict=True)
        return pa.array([None if None in row else function(*row) for row in rows], kind)

    return udf


def _resample(category: str, values: Floats) -> Floats | None:
    """The first resample is the sample itself."""
    if (values.min(axis=1) == values.max(axis=1)).any():
        return None
    n = values.shape[1]
    random = np.random.default_rng(int(digest(category), 16))
    step, blocks = max(1, _CELLS_AT_ONCE // n), []
    for start in range(0, N_RESAMPLES, step):
        times = random.multinomial(n, np.full(n, 1 / n), min(step, N_RESAMPLES - start)).astype(
            float
        )
        if start == 0:
            times[0] = 1
        first, *others = (_spearman(values[0], scores, times) for scores in values[1:])
        blocks.append(first - others[0] if others else first)
    return np.concatenate(blocks)


def _spearman(x: Floats, y: Floats, times: Floats) -> Floats:
    """For each row of `times`, which says how often each item was drawn."""
    a, b = _centred_ranks(x, times), _centred_ranks(y, times)
    with np.errstate(invalid="ignore"):
        return (times * a * b).sum(1) / np.sqrt((times * a * a).sum(1) * (times * b * b).sum(1))


def _centred_ranks(values: Floats, times: Floats) -> Floats:
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    up_to = times[:, np.argsort(values)].cumsum(axis=1)[:, np.cumsum(sizes) - 1]
    ranks = up_to - np.diff(up_to, axis=1, prepend=0) / 2
    return (ranks - up_to[:, -1:] / 2)[:, group]
