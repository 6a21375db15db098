"""The methods that show a model a made-up sentence, or just the two words."""

import math
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from toolkit import resources
from toolkit.errors import ToolkitError
from toolkit.models.identity import Target
from toolkit.typicality.memory import Answer, Query, remembered
from toolkit.typicality.task import Score, Task
from toolkit.typicality.templates import fill, statements

if TYPE_CHECKING:
    from toolkit.models.network import Network

_UNSPELT = "the tokenizer cannot spell it"
_NO_SENTENCE = "no sentence for this language: add the columns preamble and stimulus"


def mlm_taxo(task: Task) -> list[Score]:
    """Section 4.1.3: log P(exemplar | "A [MASK] is a bird.")."""
    targets: list[Target | str] = []
    for item, statement in zip(task.items, statements(task), strict=True):
        spellings = "|".join(map(re.escape, (item.exemplar, item.word)))
        found = statement and re.search(rf"(?<!\w)(?:{spellings})(?!\w)", statement.preamble, re.I)
        problem = "its sentence lacks the exemplar" if statement else _NO_SENTENCE
        targets.append((statement.text, *found.span()) if statement and found else problem)
    return _log_probabilities(task, "masked_together", targets)


def misra(task: Task) -> list[Score]:
    """Misra et al. (2021): log P of "bird" in "A robin is a bird.", without its full stop."""
    targets = [
        (statement.text, len(statement.preamble), len(statement.text.removesuffix(".")))
        if statement
        else _NO_SENTENCE
        for statement in statements(task)
    ]
    probe = "continuations" if task.model.kind == "causal" else "masked_in_turn"
    return _log_probabilities(task, probe, targets)


def naming(task: Task) -> list[Score]:
    """log P(exemplar) as a chat model's answer to "Name a typical bird."."""
    targets = [_completion("naming", *pair) for pair in task.pairs]
    return _log_probabilities(task, "continuations", targets)


def listing(task: Task) -> list[Score]:
    """How much likelier the exemplar is as an example of the category than of any "thing"."""
    baseline = resources.data("prompts")["listing"]["baseline"]
    pairs = task.pairs + [(baseline, word) for _, word in task.pairs]
    targets = [_completion("listing", *pair) for pair in pairs]
    logs = [row.score for row in _log_probabilities(task, "continuations", targets)]
    return [
        Score.of(None if own is None or general is None else own - general, _UNSPELT)
        for own, general in zip(logs, logs[len(task.items) :], strict=False)
    ]


def entailment(task: Task, prompt: str) -> list[Score]:
    def ask(network: "Network", pairs: list[tuple[str, str]]) -> list[list[float]]:
        from toolkit.models import probes

        return [[odds] for odds in probes.entailment(network, pairs)]

    parts = resources.data("prompts")[prompt]
    pairs = [(fill(parts["premise"], *p), fill(parts["hypothesis"], *p)) for p in task.pairs]
    answers = _asked(task, "entailment", "entailment", pairs, ask)
    return [Score.of(answers[pair][0], "too long for the model") for pair in pairs]


def cosine(task: Task) -> list[Score]:
    def ask(network: "Network", pairs: list[tuple[str, str]]) -> list[list[float]]:
        from toolkit.models.probes import sentence_vectors

        words = sorted({word for pair in pairs for word in pair})
        vectors = dict(zip(words, sentence_vectors(network, words), strict=True))
        for word, encoding in zip(words, network.encode(words), strict=True):
            vectors[word] *= math.nan if network.tokenizer.unk_token_id in encoding.ids else 1
        return [[vectors[category] @ vectors[word]] for category, word in pairs]

    answers = _asked(task, "cosine", "states", task.pairs, ask)
    return [Score.of(answers[pair][0], _UNSPELT) for pair in task.pairs]


def _completion(prompt: str, category: str, word: str) -> Target:
    parts = resources.data("prompts")[prompt]
    prefix, ending = fill(parts["prefix"], category, word), fill(parts["ending"], category, word)
    return prefix + ending, len(prefix), len(prefix + ending)


def _log_probabilities(task: Task, probe: str, targets: Sequence[Target | str]) -> list[Score]:
    """A string in place of a target is the reason why there is none."""

    def ask(network: "Network", wanted: list[Target]) -> list[list[float]]:
        from toolkit.models import probes

        marks = {mark for text, _, _ in wanted for mark in re.findall(r"<\|im_\w+\|>", text)}
        if marks and not marks <= network.tokenizer.get_vocab().keys():
            raise ToolkitError(
                f"{task.model.name} is no ChatML chat model. Choose another --model."
            )
        return getattr(probes, probe)(network, wanted)

    real = [target for target in targets if not isinstance(target, str)]
    answers = _asked(task, probe, task.model.kind, real, ask)
    return [
        Score(None, target)
        if isinstance(target, str)
        else Score.of(sum(answers[target]) if answers[target] else None, _UNSPELT)
        for target in targets
    ]


def _asked(
    task: Task,
    name: str,
    head: str,
    queries: Sequence[Query],
    ask: Callable[["Network", list[Query]], Any],
) -> dict[Query, Answer]:
    def confirm(missing: list[Query]) -> dict[str, str]:
        n_pieces = sum(len(str(query)) for query in missing) // 4
        task.network(head).confirm(f"Asking {task.model.name}", n_pieces, task.model.n_layers)
        return task.network(head).details

    settings = {"name": name.replace("_", " ")}
    return remembered(task, settings, queries, lambda q: ask(task.network(head), q), before=confirm)
