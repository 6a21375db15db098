"""Why a word gets its score: the signals, the senses that won, and the nearest clusters."""

from collections.abc import Iterator

from toolkit import pipeline, resources
from toolkit.lexicon.ic_stage import active_ic
from toolkit.store.connection import Relation
from toolkit.typicality.plans import Options, Plan, signals, single_plan
from toolkit.typicality.registry import METHODS
from toolkit.typicality.scoring import announce_downloads, combine, compute, member_scores
from toolkit.typicality.task import Score, Task

Row = tuple[str, str, float | None, str | None]


def explain(plan: Plan, task: Task, options: Options) -> Relation:
    import pyarrow as pa

    announce_downloads(plan)
    rows = [*_signals(plan, task), *_senses(task), *_clusters(task, options)]
    schema = pa.schema({"part": "string", "name": "string", "value": "double", "detail": "string"})
    table = pa.Table.from_pylist(
        [dict(zip(schema.names, row, strict=True)) for row in rows], schema
    )
    return task.store.db.sql("FROM explanation", {"explanation": table})


def _signals(plan: Plan, task: Task) -> Iterator[Row]:
    scores = member_scores(plan, task) or {plan.name: compute(plan, task)}
    if not plan.recipe:  # An ensemble's z-scores need a list, so only its members are shown.
        for name, (own,) in scores.items():
            yield "signal", name, own.score, _detail(name, own)
        return
    (total,) = combine(plan, task, scores)
    yield "score", plan.name, total.score, total.reason or f"{plan.label}: the sum of its signals"
    present = [s for s in signals(plan.recipe) if scores[s["method"]][0].score is not None]
    for signal in signals(plan.recipe):
        name, (own,) = signal["method"], scores[signal["method"]]
        if own.score is None:
            yield "signal", name, None, own.reason
            continue
        z = (own.score - signal["centre"]) / signal["scale"]
        weight = signal["weight"] / sum(other["weight"] for other in present)
        parts = f"raw {own.score:.2f}, z {z:+.2f}, weight {weight:.2f}"
        yield "signal", name, weight * z, f"{_detail(name, own)}: {parts}"


def _detail(name: str, score: Score) -> str:
    summary = METHODS[name].summary if name in METHODS else name
    return score.reason or (f"{summary} ({score.note})" if score.note else summary)


def _senses(task: Task) -> list[Row]:
    (item,) = task.items
    synsets = {"exemplar": item.exemplar_synsets or item.head_synsets}
    synsets["category"] = item.category_synsets
    if not all(synsets.values()):
        return []
    active_ic(task.store)
    rows = task.store.db.sql(resources.sql("stages/explain_senses"), **synsets).fetchall()
    return [("wordnet", name, value, detail) for name, value, detail in rows]


def _clusters(task: Task, options: Options) -> list[Row]:
    """Only where there is a corpus in the task's language."""
    store, (item,) = task.store, task.items
    if not store.log.provider("corpus") or not pipeline.has_language(store.log, task.language):
        return []
    own = Options(options.model, options.layer, precision=options.precision)
    plan = single_plan(store, "mpro", task.language, own)
    assert plan.model is not None and plan.layer is not None
    if store.can_write():
        pipeline.cluster(store, task.words, plan.model, [plan.layer], task.device)
    rows = store.db.sql(
        resources.sql("stages/explain_clusters"),
        **{"model": plan.model.name, "layer": plan.layer},
        **{"category": item.category_word, "exemplar": item.word},
    )
    return [("clusters", name, value, detail) for name, value, detail in rows.fetchall()]
