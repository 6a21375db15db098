"""From a row for each method to a column for each method."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.report.labels import Variant, labels
from toolkit.report.rows import Rows
from toolkit.store.connection import Relation, connect
from toolkit.store.quoting import identifier, literal

_VARIANT = ("method", "model", "layer")
# The first of these that the rows have fills the cells.
_MEASURES = ("rank", "score", "partial_spearman", "spearman", "gain", "list_rank")
_DETAILS = {"reason", "note", "n_contexts", "human_rank", "run_id"}
_DETAILS |= {
    "n",
    "n_rated",
    "n_categories",
    "coverage",
    "n_incomplete",
    "ci_low",
    "ci_high",
    "p_value",
}


def widen(rows: Rows) -> Rows:
    """Every column that is not known to vary with the method tells the rows apart."""
    import pyarrow as pa

    if "method" not in rows.columns:
        raise ToolkitError('--wide needs a column "method", as in scores, rankings or evaluation.')
    measure = _measure(rows.columns)
    others = [name for name in rows.columns if name not in (*_VARIANT, measure)]
    keys = [name for name in others if name not in _DETAILS.union(_MEASURES)]
    table = pa.Table.from_batches(rows.batches())
    long = connect().from_arrow(table.append_column("_place", pa.array(range(len(table)), "int64")))
    _refuse_merging(long, keys + [name for name in _VARIANT if name in rows.columns])
    left_out = ", ".join(name for name in others if name not in keys)
    console.say(f"The cells hold {measure}." + (f" Left out: {left_out}." if left_out else ""))
    return Rows(rows.name, _pivot(long, keys, measure), rows.run_ids)


def _measure(columns: Sequence[str]) -> str:
    known = [name for name in _MEASURES if name in columns]
    if candidates := known or [name for name in reversed(columns) if name not in _VARIANT]:
        return candidates[0]
    raise ToolkitError("--wide needs a column to fill the cells with, such as score.")


def _refuse_merging(long: Relation, columns: list[str]) -> None:
    listed = ", ".join(map(identifier, columns))
    crowded = long.aggregate(f"{listed}, count(*) AS _n", listed).filter("_n > 1")
    for repeated in crowded.limit(1).fetchall():
        cell = ", ".join(f"{n} = {value}" for n, value in zip(columns, repeated, strict=False))
        raise ToolkitError(
            f"--wide would put {repeated[-1]} rows in one cell ({cell}).\n"
            "Select the columns that tell them apart, such as dataset or layer, or filter the rows."
        )


def _pivot(long: Relation, keys: list[str], measure: str) -> Relation:
    parts = [name if name in long.columns else "NULL" for name in _VARIANT]
    variants = long.project(", ".join(parts)).distinct().order("ALL").fetchall()
    names = labels([Variant(*variant) for variant in variants])
    _refuse_clashes([*keys, *names.values()])
    cells = [
        f"first({identifier(measure)}) FILTER ({_matches(parts, variant)}) AS {identifier(name)}"
        for variant, name in names.items()
    ]
    listed = [identifier(key) for key in keys]
    wide = long.aggregate(", ".join([*listed, *cells, "min(_place) AS _place"]), ", ".join(listed))
    return wide.order("_place").project("* EXCLUDE (_place)")


def _matches(parts: list[str], variant: Sequence[Any]) -> str:
    pairs = zip(parts, variant, strict=True)
    return " AND ".join(f"{part} IS NOT DISTINCT FROM {literal(value)}" for part, value in pairs)


def _refuse_clashes(names: list[str]) -> None:
    if clashes := [name for name, n in Counter(map(str.lower, names)).items() if n > 1]:
        raise ToolkitError(f'--wide would make two columns "{clashes[0]}". Rename one with AS.')
