"""A booktabs table, to `\\input` into a paper."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from toolkit import console
from toolkit.report import cells
from toolkit.report.rows import Export, Rows

_ROWS_ON_A_PAGE = 40  # A longer `tabular` runs off the page, with no error.
_ESCAPES = {character: f"\\{character}" for character in "&%$#_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
_ESCAPES |= {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}"}
# At the start of a row, these would be read as arguments of the `\\` before it.
_ESCAPES |= {"[": "{[}", "]": "{]}", "*": "{*}"}
_TRANSLATION = str.maketrans(_ESCAPES)
# What pdfLaTeX sets with the T1 encoding: most of Latin-1 and Latin Extended-A, and a few signs.
_BEYOND_PDFLATEX = re.compile("[^\0-\u017fȘșȚț–—‘’‚“”„†‡•…‰‹›€™←↑→↓]|[ĦħĸĿŀŉŦŧſ]")


class _Column(NamedTuple):
    name: str
    values: list[Any]

    @property
    def alignment(self) -> str:
        return "r" if any(map(cells.is_number, self.values)) else "l"

    def texts(self) -> list[str]:
        """The heading, then the cells."""
        decimals = cells.decimals(self.values)
        return [_cell(value, decimals) for value in (self.name, *self.values)]


def write(export: Export, path: Path) -> None:
    table = "\n".join(_table(_worth_printing(export.rows)))
    sources = "".join(f"% {_one_line(line)}\n" for line in _sources(export))
    path.write_text(f"{table}\n{sources}", encoding="utf-8", newline="")
    if found := _BEYOND_PDFLATEX.search(table):
        console.say(
            f'pdfLaTeX may stop at "{found[0]}". Use LuaLaTeX or XeLaTeX, with a font that has it.'
        )


def _worth_printing(rows: Rows) -> list[_Column]:
    """Without the run ids and the empty columns, unless that is all there is."""
    listed = list(rows)
    columns = [_Column(name, [row[i] for row in listed]) for i, name in enumerate(rows.columns)]
    filled = (column for column in columns if any(map(cells.as_text, column.values)))
    kept = [column for column in filled if column.name != "run_id"] or columns
    if left_out := [column.name for column in columns if column not in kept]:
        console.say(f"Left out: {', '.join(left_out)}.")
    return kept


def _table(columns: Sequence[_Column]) -> Iterator[str]:
    texts = zip(*(column.texts() for column in columns), strict=True)
    heading, *body = (" & ".join(row) + r" \\" for row in texts)
    is_long = len(body) > _ROWS_ON_A_PAGE
    kind, packages = ("longtable", "booktabs,longtable") if is_long else ("tabular", "booktabs")
    yield rf"% Needs \usepackage{{{packages}}} and \usepackage[T1]{{fontenc}}."
    yield rf"\begin{{{kind}}}{{{''.join(column.alignment for column in columns)}}}"
    yield from (r"\toprule", heading, r"\midrule")
    yield from [r"\endhead", *body] if is_long else body
    yield from (r"\bottomrule", rf"\end{{{kind}}}")


def _sources(export: Export) -> Iterable[str]:
    provenance = export.provenance()
    lines = (
        f"{row['run_id']} rests on {row['stage']} {row['name']} ({row['source_run_id']}). "
        f"{row['citation'] or ''}"
        for row in (provenance.records() if provenance else ())
    )
    return map(str.strip, lines)


def _cell(value: Any, decimals: int) -> str:
    if cells.is_number(value):
        return _number(cells.rounded(value, decimals) if isinstance(value, float) else str(value))
    # pdfLaTeX knows é, but not e with a combining accent.
    text = unicodedata.normalize("NFC", _one_line(cells.as_text(value)))
    escaped = text.translate(_TRANSLATION)
    return re.sub(r"([-',])(?=\1)", r"\1{}", escaped)  # Doubled, they would join into one sign.


def _number(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return rf"${digits} \times 10^{{{int(exponent)}}}$" if exponent else text.replace("-", "$-$")


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)
