"""Rows on stdout: a table to read, or CSV and JSON with every digit."""

import re
import shutil
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from toolkit import console
from toolkit.report import cells
from toolkit.report.rows import Rows, with_distinct_names

if TYPE_CHECKING:
    from toolkit.store.connection import Relation

MAX_TABLE_ROWS = 1000
_MAX_LIST_ITEMS = 8
_OPTIONAL = ("model", "layer", "reason", "n_contexts", "note")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def print_rows(relation: "Relation", form: str, tidy: bool = False) -> None:
    """A `tidy` table leaves out the run ids, and the optional columns that are empty."""
    # A statement such as SET or CREATE returns only a receipt.
    if relation.type == "MATERIALIZED_RELATION" and relation.columns in (["Success"], ["Count"]):
        return
    if form == "table":
        _table(relation, tidy)
    else:
        text = {"csv": _csv, "json": _json}[form](relation)
        sys.stdout.writelines(map(console.printable, text) if sys.stdout.isatty() else text)


def _csv(relation: "Relation") -> Iterator[str]:
    rows = iter(relation.iter_rows())
    first = list(islice(rows, 1))  # A query that fails should print no header.
    for row in chain([relation.columns], first, rows):
        yield cells.as_line(map(cells.as_text, row), _NEEDS_QUOTES)


def _json(relation: "Relation") -> Iterator[str]:
    separator = "["
    for record in Rows("result", with_distinct_names(relation)).records():
        yield f"{separator}\n{cells.as_json(record)}"
        separator = ","
    yield "[]\n" if separator == "[" else "\n]\n"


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
        has_numbers, decimals = any(map(cells.is_number, values)), cells.decimals(values)
        columns.append([_cell(value, decimals) for value in values])
        table.add_column(
            Text(console.printable(name)),
            justify="right" if has_numbers else "left",
            overflow="fold",
            no_wrap=has_numbers,
        )
    for texts in zip(*columns, strict=True):
        table.add_row(*map(Text, texts))
    # In a file or pipe there is no edge to wrap at.
    screen = Console(width=shutil.get_terminal_size().columns if sys.stdout.isatty() else 10**6)
    with screen.capture() as drawn:
        screen.print(table)
    sys.stdout.writelines(f"{line.rstrip()}\n" for line in drawn.get().splitlines())
    if len(rows) > MAX_TABLE_ROWS:
        console.say(f"These are the first {MAX_TABLE_ROWS:,} rows. --format csv prints them all.")


def _cell(value: Any, decimals: int) -> str:
    if isinstance(value, float):
        return cells.rounded(value, decimals)
    if isinstance(value, list | tuple):
        shown = (_cell(item, cells.MAX_DECIMALS) for item in value[:_MAX_LIST_ITEMS])
        rest = [f"… ({len(value)})"] if len(value) > _MAX_LIST_ITEMS else []
        return f"[{', '.join([*shown, *rest])}]"
    return console.printable(cells.as_text(value))
