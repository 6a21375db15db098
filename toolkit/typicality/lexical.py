"""The methods that need only counts or a wordnet."""

import math

from toolkit.corpus.counts import TOKENS, count_in, counts_of, wordfreq_list
from toolkit.lexicon.ic_stage import IC_MEASURES, active_ic
from toolkit.typicality.memory import remembered
from toolkit.typicality.task import Score, Task


def frequency(task: Task) -> list[Score]:
    counts = counts_of(task.store, sorted({item.word for item in task.items}), task.language)
    task.reads("counts")
    return task.sql("frequency", {"counts": counts})


def zipf(task: Task) -> list[Score]:
    def ask(words: list[tuple[str]]) -> list[list[float]]:
        rates = (count_in(wordfreq_list(task.language), word) for (word,) in words)
        return [[math.log10(rate * TOKENS) if rate else math.nan] for rate in rates]

    settings = {"name": "zipf", "language": task.language}
    values = remembered(task, settings, [(item.word,) for item in task.items], ask, size=10**6)
    return [Score.of(values[(item.word,)][0], "not in wordfreq's list") for item in task.items]


def similarity(task: Task, measure: str, aggregate: str) -> list[Score]:
    if measure in IC_MEASURES and task.store.log.provider("wordnet"):
        active_ic(task.store)
        task.reads("ic")
    return task.sql("wordnet", functions={"measure": measure, "aggregate": aggregate})


def hyponym(task: Task) -> list[Score]:
    return task.sql("hyponym")
