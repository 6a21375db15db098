"""Where word counts come from: a list, the corpus itself, or wordfreq."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from toolkit import console
from toolkit.corpus.case import lower
from toolkit.errors import ToolkitError
from toolkit.files.digests import sha256
from toolkit.store.runs import Run
from toolkit.store.store import Store

if TYPE_CHECKING:
    import pyarrow as pa

# Rates are scaled to this many tokens, so that adding one to each synset does not swamp them.
TOKENS = 10**9
_IN_WORDFREQ = {"no": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}
_WORDFREQ_CITATION = "Speer, R. (2022). wordfreq (v3). https://doi.org/10.5281/zenodo.7199437"


def ingest_counts(
    store: Store, path: Path, name: str | None, language: str | None, **options: str | None
) -> Run:
    name = name or "-".join(filter(None, [path.name.partition(".")[0], options.get("sheet")]))
    settings = {"name": name, "sha256": sha256(path)}
    run = Run.plan("counts", settings | {"language": language} | options, role="count_list")
    if stored := store.reuse(run):
        console.say(f'The counts "{stored.name}" are stored already, and active.')
        return stored
    import pyarrow.compute as pc

    from toolkit.corpus.count_lists import read_counts

    rows = read_counts(path, **options)
    counts = rows["count"]
    if not pc.all(pc.equal(counts, pc.round(counts))).as_py():
        console.say(f"These are rates, not whole counts: scaled to {TOKENS:,} tokens.")
        counts = pc.ceil(pc.multiply(counts, TOKENS / pc.sum(counts).as_py()))
    run.details = {"language": language, "files": [path.name], "words": len(rows)}
    run = store.save(run, {"word_counts": rows.set_column(1, "count", counts)})
    console.say(f'Stored the counts "{run.name}": {console.plural(len(rows), "word")}.')
    return run


def wordfreq_list(language: str) -> dict[str, float]:
    """Only wordfreq's list. Its functions would make up a phrase's frequency from the parts."""
    import wordfreq

    language = _IN_WORDFREQ.get(language, language)
    if language not in wordfreq.available_languages():
        raise ToolkitError(
            f'wordfreq has no counts for the language "{language}". Check the code (such as en, '
            "de or nl), or add your own with `tk ingest counts PATH`."
        )
    return wordfreq.get_frequency_dict(language)


def use_wordfreq(store: Store, language: str) -> Run:
    if run := store.log.provider(f"wordfreq:{language}"):
        return run
    from importlib.metadata import version

    import numpy as np
    import pyarrow as pa

    rates = wordfreq_list(language)
    counts = np.round(np.fromiter(rates.values(), float) * TOKENS)
    settings = {"name": "wordfreq", "language": language, "version": version("wordfreq")}
    run = Run.plan("wordfreq", settings, role=f"wordfreq:{language}")
    run.details = {"language": language, "words": len(rates), "licence": "CC BY-SA 4.0"}
    run.details["citation"] = _WORDFREQ_CITATION
    return store.save(run, {"word_counts": pa.table({"word": list(rates), "count": counts})})


def counts_for(store: Store, language: str) -> Run:
    """The active counts, unless they are known to be of another language."""
    run = store.log.provider("counts")
    if run and run.details["language"] in (None, language):
        return run
    if run and run.stage != "wordfreq":
        console.say(f'"{run.name}" is not in the language {language}: taking wordfreq\'s counts.')
    return use_wordfreq(store, language)


def count_table(store: Store, source: Run, entries: Iterable[str]) -> "pa.Table":
    """Columns word and count. A corpus also counts those of the entries that are phrases."""
    query = f"SELECT word, count FROM {store.db.stored('word_counts', source)}"
    if source.stage == "corpus":
        from toolkit.corpus.counting import count_phrases

        count_phrases(store, source, entries)
        query += " UNION ALL SELECT word, count FROM current_phrase_counts"
    return store.db.sql(query).to_arrow_table()


def counts_of(store: Store, words: Sequence[str], language: str) -> "pa.Table":
    """Each word with its count, which is NULL where the source cannot tell."""
    import pyarrow as pa
    import pyarrow.compute as pc

    from toolkit.corpus.tokens import Matcher

    source = counts_for(store, language)
    table = count_table(store, source, words)
    keys = pa.array([key for word in words for key in (lower(word), word.casefold())])
    found = table.filter(pc.is_in(table["word"], keys))
    known = dict(zip(found["word"].to_pylist(), found["count"].to_pylist(), strict=True))
    # A list leaves rare words out, but a corpus that never has a word has counted it.
    is_counted = Matcher(words, language).can_match & (source.stage == "corpus")
    counts = [
        count_in(known, word) or (0 if counted else None)
        for word, counted in zip(words, is_counted, strict=True)
    ]
    return pa.table({"word": words, "count": pa.array(counts, pa.float64())})


def count_in(counts: Mapping[str, float], word: str) -> float | None:
    """wordfreq folds case further than lowering does: "Fußball" is "fussball"."""
    return counts.get(lower(word)) or counts.get(word.casefold())
