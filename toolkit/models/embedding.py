"""The embed stage: a vector for each sampled occurrence and layer that has none."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from toolkit import console, resources
from toolkit.models.identity import Model
from toolkit.store.folder import Draft
from toolkit.store.overlap import overlapped
from toolkit.store.parts import Part
from toolkit.store.runs import Run
from toolkit.store.store import Store

if TYPE_CHECKING:
    import pyarrow as pa

    from toolkit.models.network import Network, Vectors
    from toolkit.models.spans import Span

SENTENCES_A_PART = 2048
_CHARACTERS_A_PIECE = 4.5


@dataclass(frozen=True)
class _Job:
    """One part, and the steps that make it."""

    part: Part
    occurrences: "pa.Table"
    model: Model
    device: str | None

    @property
    def network(self) -> "Network":
        from toolkit.models.network import network

        return network(self.model, "states", self.device)

    @property
    def layers(self) -> list[int]:
        return self.occurrences["lacks"][0].as_py()

    def locate(self) -> list["Span"]:
        columns = self.occurrences.select(["text", "char_start", "char_end"]).to_pydict().values()
        return self.network.locate(list(zip(*columns, strict=True)))

    def write(self, vectors: "Vectors") -> None:
        import numpy as np
        import pyarrow as pa

        from toolkit.models.vectors import to_column

        keys = self.occurrences.select(["word", "sentence_id", "text_hash", "char_start"])
        table = pa.concat_tables([keys] * len(self.layers))
        table = table.append_column("layer", pa.array(np.repeat(self.layers, len(keys))))
        table = table.append_column("vector", to_column(vectors))
        self.part.write("token_embeddings", table, model=self.model.name)
        self.part.finish(**self.network.details)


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
    parts = list(_parts(draft, missing))
    jobs = [_Job(part, rows, model, device) for part, rows in parts if not part.summary()]
    n_left = sum(len(job.occurrences) for job in jobs)
    if n_left < len(missing):
        console.say(f"Going on from an earlier attempt: {n_left:,} are left.")
    with console.progress("Embedding", n_left) as advance:
        if store.workers.ray:
            for n_done in store.workers.map(_embed_alone, jobs, "model"):
                advance(n_done)
        else:
            _embed_overlapped(jobs, advance)
    summaries = [part.summary() or {} for part, _ in parts]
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


def _embed_overlapped(jobs: list[_Job], advance: console.Advance) -> None:
    """While the model runs on one part, the next is tokenised and the last is written."""
    located = zip(jobs, overlapped(_Job.locate, jobs), strict=True)
    computed = ((job, job.network.vectors(spans, job.layers, advance)) for job, spans in located)
    for _ in overlapped(lambda done: _Job.write(*done), computed):
        pass


def _embed_alone(job: _Job) -> int:
    job.write(job.network.vectors(job.locate(), job.layers))
    return len(job.occurrences)
