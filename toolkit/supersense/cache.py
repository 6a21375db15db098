"""Tables of results by text, to which each run adds only the texts that are missing."""

from collections.abc import Callable, Iterable, Sequence

import pyarrow as pa

from toolkit import console
from toolkit.corpus.sentences import text_hashes
from toolkit.store.runs import Run, digest
from toolkit.store.store import Store

Work = Callable[[list[str]], pa.Table]


def by_text(
    store: Store, table: str, maker: str, texts: Sequence[str], work: Work, doing: str, size: int
) -> pa.Table:
    """A row of `table` for each text, in order. `work` makes missing rows, `size` at a time."""
    import pyarrow.compute as pc

    def runs() -> list[Run]:
        return [run for run in store.log.of_stage(table) if run.settings["name"] == maker]

    hashes = pa.array(text_hashes(texts))
    known = store.db.sql(f"SELECT text_hash FROM {store.db.stored(table, *runs())}")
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
    with console.progress(doing, len(texts)) as advance:
        for start in range(0, len(texts), size):
            part, batch = draft.part(start // size), texts[start : start + size]
            if part.summary() is None:
                rows = work(batch).append_column("text_hash", pa.array(text_hashes(batch)))
                part.write(table, rows, model=maker)
                part.finish()
            advance(len(batch))
    draft.run.details = {"texts": len(texts)}
    store.publish(draft)


def _wanted(store: Store, table: str, runs: list[Run], hashes: pa.Array) -> Iterable[pa.Table]:
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    from toolkit.store.schema import arrow_schema

    schema = arrow_schema(table)
    yield schema.empty_table()
    for path in store.paths(table, runs):
        file = pq.ParquetFile(path)
        is_wanted = pc.is_in(file.read(["text_hash"])["text_hash"], hashes)
        if pc.any(is_wanted).as_py():
            yield file.read(schema.names).filter(is_wanted).cast(schema)
