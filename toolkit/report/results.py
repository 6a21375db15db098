"""What the report's sections read: queries over the views, and each dataset's runs of scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from toolkit import resources
from toolkit.report.labels import Variant, labels
from toolkit.report.rows import Rows
from toolkit.store.database import Database

Row = dict[str, Any]


@dataclass(frozen=True)
class Results:
    db: Database
    datasets: list[str]

    def rows(self, query: str, **values: Any) -> list[Row]:
        """The rows of `sql/report/{query}.sql`, which may also use `$datasets`."""
        return self._records(resources.sql(f"report/{query}"), **values)

    def view(self, name: str) -> list[Row]:
        """All the rows of a view."""
        return self._records(f"FROM {name}")

    @cached_property
    def each(self) -> list["Dataset"]:
        """Those with the most methods first."""
        datasets = (Dataset(self, name) for name in self.datasets)
        return sorted(datasets, key=lambda dataset: -len(dataset.shown))

    def _records(self, query: str, **values: Any) -> list[Row]:
        relation = self.db.sql(query, datasets=self.datasets, **values)
        return list(Rows("result", relation).records())


@dataclass(frozen=True)
class Scoring:
    """One method at one layer. `name` leaves the layer out, and `label` has it."""

    run_id: str
    method: str
    model: str | None
    layer: int | None
    spearman: float | None
    held_out: float | None
    n_layers: int
    is_shown: bool
    name: str

    @property
    def label(self) -> str:
        return self.name if self.n_layers == 1 else f"{self.name}, layer {self.layer}"


@dataclass(frozen=True)
class Dataset:
    results: Results
    name: str

    def rows(self, query: str, **values: Any) -> list[Row]:
        """As `Results.rows`, with `$dataset`."""
        return self.results.rows(query, dataset=self.name, **values)

    def paired_rows(self, query: str, a: Scoring, b: Scoring, **values: Any) -> list[Row]:
        """As `rows`, with `$method_a`, `$model_a` and `$layer_a`, and the same for b."""
        sides = {
            f"{column}_{side}": getattr(scoring, column)
            for side, scoring in (("a", a), ("b", b))
            for column in Variant._fields
        }
        return self.rows(query, **sides, **values)

    @cached_property
    def scorings(self) -> list[Scoring]:
        """Every method at every layer, best first."""
        rows = self.rows("variants")
        variants = [Variant(row["method"], row["model"]) for row in rows]
        names = labels(variants)
        return [Scoring(**row, name=names[v]) for row, v in zip(rows, variants, strict=True)]

    @property
    def shown(self) -> list[Scoring]:
        """One layer of each method."""
        return [scoring for scoring in self.scorings if scoring.is_shown]

    @property
    def is_evaluated(self) -> bool:
        return any(scoring.spearman is not None for scoring in self.scorings)

    @cached_property
    def by_category(self) -> list[Row]:
        return self.rows("categories")
