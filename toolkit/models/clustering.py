"""The cluster stage: a word's prototypes are its k-means centroids for every k up to max_k."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from toolkit import console, resources
from toolkit.errors import ToolkitError
from toolkit.models.identity import Model
from toolkit.store.runs import Run, digest
from toolkit.store.store import Store
from toolkit.store.workers import Workers

if TYPE_CHECKING:
    import pyarrow as pa

    from toolkit.models.vectors import Matrix

MAX_K = 100
_VECTORS_A_PART = 50_000
_EXAMPLES = 3


def choose_max_k(store: Store, max_k: int) -> None:
    if not 1 <= max_k <= MAX_K:
        raise ToolkitError(f"--max-k must lie between 1 and {MAX_K}, not at {max_k}.")
    store.choose("max_k", str(max_k))


def cluster(store: Store, words: Sequence[str], model: Model, layers: list[int]) -> None:
    """The words must be embedded at these layers."""
    values = {"model": model.name, "layers": layers, "words": words}
    missing = store.db.sql(resources.sql("stages/missing_centroids"), **values).fetchall()
    if not missing:
        return
    inputs = store.log.inputs(model.role, "max_k")
    max_k = int(inputs["max_k"])
    samples = {word: store.log.value(f"sample:{word}") for _, word, _ in missing}
    settings = {"model": model.name, "layers": layers, "words": digest(missing, samples)}
    draft = store.begin(Run.plan("cluster", settings, inputs))
    draft.run.details = {"name": model.name, "words": len(samples)}
    console.say(
        f"Clustering {console.plural(len(samples), 'word')} at "
        f"{console.plural(len(layers), 'layer')}, k = 1 to {max_k}."
    )
    store.confirm_space(sum(_n_centroids(n, max_k) for _, _, n in missing) * model.width * 4)
    with console.progress("Clustering", len(missing)) as advance:
        for index, (layer, group) in enumerate(_parts(missing, max_k)):
            if not draft.part(index).summary():
                rows = _centroids(store, model, layer, group, max_k)
                draft.part(index).write("centroids", rows, model=model.name, layer=layer)
                draft.part(index).finish(words=len(group))
            advance(len(group))
    store.publish(draft)


def _n_centroids(n_vectors: int, max_k: int) -> int:
    return sum(range(min(n_vectors, max_k) + 1))


def _parts(missing: list[tuple[Any, ...]], max_k: int) -> Iterator[tuple[int, list[str]]]:
    group: list[str] = []
    size, current = 0, missing[0][0]
    for layer, word, n_vectors in missing:
        if group and (layer != current or size > _VECTORS_A_PART):
            yield current, group
            group, size = [], 0
        group.append(word)
        size, current = size + max(n_vectors, _n_centroids(n_vectors, max_k)), layer
    yield current, group


def _centroids(store: Store, model: Model, layer: int, words: list[str], max_k: int) -> "pa.Table":
    import pyarrow as pa
    from threadpoolctl import threadpool_limits

    from toolkit.models.vectors import token_vectors

    def one(job: tuple[str, "pa.Table", "Matrix"]) -> "pa.Table":
        word, keys, vectors = job
        table = prototypes(word, vectors, keys["sentence_id"].combine_chunks(), max_k)
        return table.append_column("sample_id", [[store.log.value(f"sample:{word}")] * len(table)])

    # The words are shared among the cores, so BLAS should not share each word as well.
    with threadpool_limits(1, "blas"):
        jobs = token_vectors(store.db, model.name, layer, words)
        return pa.concat_tables(Workers(store.workers.n).map(one, jobs, "arrays"))


def prototypes(word: str, vectors: "Matrix", sentence_ids: "pa.Array", max_k: int) -> "pa.Table":
    """One word's centroids, each with the sentences nearest to it."""
    import numpy as np
    import pyarrow as pa

    from toolkit.models.kmeans import clusterings
    from toolkit.models.vectors import to_column

    labellings = list(clusterings(vectors, max_k, int(digest(word), 16)))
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
            "word": [word] * len(ks),
            "k": ks + 1,
            "cluster": clusters,
            "size": sizes,
            "vector": to_column(centroids),
            "sentence_ids": pa.ListArray.from_arrays(offsets, sentence_ids.take(nearest[shown])),
        }
    )
