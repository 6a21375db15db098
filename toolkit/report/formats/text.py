"""CSV, TSV and JSON lines."""

import re
from itertools import chain
from pathlib import Path

from toolkit import console
from toolkit.report.cells import as_json, as_line, as_text
from toolkit.report.rows import Export

# A sign before digits alone makes a number, not a formula.
_FORMULA = re.compile(r"[\t\r]|\s*(?:[=@＝＠＋－]|[+-](?![0-9]+(?:\.[0-9]+)?\Z))")
# Where Excel splits at semicolons, one that is not quoted could start a formula.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_NEEDS_QUOTES_IN_TSV = re.compile(r'["\t\r\n]')


def write_csv(export: Export, path: Path) -> None:
    _delimited(export, path, ",", _NEEDS_QUOTES)


def write_tsv(export: Export, path: Path) -> None:
    _delimited(export, path, "\t", _NEEDS_QUOTES_IN_TSV)


def write_json_lines(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{as_json(record)}\n" for record in export.rows.records())


def _delimited(export: Export, path: Path, delimiter: str, special: re.Pattern[str]) -> None:
    n_guarded = 0

    def cell(value: object) -> str:
        nonlocal n_guarded
        text = as_text(value)
        if not export.raw and isinstance(value, str) and _FORMULA.match(text):
            text, n_guarded = f"'{text}", n_guarded + 1
        return text

    with path.open("w", encoding="utf-8", newline="") as file:
        for row in chain([export.rows.columns], export.rows):
            file.write(as_line(map(cell, row), special, delimiter))
    if n_guarded:
        console.say(
            f"Put ' before {console.plural(n_guarded, 'text cell')} that a spreadsheet would take "
            "for a formula. --raw leaves the text as it is."
        )
