"""What either classifier says about a noun."""

from collections.abc import Sequence
from typing import NamedTuple

from toolkit.supersense.nouns import Nouns, Synset


class Answer(NamedTuple):
    noun: str
    supersense: str
    runner_up: str | None
    confidence: float
    n_occurrences: int
    hypernyms: Sequence[Synset] = ()

    def reconciled(self, nouns: Nouns) -> "Answer":
        """The best hypernym that agrees with the supersense goes first. Without one, all go."""
        for best in self.hypernyms:
            if nouns.agrees(best, self.supersense):
                return self._replace(hypernyms=[best, *(s for s in self.hypernyms if s != best)])
        return self._replace(hypernyms=())
