"""Choosing among the evaluation views, and the items that they look at."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from toolkit import console
from toolkit.errors import ToolkitError, unknown
from toolkit.store.connection import Relation
from toolkit.store.quoting import among, literal
from toolkit.store.runs import Log, Run
from toolkit.store.store import Store

PAPER_MIN_ITEMS = 20


@dataclass(frozen=True)
class Selection:
    methods: Sequence[str] = ()
    datasets: Sequence[str] = ()
    shared: bool = False
    min_items: int | None = None
    preprocess: str | None = None
    runs: Sequence[str] = ()


def evaluate(store: Store, view: str, selection: Selection, where: str = "true") -> Relation:
    """`view` reads `rated_scores`, which the variables set here narrow."""
    if selection.preprocess not in (None, "paper"):
        raise unknown("preprocessing", selection.preprocess, ["paper"])
    as_paper = selection.preprocess == "paper"
    least = PAPER_MIN_ITEMS if as_paper and selection.min_items is None else selection.min_items
    variables = {"shared": selection.shared or as_paper, "plain_only": as_paper}
    if selection.datasets:
        where += f" AND {among('dataset', selection.datasets)}"
    query = f"FROM {view} WHERE {where}"
    cursor = store.db.cursor(query)
    for name, value in (variables | {"min_items": int(least or 0)}).items():
        cursor.execute(f"SET VARIABLE {name} = {value}")
    for name, listed in {"methods": selection.methods, "run_ids": selection.runs}.items():
        if listed:
            cursor.execute(f"SET VARIABLE {name} = [{', '.join(map(literal, listed))}]")
    return cursor.sql(query)


def choose_view(
    store: Store, by_category: bool, intervals: bool, paired: bool, control: str | None
) -> tuple[str, str]:
    """A view's name, and a condition on its rows."""
    if intervals + paired + (control is not None) > 1:
        raise ToolkitError("--intervals, --paired and --control each make a table. Choose one.")
    if paired and by_category:
        raise ToolkitError("--paired tests the mean over categories. Leave out --by-category.")
    suffix = "_by_category" if by_category else ""
    if control is not None:
        known = store.db.column("SELECT DISTINCT variable FROM covariates")
        if control not in known:
            raise unknown("numeric variable", control, known)
        return f"partial_correlations{suffix}", f"variable = {literal(control)}"
    if paired:
        return "method_comparisons", "(method_a, model_a, layer_a) < (method_b, model_b, layer_b)"
    return f"evaluation{'_intervals' if intervals else ''}{suffix}", "true"


def unscored(log: Log, dataset: str, methods: Sequence[str]) -> list[str]:
    """The methods that the dataset lacks. With none named: `default`, if nothing was scored."""
    if not methods and not log.of_stage("score"):
        return ["default"]
    scored = _pairs(log.current)
    return [method for method in methods if (dataset, method) not in scored]


def mention_outdated(log: Log, datasets: Sequence[str] = ()) -> None:
    lapsed = _pairs(log.runs) - _pairs(log.current)
    for dataset in datasets or log.names("dataset"):
        if methods := " ".join(sorted(method for name, method in lapsed if name == dataset)):
            console.say(
                f"Left out, since their inputs have changed: {methods} on {dataset}. "
                f"To renew them: `tk score {methods} --dataset {shlex.quote(dataset)}`."
            )


def _pairs(runs: Iterable[Run]) -> set[tuple[str, str]]:
    settings = (run.settings for run in runs if run.stage == "score")
    return {(scored["dataset"], scored["method"]) for scored in settings}
