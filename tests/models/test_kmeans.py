import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from toolkit.models.clustering import prototypes
from toolkit.models.kmeans import clusterings
from toolkit.models.vectors import to_matrix


def inertia(vectors, labels):
    return sum(
        ((vectors[labels == c] - vectors[labels == c].mean(0)) ** 2).sum() for c in set(labels)
    )


def test_inertia_is_as_low_as_scikit_learns():
    lots = np.random.default_rng(0)
    vectors = (
        lots.normal(size=(8, 64))[lots.integers(8, size=200)] + lots.normal(size=(200, 64))
    ) + 5
    vectors = vectors.astype(np.float32)
    ratios = [
        inertia(vectors, labels) / KMeans(k, n_init=10, random_state=0).fit(vectors).inertia_
        for k, labels in enumerate(clusterings(vectors, 12, seed=1), 1)
    ]
    assert np.mean(ratios) < 1.005 and max(ratios) < 1.03  # Either may be luckier at one k.


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=1, max_size=14))
def test_k_stops_at_the_distinct_vectors_and_no_cluster_is_empty(points):
    vectors = np.array(points, np.float32)
    ids = pa.array(list(map(str, range(len(points)))))
    table = prototypes("word", vectors, ids, max_k=6)
    ks, sizes, centroids = (
        table["k"].to_numpy(),
        table["size"].to_numpy(),
        to_matrix(table["vector"]),
    )
    assert ks.max() == min(6, len(set(points))) and sizes.min() > 0
    for k in set(ks):
        assert sizes[ks == k].sum() == len(points)
        assert sizes[ks == k] @ centroids[ks == k] == pytest.approx(vectors.sum(0), abs=1e-4)


def test_a_k_does_not_depend_on_the_largest():
    vectors = np.random.default_rng(0).normal(size=(50, 8)).astype(np.float32)
    few, many = list(clusterings(vectors, 3, seed=5)), list(clusterings(vectors, 9, seed=5))
    assert np.array_equal(few, many[:3])
