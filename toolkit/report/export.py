"""`tk export`: from a table's name, a query or a relation to a file."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from toolkit import console
from toolkit.errors import ToolkitError, unknown
from toolkit.files.text import decode
from toolkit.report.formats import FORMATS, MANY_TABLES, TooLarge
from toolkit.report.rows import Export, Rows, with_distinct_names
from toolkit.report.wide import widen
from toolkit.store.connection import Relation
from toolkit.store.destination import claim
from toolkit.store.parts import atomically
from toolkit.store.store import Store
from toolkit.store.views import view_names
from toolkit.typicality.evaluating import mention_outdated

Query = Callable[[str], Relation | None]

# What `all` stands for: nothing that grows with the corpus, or with the square of the methods.
RESULT_TABLES = (
    *("norms", "scores", "rankings", "evaluation", "evaluation_by_category"),
    *("evaluation_intervals", "partial_correlations", "best_layer", "held_out_layers"),
    *("layer_curve", "layer_k_grid", "polysemy_gain", "dataset_sizes", "dataset_agreement"),
    *("norm_reliability", "supersenses", "runs"),
)


def export(
    store: Store, sql: Query, source: str | Relation, path: Path, wide: bool, raw: bool, force: bool
) -> None:
    extension = path.suffix.lower()
    if extension not in FORMATS:
        raise ToolkitError(f"{path}: end the name in one of {', '.join(FORMATS)}.")
    if isinstance(source, str) and source.strip().lower() == "all":
        tables = _results(sql, path, wide)
    else:
        tables = [_rows(sql, source)]
    if any({"method", "spearman"} & set(rows.relation.columns) for rows in tables):
        mention_outdated(store.log)
    claim([path], store.path, force)
    tables = [widen(rows) for rows in tables] if wide else tables
    try:
        with atomically(path) as temporary:
            FORMATS[extension](Export(tables, store.db, raw), temporary)
    except TooLarge as error:
        raise ToolkitError(f"{path}: {error}\nSelect less, or use .csv or .parquet.") from None
    console.say(f"Wrote {path}.")


def _results(sql: Query, path: Path, wide: bool) -> list[Rows]:
    if wide:
        raise ToolkitError("--wide takes one table. Name it instead of `all`.")
    if path.suffix.lower() not in MANY_TABLES:
        raise ToolkitError(f"{path} can hold one table. For `all`, use {' or '.join(MANY_TABLES)}.")
    return [_rows(sql, name) for name in RESULT_TABLES if name in view_names()]


def _rows(sql: Query, source: str | Relation) -> Rows:
    name = "result"
    if isinstance(source, str) and source.lower().endswith(".sql") and os.path.isfile(source):  # noqa: PTH113
        source = decode(Path(source).read_bytes())
    if isinstance(source, str) and re.fullmatch(r"[\w.-]*", source.strip()):
        name = source.strip().lower()
        if name not in view_names():
            raise unknown("table", source, view_names())
        source = f"FROM {name}"
    relation = sql(source) if isinstance(source, str) else source
    if relation is None:
        raise ToolkitError("The query is empty. Export a table's name or a SELECT.")
    return Rows(name, with_distinct_names(relation))
