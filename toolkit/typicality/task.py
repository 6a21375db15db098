"""What a method is given, and what it gives back."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from toolkit import resources
from toolkit.models.identity import Model
from toolkit.norms.lookups import Item, to_table
from toolkit.store.store import Store

if TYPE_CHECKING:
    from toolkit.models.network import Network


class Score(NamedTuple):
    score: float | None
    reason: str | None = None  # why there is no score
    n_contexts: int | None = None
    note: str | None = None  # what to know about one that there is

    @classmethod
    def of(cls, value: float | None, reason: str, n_contexts: int | None = None) -> "Score":
        is_number = value is not None and math.isfinite(value)
        return cls(value, None, n_contexts) if is_number else cls(None, reason, n_contexts)


@dataclass(frozen=True)
class Task:
    store: Store
    items: Sequence[Item]
    language: str
    device: str | None = None
    chosen_model: Model | None = None
    layer: int = 0
    layers: Sequence[int] = ()  # all that are being scored, so that one pass can serve them
    contexts: int = 0
    vectors: Path | None = None
    is_literal: bool = False
    inputs: dict[str, str] = field(default_factory=dict)
    rests_on: set[str] = field(default_factory=set)  # runs that were read, but fill no role

    @property
    def model(self) -> Model:
        assert self.chosen_model is not None
        return self.chosen_model

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [(item.category_word, item.word) for item in self.items]

    @property
    def words(self) -> list[str]:
        return sorted({word for pair in self.pairs for word in pair})

    def reads(self, *roles: str) -> None:
        """Record that the scores rest on these roles, and are outdated when one changes."""
        self.inputs.update(self.store.log.inputs(*roles))

    def network(self, head: str) -> "Network":
        from toolkit.models.network import network

        return network(self.model, head, self.device)

    def sql(
        self,
        name: str,
        tables: dict[str, Any] | None = None,
        functions: dict[str, str] | None = None,
        **values: Any,
    ) -> list[Score]:
        """Run `sql/methods/{name}.sql`, which reads `pairs` and gives a row for each.

        `functions` fill its `{places}`, and `values` its `$places`.
        """
        query = resources.sql(f"methods/{name}")
        query = query.format_map(functions) if functions else query
        given = {"pairs": to_table(self.items)} | (tables or {})
        rows = self.store.db.sql(query, given, **values).fetchall()
        return [Score(*row[1:]) for row in sorted(rows, key=lambda row: row[0])]


@dataclass(frozen=True)
class Method:
    name: str
    summary: str
    score: Callable[[Task], Iterable[Score]]
    needs: str = ""
    model: str | None = None  # its own default, or USUAL
    kinds: tuple[str, ...] = ()  # of the models that can serve it, if not all can
    layer: int | None = None  # the paper's, in BERT-base, if it has a layer
    every_layer: bool = False  # whether all layers cost no more than one
    contexts: int | None = None  # sentences a category, if it uses them
    has_statement: bool = False  # "A robin is a bird."
    english_only: bool = False


# The model of the last `tk embed`, else BERT.
USUAL = "usual"
