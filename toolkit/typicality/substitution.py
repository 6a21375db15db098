"""The methods that put the exemplar in the category's place in sentences from the corpus."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from toolkit.corpus.sampling import SampleSettings, category_contexts
from toolkit.models.identity import Target
from toolkit.typicality.memory import Answer, remembered
from toolkit.typicality.task import Score, Task

if TYPE_CHECKING:
    from toolkit.models.network import Network, Vectors

Pair = tuple[str, str]

_PIECES_A_SENTENCE = 40
_MASK_LENGTHS = 5


def mlm(task: Task) -> list[Score]:
    """Eq. 1, as a logarithm: the mean probability of the exemplar where the category stood."""

    def mean_probability(network: "Network", contexts: list[Target], words: list[str]) -> "Vectors":
        import numpy as np

        from toolkit.models.probes import fillers

        logs = fillers(network, contexts, words).astype(float)
        with np.errstate(invalid="ignore"):
            return (np.logaddexp.reduce(logs) - np.log(len(contexts)))[:, None]

    answers = _substitute(task, "mlm", "masked", mean_probability)
    return [_score(answers[pair], 0) for pair in task.pairs]


def sentemb(task: Task) -> list[Score]:
    """Eq. 2: the mean cosine of a sentence's vectors before and after the swap."""

    def mean_cosines(network: "Network", contexts: list[Target], words: list[str]) -> "Vectors":
        return swap_cosines(network, contexts, words).mean(axis=1, dtype=float)

    answers = _substitute(task, "sentemb", "states", mean_cosines)
    return [_score(answers[pair], task.layer) for pair in task.pairs]


def swap_cosines(network: "Network", contexts: list[Target], words: list[str]) -> "Vectors":
    """An array of words × contexts × layers."""
    import numpy as np

    from toolkit.models.probes import summaries

    before = summaries(network, contexts)
    step = max(1, 2000 // len(contexts))
    blocks = []
    for group in (words[start : start + step] for start in range(0, len(words), step)):
        swapped = [
            (t[:a] + word + t[b:], a, a + len(word)) for word in group for t, a, b in contexts
        ]
        after = summaries(network, swapped).reshape(len(before), len(group), len(contexts), -1)
        blocks.append(np.einsum("lwcd,lcd->wcl", after, before, dtype=float))
    return np.concatenate(blocks)


def _substitute(
    task: Task,
    name: str,
    head: str,
    measure: Callable[["Network", list[Target], list[str]], Iterable[Sequence[float]]],
) -> dict[Pair, Answer]:
    """For each pair, the number of sentences and then the measure's values."""
    store = task.store

    @cache
    def sentences() -> dict[str, list[Target]]:
        words = sorted({category for category, _ in task.pairs})
        holders = category_contexts(store, words, task.contexts)
        query = """SELECT text, char_start, char_end FROM current_category_contexts
            WHERE run_id = $run AND word = $word AND draw <= $n ORDER BY draw"""
        return {
            word: store.db.sql(
                query, run=holders[word].run_id, word=word, n=task.contexts
            ).fetchall()
            for word in words
        }

    def confirm(pairs: list[Pair]) -> dict[str, str]:
        passes = {c: len(sentences()[c]) for c, _ in pairs}
        n = (
            _MASK_LENGTHS * sum(passes.values())
            if head == "masked"
            else sum(passes[c] for c, _ in pairs)
        )
        task.network(head).confirm(f"Scoring {name}", n * _PIECES_A_SENTENCE, task.model.n_layers)
        return task.network(head).details

    def ask(pairs: list[Pair]) -> list[list[float]]:
        contexts, words = sentences()[pairs[0][0]], [word for _, word in pairs]
        values = measure(task.network(head), contexts, words) if contexts else [[]] * len(words)
        return [[len(contexts), *row] for row in values]

    settings = {"name": name, "contexts": task.contexts}
    settings["seed"] = SampleSettings.latest(store.log).seed
    return remembered(task, settings, task.pairs, ask, roles=["corpus"], size=None, before=confirm)


def _score(answer: Answer, index: int) -> Score:
    n_contexts, *values = answer
    if not n_contexts:
        return Score(None, "the category has no sentence in the corpus", 0)
    return Score.of(values[index], "the tokenizer cannot spell the exemplar", int(n_contexts))
