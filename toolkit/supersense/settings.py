"""The settings of the two classifiers, and of an experiment."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar

from toolkit.errors import ToolkitError, unknown
from toolkit.models.identity import DEFAULT_MODEL

EMBEDDINGS, PERCEPTRON = CLASSIFIERS = "embeddings", "perceptron"
RECIPE = 1  # Raise it when the networks or their inputs change: stored ones are then trained anew.


@dataclass(frozen=True)
class EmbeddingSettings:
    model: str = DEFAULT_MODEL  # reads the contexts
    name_model: str = "sentence-transformers/all-mpnet-base-v2"
    gloss_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    max_nouns: int = 50_000
    max_contexts: int = 40_000
    seed: int = 0


@dataclass(frozen=True)
class PerceptronSettings:
    parser: str = "en_core_web_sm"
    max_words: int = 2_000_000  # of the corpus, parsed for training
    epochs: int = 10  # in an experiment, the most that may be chosen
    seed: int = 0


@dataclass(frozen=True)
class ExperimentSettings:
    trials: int = 10
    held_out: int = 755
    contexts: int = 8  # for each test noun
    seed: int = 0


Settings = TypeVar("Settings", EmbeddingSettings, PerceptronSettings, ExperimentSettings)
_KINDS = EmbeddingSettings, PerceptronSettings, ExperimentSettings


def choose(kind: type[Settings], options: dict[str, Any]) -> Settings:
    """One kind of settings, from options of any kind. None stands for the default."""
    known = {field.name for each in _KINDS for field in fields(each)}
    if strange := sorted(options.keys() - known):
        raise TypeError(f"unexpected option {strange[0]!r}: choose from {sorted(known)}")
    given = {f.name: options[f.name] for f in fields(kind) if options.get(f.name) is not None}
    for name, value in given.items():
        if isinstance(value, int) and value < (0 if name == "seed" else 1):
            raise ToolkitError(f"{flag(name)} cannot be {value}. Give a larger one.")
    values: dict[str, Any] = {k: v if isinstance(v, int) else str(v) for k, v in given.items()}
    return kind(**values)


def check_classifier(classifier: str) -> None:
    if classifier not in CLASSIFIERS:
        raise unknown("classifier", classifier, CLASSIFIERS)


def option_names(classifier: str) -> list[str]:
    check_classifier(classifier)
    kind = PerceptronSettings if classifier == PERCEPTRON else EmbeddingSettings
    return [field.name for field in fields(kind)]


def check_options(classifier: str, options: dict[str, Any]) -> None:
    """An option of the other classifier would do nothing."""
    own = option_names(classifier)
    if idle := [name for name, value in options.items() if value is not None and name not in own]:
        raise ToolkitError(
            f"{flag(idle[0])} is no option of the classifier {classifier}, which takes "
            f"{', '.join(map(flag, own))}. Leave it out, or choose another with --classifier."
        )


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def role_of(classifier: str) -> str:
    return f"tagger:{classifier}"
