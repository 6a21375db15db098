"""Tables of results by text, to which each run adds only the texts that are missing."""

import time
from collections.abc import Callable, Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from toolkit import console
from toolkit.corpus.sentences import text_hashes
from toolkit.store.parts import Part
from toolkit.store.runs import Run, digest
from toolkit.store.schema import arrow_schema
from toolkit.store.store import Store

Work = Callable[[list[str]], pa.Table]


def by_text(
    store: Store, table: str, maker: str, texts: Sequence[str], work: Work, doing: str, size: int
) -> pa.Table:
    """A row of `table` for each text, in order. `work` makes missing rows, `size` at a time."""

    def runs() -> list[Run]:
        return [run for run in store.log.of_stage(table) if run.settings["name"] == maker]

    hashes = pa.array(text_hashes(texts))
    known = store.read(table, *runs()).select("text_hash")
    is_known = pc.is_in(hashes, known.to_arrow_table()["text_hash"].combine_chunks()).to_pylist()
    if missing := sorted({text for text, has in zip(texts, is_known, strict=True) if not has}):
        console.say(f"{doing} {console.plural(len(missing), 'text')} with {maker}.")
        _add(store, table, maker, missing, work, doing, size)
    rows = pa.concat_tables(_wanted(store, table, runs(), hashes))
    return rows.take(pc.index_in(hashes, rows["text_hash"].combine_chunks()))


def _add(
    store: Store, table: str, maker: str, texts: list[str], work: Work, doing: str, size: int
) -> None:
    draft = store.begin(Run.plan(table, {"name": maker, "texts": digest(texts)}))
    batches = [texts[start : start + size] for start in range(0, len(texts), size)]
    left = [(draft.part(n), batch) for n, batch in enumerate(batches)]
    left = [(part, batch) for part, batch in left if part.summary() is None]

    def make(part: Part, batch: list[str]) -> float:
        started = time.monotonic()
        rows = work(batch).append_column("text_hash", pa.array(text_hashes(batch)))
        part.write(table, rows, model=maker)
        part.finish()
        return time.monotonic() - started

    # The first part also loads the model, so the second tells better how long the rest will take.
    seconds = min((make(*job) for job in left[:2]), default=0) * len(left[2:])
    if seconds > console.LONG_SECONDS:
        console.go_ahead(f"{doing} will take about {console.duration(seconds)} more.")
    with console.progress(doing, len(left[2:])) as advance:
        for job in left[2:]:
            make(*job)
            advance(1)
    draft.run.details = {"texts": len(texts)}
    store.publish(draft)


def _wanted(store: Store, table: str, runs: list[Run], hashes: pa.Array) -> Iterable[pa.Table]:
    schema = arrow_schema(table)
    yield schema.empty_table()
    for path in store.paths(table, runs):
        file = pq.ParquetFile(path)
        is_wanted = pc.is_in(file.read(["text_hash"])["text_hash"], hashes)
        if pc.any(is_wanted).as_py():
            yield file.read(schema.names).filter(is_wanted).cast(schema)
