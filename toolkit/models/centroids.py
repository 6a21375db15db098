"""From words' vectors to their centroids, on the cores or on a GPU."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from toolkit.models.kmeans import Labels, Points, clusterings
from toolkit.models.vectors import Embedded, to_column
from toolkit.store.runs import digest
from toolkit.store.workers import Workers

if TYPE_CHECKING:
    import torch

_EXAMPLES = 3


def on_cores(words: Iterable[Embedded], max_k: int, workers: Workers) -> Iterator[pa.Table]:
    def one(word: Embedded) -> pa.Table:
        return centroid_rows(word, clusterings(_points(word), max_k))

    return workers.map(one, words, "arrays")


def on_gpu(
    words: Iterable[Embedded], max_k: int, workers: Workers, device: "torch.device"
) -> Iterator[pa.Table]:
    from toolkit.models import kmeans_gpu

    words = list(words)
    labels = kmeans_gpu.clusterings(list(workers.map(_points, words, "arrays")), max_k, device)
    return workers.map(lambda job: centroid_rows(*job), zip(words, labels, strict=True), "arrays")


def _points(word: Embedded) -> Points:
    return Points(word.vectors, seed=int(digest(word.word), 16))


def centroid_rows(word: Embedded, labellings: list[Labels]) -> pa.Table:
    """One word's centroids, each with the sentences nearest to it."""
    vectors, sentence_ids = word.vectors, word.keys["sentence_id"].combine_chunks()
    ks, clusters = np.tril_indices(len(labellings))
    members = np.array(labellings)[ks] == clusters[:, None]
    sizes = members.sum(axis=1)
    centroids = (members / sizes[:, None]).astype(np.float32) @ vectors
    distances = np.einsum("ij,ij->i", vectors, vectors) - 2 * centroids @ vectors.T
    distances[~members] = np.inf
    nearest = np.argpartition(distances, range(min(_EXAMPLES, len(vectors))))[:, :_EXAMPLES]
    shown = np.take_along_axis(members, nearest, axis=1)
    offsets = np.concatenate([[0], np.cumsum(shown.sum(axis=1))]).astype(np.int32)
    return pa.table(
        {
            "word": [word.word] * len(ks),
            "k": ks + 1,
            "cluster": clusters,
            "size": sizes,
            "vector": to_column(centroids),
            "sentence_ids": pa.ListArray.from_arrays(offsets, sentence_ids.take(nearest[shown])),
        }
    )
