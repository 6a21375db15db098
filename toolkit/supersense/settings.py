"""The settings of the two classifiers, and of an experiment."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar

from toolkit.errors import ToolkitError
from toolkit.models.identity import DEFAULT_MODEL

EMBEDDINGS, PERCEPTRON = CLASSIFIERS = "embeddings", "perceptron"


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
        if isinstance(value, int) and value < (name != "seed"):
            raise ToolkitError(f"--{name.replace('_', '-')} cannot be {value}. Give a larger one.")
    values: dict[str, Any] = {k: v if isinstance(v, int) else str(v) for k, v in given.items()}
    return kind(**values)


def role_of(classifier: str) -> str:
    return f"tagger:{classifier}"
