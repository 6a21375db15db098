import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from toolkit.models import centroids, clustering, kmeans, kmeans_gpu
from toolkit.models.kmeans import Points
from toolkit.models.vectors import Embedded, to_matrix
from toolkit.store.workers import Workers

NEEDS_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
# The code for a GPU runs on any device of torch's.
DEVICES = ["cpu", pytest.param("cuda", marks=NEEDS_CUDA)]


def clusterings(vectors, max_k, seed):
    return kmeans.clusterings(Points(vectors, seed), max_k)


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


@pytest.mark.parametrize("device", [None, *DEVICES])
@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=1, max_size=14))
def test_k_stops_at_the_distinct_vectors_and_no_cluster_is_empty(device, points):
    vectors = np.array(points, np.float32)
    word = Embedded("word", pa.table({"sentence_id": list(map(str, range(len(points))))}), vectors)
    job = [word], 6, Workers(1)
    (table,) = centroids.on_gpu(*job, torch.device(device)) if device else centroids.on_cores(*job)
    ks, sizes, means = (
        table["k"].to_numpy(),
        table["size"].to_numpy(),
        to_matrix(table["vector"]),
    )
    assert ks.max() == min(6, len(set(points))) and sizes.min() > 0
    for k in set(ks):
        assert sizes[ks == k].sum() == len(points)
        assert sizes[ks == k] @ means[ks == k] == pytest.approx(vectors.sum(0), abs=1e-4)


def test_a_k_does_not_depend_on_the_largest():
    vectors = np.random.default_rng(0).normal(size=(50, 8)).astype(np.float32)
    few, many = list(clusterings(vectors, 3, seed=5)), list(clusterings(vectors, 9, seed=5))
    assert np.array_equal(few, many[:3])


@pytest.mark.parametrize("device", DEVICES)
def test_a_gpu_finds_the_clusters_that_the_cores_find(device, monkeypatch):
    lots, cluster = np.random.default_rng(0), kmeans_gpu._cluster
    words = [lots.normal(size=(n, 16)).astype(np.float32) for n in (40, 1, 120, 5, 90, 2, 60)]
    words[0][10:20] = words[0][0]

    def short_of_memory(batch, **others):
        if len(batch) > 4:
            raise torch.OutOfMemoryError
        return cluster(batch, **others)

    monkeypatch.setattr(kmeans_gpu, "_cluster", short_of_memory)
    points = [Points(vectors, seed) for seed, vectors in enumerate(words)]
    found = kmeans_gpu.clusterings(points, 8, torch.device(device))
    for seed, (vectors, theirs) in enumerate(zip(words, found, strict=True)):
        expected = [inertia(vectors, labels) for labels in clusterings(vectors, 8, seed)]
        assert [inertia(vectors, labels) for labels in theirs] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("device", DEVICES)
def test_the_stage_gives_the_same_scores_on_a_gpu(scored, device, monkeypatch):
    query = "SELECT score FROM scores WHERE method = 'mpro' ORDER BY layer, exemplar, category"
    expected = scored.sql(query).fetchall()
    for (run,) in scored.sql("SELECT run_id FROM runs WHERE stage = 'cluster'").fetchall():
        scored.remove("run", run)
    scored.remove("scores", "mpro")
    monkeypatch.setattr(clustering, "_gpu", lambda *_: torch.device(device))
    scored.score("mpro")
    np.testing.assert_allclose(*np.array([scored.sql(query).fetchall(), expected], float), 1e-4)
