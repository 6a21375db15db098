"""The methods that need only counts or a wordnet."""

import math
from collections.abc import Mapping

from toolkit import resources
from toolkit.corpus.counts import TOKENS, count_table, counts_for, wordfreq_list
from toolkit.lexicon.ic_stage import active_ic
from toolkit.norms.lookups import to_table
from toolkit.typicality.memory import remembered
from toolkit.typicality.task import Score, Task


def frequency(task: Task) -> list[Score]:
    import pyarrow as pa
    import pyarrow.compute as pc

    from toolkit.corpus.tokens import Matcher

    words = sorted({item.word for item in task.items})
    source = counts_for(task.store, task.language)
    task.reads("counts")
    table = count_table(task.store, source, words)
    keys = pa.array([key for word in words for key in (word.lower(), word.casefold())])
    found = table.filter(pc.is_in(table["word"], keys))
    known = dict(zip(found["word"].to_pylist(), found["count"].to_pylist(), strict=True))
    # A list leaves rare words out, but a corpus that never has a word has counted it.
    is_counted = Matcher(words, task.language).can_match & (source.stage == "corpus")
    counts = [
        _look_up(known, word) or (0 if counted else None)
        for word, counted in zip(words, is_counted, strict=True)
    ]
    rows = pa.table({"word": words, "count": pa.array(counts, pa.float64())})
    return task.sql("frequency", {"counts": rows})


def zipf(task: Task) -> list[Score]:
    def ask(words: list[tuple[str]]) -> list[list[float]]:
        rates = (_look_up(wordfreq_list(task.language), word) for (word,) in words)
        return [[math.log10(rate * TOKENS) if rate else math.nan] for rate in rates]

    settings = {"name": "zipf", "language": task.language}
    values = remembered(task, settings, [(item.word,) for item in task.items], ask, size=10**6)
    return [Score.of(values[(item.word,)][0], "not in wordfreq's list") for item in task.items]


def similarity(task: Task, measure: str, aggregate: str) -> list[Score]:
    if measure in ("lin", "resnik", "jiang_conrath") and task.store.log.provider("wordnet"):
        active_ic(task.store)
        task.reads("ic")
    query = resources.sql("methods/wordnet").format(measure=measure, aggregate=aggregate)
    rows = task.store.db.sql(f"{query} ORDER BY position", {"pairs": to_table(task.items)})
    return [Score(*row[1:]) for row in rows.fetchall()]


def hyponym(task: Task) -> list[Score]:
    return task.sql("hyponym")


def _look_up(counts: Mapping[str, float], word: str) -> float | None:
    """wordfreq folds case further than lowering does: "Fußball" is "fussball"."""
    return counts.get(word.lower()) or counts.get(word.casefold())
