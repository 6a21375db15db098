"""Rows on stdout: a table to read, or CSV and JSON with every digit."""

import csv
import json
import math
import shutil
import sys
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any

from toolkit import console

if TYPE_CHECKING:
    from toolkit.store.connection import Relation

MAX_TABLE_ROWS = 1000
_MAX_LIST_ITEMS = 8
_OPTIONAL = ("model", "layer", "reason", "n_contexts", "note")


def print_rows(relation: "Relation", form: str, tidy: bool = False) -> None:
    """A `tidy` table leaves out the run ids, and the optional columns that are empty."""
    # A statement such as SET or CREATE returns only a receipt.
    if relation.type == "MATERIALIZED_RELATION" and relation.columns in (["Success"], ["Count"]):
        return
    if form == "table":
        _table(relation, tidy)
    else:
        {"csv": _csv, "json": _json}[form](relation)


def _csv(relation: "Relation") -> None:
    rows = iter(relation.iter_rows())
    first = next(rows, None)  # A query that fails should print no header.
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows([relation.columns, first] if first else [relation.columns])
    writer.writerows(rows)


def _json(relation: "Relation") -> None:
    names, separator = relation.columns, "["
    for row in relation.iter_rows():
        record = dict(zip(names, map(_plain, row), strict=True))
        sys.stdout.write(f"{separator}\n{json.dumps(record, ensure_ascii=False, default=str)}")
        separator = ","
    sys.stdout.write("[]\n" if separator == "[" else "\n]\n")


def _plain(value: Any) -> Any:
    """JSON has neither NaN nor decimals."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value


def _table(relation: "Relation", tidy: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(islice(relation.iter_rows(), MAX_TABLE_ROWS + 1))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    columns = []
    for index, name in enumerate(relation.columns):
        values = [row[index] for row in rows[:MAX_TABLE_ROWS]]
        is_empty = all(value is None for value in values)
        if tidy and (name == "run_id" or (is_empty and name.startswith(_OPTIONAL))):
            continue
        numbers = [value for value in values if isinstance(value, int | float | Decimal)]
        decimals = _decimals(numbers)
        columns.append([_cell(value, decimals) for value in values])
        table.add_column(
            Text(console.printable(name)),
            justify="right" if numbers else "left",
            overflow="fold",
            no_wrap=bool(numbers),
        )
    for cells in zip(*columns, strict=True):
        table.add_row(*map(Text, cells))
    # In a file or pipe there is no edge to wrap at.
    screen = Console(width=shutil.get_terminal_size().columns if sys.stdout.isatty() else 10**6)
    with screen.capture() as drawn:
        screen.print(table)
    sys.stdout.writelines(f"{line.rstrip()}\n" for line in drawn.get().splitlines())
    if len(rows) > MAX_TABLE_ROWS:
        console.say(f"These are the first {MAX_TABLE_ROWS:,} rows. --format csv prints them all.")


def _decimals(numbers: list[Any]) -> int:
    """The fewest that show a whole column exactly, and 3 at most."""
    finite = [float(number) for number in numbers if math.isfinite(number)]
    return next((d for d in range(3) if all(round(x, d) == x for x in finite)), 3)


def _cell(value: Any, decimals: int) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        is_moderate = value == 0 or 0.0005 <= abs(value) < 1e15
        return f"{value:.{decimals}f}" if is_moderate else f"{value:.1e}"
    if isinstance(value, list | tuple):
        rest = [f"… ({len(value)})"] if len(value) > _MAX_LIST_ITEMS else []
        return f"[{', '.join([*(_cell(item, 3) for item in value[:_MAX_LIST_ITEMS]), *rest])}]"
    return console.printable(str(value).lower() if isinstance(value, bool) else str(value))
