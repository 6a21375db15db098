"""The paper's experiments with the perceptron: repeated trials, and the learning curve."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from toolkit import console
from toolkit.store.parts import Part
from toolkit.store.runs import Run
from toolkit.supersense import parses
from toolkit.supersense.contexts import contexts_of
from toolkit.supersense.instances import TrainingData, token_features, training_instances
from toolkit.supersense.nouns import LABELS
from toolkit.supersense.perceptron import Floats, Integers, Perceptron, Rows, vote
from toolkit.supersense.settings import PerceptronSettings
from toolkit.supersense.splits import HELD_OUT, NEW, Split

CURVE = "learning curve"
_SYSTEMS = {"AP-55": (0.55, False), "AP-65": (0.65, False), "AP-55+WN": (0.55, True)}
_CURVE_SHARES = (0.05, 0.15, 0.3, 0.55, 1.0)


class _Trial(NamedTuple):
    system: str
    share: float  # of the corpus's instances
    with_glosses: bool
    trial: int


class _Outcome(NamedTuple):
    """For each test noun."""

    predicted: Integers
    n_correct: Integers  # tokens


@dataclass(frozen=True)
class _Bench:
    experiment: str
    settings: PerceptronSettings
    data: TrainingData
    words: list[str]
    labels: Integers
    test_sets: dict[str, Integers]
    tokens: Rows
    owners: Integers

    @property
    def n_tokens(self) -> Integers:
        return np.bincount(self.owners, minlength=len(self.words))

    def outcome(self, scores: Floats) -> _Outcome:
        predicted, votes = vote(scores, self.owners, len(self.words))
        return _Outcome(predicted, votes[np.arange(len(votes)), self.labels])

    def accuracy(self, outcome: _Outcome, test_set: str) -> dict[str, float]:
        nouns = self.test_sets[test_set]
        return {
            "token_accuracy": outcome.n_correct[nouns].sum() / self.n_tokens[nouns].sum(),
            "type_accuracy": (outcome.predicted == self.labels)[nouns].mean(),
        }


def run_trials(split: Split, settings: PerceptronSettings, n_trials: int, per_noun: int) -> Run:
    store = split.store
    described = asdict(settings) | {"parser": parses.identity(settings.parser), "name": split.name}
    described |= {"trials": n_trials, "contexts": per_noun}
    run = Run.plan("supersense_trials", described, split.inputs, f"trials:{split.name}")
    if stored := store.reuse(run):
        return stored
    store.lock()
    bench, draft = _prepare(split, settings, per_noun), store.begin(run)
    _write_baseline(bench, draft.part("baseline"))
    jobs = [(trial, draft.part(index)) for index, trial in enumerate(_trials(n_trials))]
    jobs = [(trial, part) for trial, part in jobs if part.summary() is None]
    with console.progress("Training perceptrons", len(jobs)) as advance:
        for _ in store.workers.map(partial(_try, bench), jobs, "arrays"):
            advance(1)
    run.details = {"features": len(bench.data.vocabulary), **bench.data.sources}
    return store.publish(draft)


def _trials(n_trials: int) -> Iterator[_Trial]:
    for trial in range(1, n_trials + 1):
        yield from (_Trial(system, *data, trial) for system, data in _SYSTEMS.items())
    for share in _CURVE_SHARES:
        yield from (_Trial(CURVE, share, with_glosses, 1) for with_glosses in (False, True))


def _prepare(split: Split, settings: PerceptronSettings, per_noun: int) -> _Bench:
    store, words = split.store, [test.word for test in split.tests]
    data = TrainingData.of(
        training_instances(store, split.corpus, split.training, settings.parser, settings.max_words)
    )
    contexts = contexts_of(store, split.corpus, words, per_noun)
    features, owners = token_features(store, settings.parser, words, [contexts[w] for w in words])
    labels = np.array([LABELS.index(test.supersense) for test in split.tests])
    names = np.array([test.test_set for test in split.tests])
    test_sets = {name: np.flatnonzero(names == name) for name in (NEW, HELD_OUT)}
    tokens = Rows.of(features, data.vocabulary.get)
    return _Bench(split.name, settings, data, words, labels, test_sets, tokens, owners)


def _write_baseline(bench: _Bench, part: Part) -> None:
    """The most frequent label among the corpus's instances, and how those labels are spread."""
    data = bench.data
    counts = Counter(data.labels[: data.sources["corpus"] or None].tolist())
    predicted = np.full(len(bench.words), counts.most_common(1)[0][0])
    outcome = _Outcome(predicted, bench.n_tokens * (predicted == bench.labels))
    rows = _predictions(bench, outcome, np.arange(len(bench.words)), None)
    _write_predictions(part, rows, experiment=bench.experiment, system="baseline", trial=1)
    spread = {"supersense": [LABELS[label] for label in counts], "n_instances": [*counts.values()]}
    part.write("supersense_training", spread, experiment=bench.experiment)


