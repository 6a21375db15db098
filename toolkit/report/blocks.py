"""What a section is made of. Each kind of block is drawn by the template of its name in `page/`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from toolkit.report.results import Dataset, Results, Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# The macros of `page/cells.html`.
Kind = Literal[
    "text", "name", "count", "decimal", "rank", "percent", "p", "heat", "interval", "sentences"
]


@dataclass(frozen=True)
class Text:
    template: ClassVar[str] = "text"
    text: str


@dataclass(frozen=True)
class Column:
    """With `menu`, the reader picks the rows of one value, and the column itself is not shown."""

    key: str
    title: str
    kind: Kind = "text"
    menu: bool = False


@dataclass(frozen=True)
class Table:
    """Columns with no values are left out. With `folded`, it opens from a line with that text."""

    template: ClassVar[str] = "table"
    columns: Sequence[Column]
    rows: Sequence[Row]
    folded: str | None = None

    @property
    def filled_columns(self) -> list[Column]:
        return [c for c in self.columns if any(r.get(c.key) not in (None, "") for r in self.rows)]


@dataclass(frozen=True)
class Plot:
    """`name` starts its file's name. One that is not `inline` is drawn only for `--figures`."""

    template: ClassVar[str] = "plot"
    name: str
    description: str
    draw: Callable[["Figure"], None]
    inline: bool = True


@dataclass(frozen=True)
class Widget:
    """A template of its own, with data for a script."""

    template: str
    data: Any


Block = Text | Table | Plot | Widget


@dataclass(frozen=True)
class Section:
    """Blocks about the whole workspace, then about each dataset. With none, it is left out."""

    title: str
    overall: Callable[[Results], Iterable[Block]] = lambda results: ()
    each: Callable[[Dataset], Iterable[Block]] = lambda dataset: ()
