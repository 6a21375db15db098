"""The end of an ingest: each article once, and one table of word counts."""

from dataclasses import dataclass
from pathlib import Path

from toolkit import resources
from toolkit.store.connection import Connection, connect
from toolkit.store.folder import Draft
from toolkit.store.parts import Part, atomically
from toolkit.store.quoting import literal, read_parquet
from toolkit.store.runs import Run, digest
from toolkit.store.store import Store


@dataclass(frozen=True)
class _Rewrite:
    articles: Path
    surplus: list[int]
    part: Part
    language: str


def merge(
    store: Store, draft: Draft, new: list[Part], base: Run | None, cap: int | None
) -> list[Path]:
    """The parts of the corpus: the base's and the new ones, rewritten where articles repeat."""
    earlier = [base] if base else []
    articles = store.paths("articles", earlier) + [part.path("articles") for part in new]
    counts = store.paths("word_counts", earlier) + [part.path("word_counts") for part in new]
    # DuckDB spills to disk past this, which keeps memory flat however the vocabulary grows.
    spill = {"memory_limit": "600MB", "temp_directory": str(draft.folder / "spill")}
    with connect(**spill, threads=str(min(store.workers.cores, 4))) as connection:
        rewrites = _plan_rewrites(connection, draft, articles, cap)
        replaced = {job.articles: job.part.path("articles") for job in rewrites}
        counts += store.workers.map(_rewrite, rewrites, "arrays")
        articles = [replaced.get(path, path) for path in articles]
        total = _add_up(connection, counts, draft.part("total"))
        draft.run.details |= _sizes(connection, articles, total)
    return [total, *articles, *map(_sentences_of, articles)]


def _add_up(connection: Connection, counts: list[Path], part: Part) -> Path:
    with atomically(part.path("word_counts")) as temporary:
        connection.execute(
            f"""COPY (
                SELECT word, sum(count)::BIGINT AS count, {literal(part.folder.name)} AS run_id
                FROM {read_parquet(counts)} GROUP BY word HAVING sum(count) > 0 ORDER BY word
            ) TO {literal(temporary)} (FORMAT parquet, COMPRESSION zstd)"""
        )
    return part.path("word_counts")


def _sizes(connection: Connection, articles: list[Path], counts: Path) -> dict[str, int]:
    (sizes,) = connection.sql(
        f"""SELECT count(*), sum(n_sentences), (SELECT sum(count) FROM {read_parquet([counts])})
        FROM {read_parquet(articles)}"""
    ).fetchall()
    return {unit: n or 0 for unit, n in zip(("articles", "sentences", "words"), sizes, strict=True)}


def _sentences_of(articles: Path) -> Path:
    return articles.with_name(articles.name.replace("articles", "sentences", 1))


def _plan_rewrites(
    connection: Connection, draft: Draft, articles: list[Path], cap: int | None
) -> list[_Rewrite]:
    place = "row_number() OVER (PARTITION BY is_new ORDER BY filename, file_row_number)"
    connection.execute(
        f"""CREATE VIEW candidates AS
        SELECT *, filename, file_row_number, run_id = {literal(draft.run.run_id)} AS is_new,
            {"false" if cap is None else f"is_new AND {place} > {int(cap)}"} AS past_cap
        FROM {read_parquet(articles)}"""
    )
    surplus = connection.sql(resources.sql("stages/surplus_articles")).fetchall()
    draft.run.details["skipped"]["given twice"] = sum(n_repeats for _, _, n_repeats in surplus)
    language = draft.run.details["language"]
    return [
        _Rewrite(Path(name), rows, draft.part(digest(Path(name).parts[-2:])), language)
        for name, rows, _ in surplus
    ]


def _rewrite(job: _Rewrite) -> Path:
    """Copy a part without its surplus articles, and store their words as negative counts."""
    import numpy as np
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    from toolkit.corpus.counting import count_words

    articles = pq.ParquetFile(job.articles).read()
    sentences = pq.ParquetFile(_sentences_of(job.articles)).read()
    keep = np.ones(len(articles), bool)
    keep[job.surplus] = False
    keep_sentence = np.repeat(keep, articles["n_sentences"].to_numpy())
    lost = count_words(sentences.filter(~keep_sentence), job.language)
    job.part.write("articles", articles.filter(keep))
    job.part.write("sentences", sentences.filter(keep_sentence))
    job.part.write("word_counts", {"word": lost["word"], "count": pc.negate(lost["count"])})
    return job.part.path("word_counts")