def _try(bench: _Bench, job: tuple[_Trial, Part]) -> None:
    (trial, part), data = job, bench.data
    # A trial's systems draw alike, so that the t-test has pairs: AP-65's sample holds AP-55's.
    random = np.random.default_rng([bench.settings.seed, trial.trial])
    sample = data.sample(trial.share, trial.with_glosses, random)
    perceptron, history = Perceptron(len(data.vocabulary), len(LABELS)), []
    for _ in range(bench.settings.epochs):
        perceptron.epoch(data.rows, data.labels, random.permutation(sample))
        history.append([bench.outcome(scores) for scores in perceptron.scores(bench.tokens)])
    chosen = {
        NEW: _best_epoch(bench, history, HELD_OUT),
        HELD_OUT: _best_epoch(bench, history, NEW),
    }
    constants: dict[str, Any] = trial._asdict() | {"experiment": bench.experiment}
    passes = pa.Table.from_pylist(list(_passes(bench, history, chosen)))
    part.write("supersense_passes", passes, n_instances=len(sample), **constants)
    if trial.system != CURVE:
        rows = (
            _predictions(bench, history[epoch - 1][0], bench.test_sets[name], epoch)
            for name, epoch in chosen.items()
        )
        _write_predictions(part, pa.concat_tables(rows), **constants)
    part.finish()


def _best_epoch(bench: _Bench, history: list[list[_Outcome]], test_set: str) -> int:
    accuracies = [bench.accuracy(averaged, test_set)["type_accuracy"] for averaged, _ in history]
    return 1 + int(np.argmax(accuracies))


def _passes(
    bench: _Bench, history: list[list[_Outcome]], chosen: dict[str, int]
) -> Iterator[dict[str, Any]]:
    for epoch, outcomes in enumerate(history, 1):
        for is_averaged, outcome in zip((True, False), outcomes, strict=True):
            for name, best in chosen.items():
                keys = {"test_set": name, "epoch": epoch, "is_averaged": is_averaged}
                is_chosen = is_averaged and epoch == best
                yield keys | bench.accuracy(outcome, name) | {"is_chosen": is_chosen}


def _predictions(bench: _Bench, outcome: _Outcome, nouns: Integers, epochs: int | None) -> pa.Table:
    return pa.table(
        {
            "word": pa.array(bench.words).take(nouns),
            "predicted": pa.array(LABELS).take(outcome.predicted[nouns]),
            "n_tokens": bench.n_tokens[nouns],
            "n_correct": outcome.n_correct[nouns],
            "epochs": pa.repeat(pa.scalar(epochs, pa.int32()), len(nouns)),
        }
    )


def _write_predictions(part: Part, rows: pa.Table, **constants: Any) -> None:
    nothing = dict.fromkeys(("confidence", "suggested", "hypernym_rank"))
    part.write("supersense_predictions", rows, **nothing, **constants)
