"""What the user or the catalogue has said about a file of norms."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    category_column: str | None = None
    exemplar_column: str | None = None
    rating_column: str | None = None
    category: str | None = None
    layout: str | None = None
    sheets: Sequence[str] = ()
    encoding: str | None = None

    @property
    def column_names(self) -> list[str | None]:
        ratings = [self.rating_column, *(self.rating_column or "").split(",")]
        return [self.category_column, self.exemplar_column, *ratings]
