"""The embed stage: a vector for each sampled occurrence and layer that has none."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from toolkit import console, resources
from toolkit.models.identity import Model
from toolkit.store.folder import Draft
from toolkit.store.parts import Part
from toolkit.store.runs import Run
from toolkit.store.store import Store

if TYPE_CHECKING:
    import pyarrow as pa

SENTENCES_A_PART = 2048
_CHARACTERS_A_PIECE = 4.5


@dataclass(frozen=True)
class _Job:
    part: Part
    occurrences: "pa.Table"
    model: Model
    device: str | None
    advance: console.Advance | None


def embed(
    store: Store, words: Sequence[str], model: Model, layers: list[int], device: str | None
) -> int:
    """Returns how many occurrences had to be embedded."""
    runs = (run for run in store.log.of_stage("embed") if run.inputs == model.inputs)
    vectors = store.db.stored("token_embeddings", *runs)
    query = resources.sql("stages/missing_embeddings").replace("{vectors}", vectors)
    missing = store.db.sql(
        query, layers=layers, words=words, size=SENTENCES_A_PART
    ).to_arrow_table()
    if len(missing):
        store.lock()
        _announce(store, missing, model, layers, device)
    model.record(store)  # Only now: old vectors are set aside only for a model that loads.
    if len(missing):
        _store(store, missing, model, layers, device)
    return len(missing)


def _store(
    store: Store, missing: "pa.Table", model: Model, layers: list[int], device: str | None
) -> None:
    settings = {"model": model.name, "layers": layers, "occurrences": _fingerprint(missing)}
    draft = store.begin(Run.plan("embed", settings, model.inputs))
    summaries = []
    with console.progress("Embedding", len(missing)) as advance:
        within = None if store.workers.ray else advance
        jobs = (_Job(part, rows, model, device, within) for part, rows in _parts(draft, missing))
        for summary in store.workers.map(_embed_part, jobs, "model"):
            summaries.append(summary)
            advance(0 if within else summary["occurrences"])
    draft.run.details = {"name": model.name, "occurrences": len(missing)}
    for key in ("device", "precision"):  # A run may have been resumed on another machine.
        draft.run.details[key] = "+".join(sorted({summary[key] for summary in summaries}))
    store.publish(draft)


def _announce(
    store: Store, missing: "pa.Table", model: Model, layers: list[int], device: str | None
) -> None:
    import pyarrow.compute as pc

    n_bytes = pc.sum(pc.list_value_length(missing["lacks"])).as_py() * model.width * 4
    console.say(
        f"Embedding {console.plural(len(missing), 'occurrence')} with {model.name}, layer "
        f"{', '.join(map(str, layers))} ({console.size(n_bytes)})."
    )
    store.confirm_space(n_bytes)
    if not store.workers.ray:
        from toolkit.models.network import network

        n_pieces = int(pc.sum(pc.binary_length(missing["text"])).as_py() / _CHARACTERS_A_PIECE)
        network(model, "states", device).confirm("Embedding", n_pieces, max(layers))


def _fingerprint(missing: "pa.Table") -> str:
    digest = hashlib.sha256()
    for name in ("word", "sentence_id", "text_hash", "char_start", "lacks"):
        for batch in missing[name].chunks:
            digest.update("".join(f"{value}\0" for value in batch.to_pylist()).encode())
    return digest.hexdigest()[:12]


def _parts(draft: Draft, missing: "pa.Table") -> Iterator[tuple[Part, "pa.Table"]]:
    import numpy as np

    changes = np.diff(missing["job"].to_numpy()) | np.diff(missing["part"].to_numpy())
    bounds = [0, *(np.flatnonzero(changes) + 1).tolist(), len(missing)]
    for index, (start, end) in enumerate(pairwise(bounds)):
        yield draft.part(index), missing.slice(start, end - start).sort_by("word")


def _embed_part(job: _Job) -> dict[str, Any]:
    if summary := job.part.summary():
        if job.advance:
            job.advance(summary["occurrences"])
        return summary
    import numpy as np
    import pyarrow as pa

    from toolkit.models.network import network
    from toolkit.models.vectors import to_column

    rows, loaded = job.occurrences, network(job.model, "states", job.device)
    layers = rows["lacks"][0].as_py()
    columns = (rows[name].to_pylist() for name in ("text", "char_start", "char_end"))
    vectors = loaded.vectors(loaded.locate(list(zip(*columns, strict=True))), layers, job.advance)
    keys = rows.select(["word", "sentence_id", "text_hash", "char_start"])
    table = pa.concat_tables([keys] * len(layers))
    table = table.append_column("layer", pa.array(np.repeat(layers, len(rows))))
    table = table.append_column("vector", to_column(vectors))
    job.part.write("token_embeddings", table, model=job.model.name)
    return job.part.finish(occurrences=len(rows), **loaded.details)
