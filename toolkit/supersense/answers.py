"""What either classifier says about a noun."""

from collections.abc import Sequence
from typing import NamedTuple

from toolkit.supersense.nouns import Synset


class Answer(NamedTuple):
    noun: str
    supersense: str
    runner_up: str | None
    confidence: float
    n_occurrences: int
    hypernyms: Sequence[Synset] = ()
