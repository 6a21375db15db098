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
    import torch


MAX_K = 100
_VECTORS_A_PART = 50_000
_VECTORS_WORTH_A_GPU = 500_000  # Fewer are clustered in about the time that torch takes to start.


def choose_max_k(store: Store, max_k: int) -> None:
    if not 1 <= max_k <= MAX_K:
        raise ToolkitError(f"--max-k must lie between 1 and {MAX_K}, not at {max_k}.")
    store.choose("max_k", str(max_k))


def cluster(
    store: Store, words: Sequence[str], model: Model, layers: list[int], device: str | None
) -> None:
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
    gpu = _gpu(device, sum(n for _, _, n in missing))
    with console.progress("Clustering", len(missing)) as advance:
        for index, (layer, group) in enumerate(_parts(missing, max_k)):
            if not (part := draft.part(index)).summary():
                rows = _centroids(store, model, layer, group, max_k, gpu)
                sample_ids = [samples[word] for word in rows["word"].to_pylist()]
                rows = rows.append_column("sample_id", [sample_ids])
                part.write("centroids", rows, model=model.name, layer=layer)
                part.finish(words=len(group))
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


def _gpu(asked: str | None, n_vectors: int) -> "torch.device | None":
    if asked == "cpu" or (asked in (None, "auto") and n_vectors < _VECTORS_WORTH_A_GPU):
        return None
    from toolkit.models.devices import choose_devices

    device = choose_devices(asked)[0]
    return device if device.type == "cuda" else None


def _centroids(
    store: Store, model: Model, layer: int, words: list[str], max_k: int, gpu: "torch.device | None"
) -> "pa.Table":
    import pyarrow as pa
    from threadpoolctl import threadpool_limits

    from toolkit.models.centroids import on_cores, on_gpu
    from toolkit.models.vectors import token_vectors

    here, vectors = Workers(store.workers.n), token_vectors(store.db, model.name, layer, words)
    # The words are shared among the cores, so BLAS should not share each word as well.
    with threadpool_limits(1, "blas"):
        return pa.concat_tables(
            on_gpu(vectors, max_k, here, gpu) if gpu else on_cores(vectors, max_k, here)
        )
