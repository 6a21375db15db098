"""The methods that compare a word's vectors in its own sentences with its category's."""

from toolkit import pipeline
from toolkit.typicality.task import Score, Task


def avg(task: Task) -> list[Score]:
    import numpy as np
    import pyarrow as pa

    from toolkit.models.vectors import to_column, token_vectors

    pipeline.embed(task.store, task.words, task.model, list(task.layers), task.device)
    _reads_vectors(task, "embed")
    groups = token_vectors(task.store.db, task.model.name, task.layer, task.words)
    means = {word: vectors.mean(axis=0, dtype=np.float64) for word, _, vectors in groups}
    matrix = np.array(list(means.values()), np.float32).reshape(-1, task.model.width)
    table = pa.table({"word": pa.array(list(means), pa.string()), "vector": to_column(matrix)})
    return task.sql("avg", {"means": table})


def mpro(task: Task) -> list[Score]:
    pipeline.cluster(task.store, task.words, task.model, list(task.layers), task.device)
    _reads_vectors(task, "embed", "cluster")
    task.reads("max_k")
    return task.sql("mpro", layer=task.layer, model=task.model.name)


def _reads_vectors(task: Task, *stages: str) -> None:
    runs = (run for run in task.store.log.current if run.stage in stages)
    own = (run for run in runs if run.name == task.model.name)
    task.rests_on.update(run.run_id for run in own if task.layer in run.settings["layers"])
    task.reads(task.model.role, *(f"sample:{word}" for word in task.words))
