"""A booktabs table, to `\\input` into a paper."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from toolkit.report.rows import Export, as_text, is_number

_ESCAPES = {character: f"\\{character}" for character in "&%$#_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
_ESCAPES |= {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}"}
# At the start of a row, these would be read as arguments of the `\\` before it.
_ESCAPES |= {"[": "{[}", "]": "{]}", "*": "{*}"}
_TRANSLATION = str.maketrans(_ESCAPES)
_NUMERIC = re.compile(r"u?(tiny|small|big|huge)?int(eger)?|float|double|decimal")


def write(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in _table(export))
        file.writelines(f"% {_one_line(line)}\n" for line in _sources(export))


def _table(export: Export) -> Iterator[str]:
    rows = export.rows
    alignment = "".join("r" if _NUMERIC.fullmatch(kind.id) else "l" for kind in rows.relation.types)
    yield r"% Needs \usepackage{booktabs} and \usepackage[T1]{fontenc}."
    yield from (rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", _row(rows.columns), r"\midrule")
    yield from map(_row, rows)
    yield from (r"\bottomrule", r"\end{tabular}")


def _sources(export: Export) -> Iterable[str]:
    provenance = export.provenance()
    lines = (
        f"{row['run_id']} rests on {row['stage']} {row['name']} ({row['source_run_id']}). "
        f"{row['citation'] or ''}"
        for row in (provenance.records() if provenance else ())
    )
    return map(str.strip, lines)


def _row(values: Iterable[Any]) -> str:
    return " & ".join(map(_cell, values)) + r" \\"


def _cell(value: Any) -> str:
    if is_number(value):
        return _number(value).replace("-", "$-$")
    escaped = _one_line(as_text(value)).translate(_TRANSLATION)
    return re.sub(r"([-',])(?=\1)", r"\1{}", escaped)  # Doubled, they would join into one sign.


def _number(value: Any) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:.1e}" if 0 < abs(value) < 0.0005 else f"{value:.3f}"


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)
