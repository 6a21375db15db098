"""A model's answers are stored query by query, so that none is computed twice in a workspace."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from toolkit import console
from toolkit.store.parts import Part
from toolkit.store.runs import Run, digest
from toolkit.typicality.task import Task

Query = TypeVar("Query", bound=tuple[Any, ...])
Answer = list[float]


def remembered(
    task: Task,
    settings: dict[str, Any],
    queries: Iterable[Query],
    ask: Callable[[list[Query]], Iterable[Sequence[float]]],
    *,
    roles: Sequence[str] = (),
    size: int | None = 1000,
    before: Callable[[list[Query]], dict[str, Any]] | None = None,
) -> dict[Query, Answer]:
    """Ask for the missing answers in parts of `size`, or of one first element of the queries.

    `before` sees them all first, and gives the run's details. While another process writes, the
    answers are not kept.
    """
    store, model = task.store, task.chosen_model
    inputs = (model.inputs if model else {}) | store.log.inputs(*roles)
    task.inputs.update(inputs)
    settings = settings | {"probe": digest(settings, inputs)}
    wanted = sorted(set(queries))
    answers = _stored(task, settings["probe"], wanted)
    missing = [query for query in wanted if query not in answers]
    is_recorded = not model or store.log.value(model.role) == model.run.run_id
    keeps = bool(missing or not is_recorded) and store.can_write()
    details = before(missing) if missing and before else {}
    if keeps and model:
        model.record(store)
    if not missing:
        return answers
    run = Run.plan("probe", settings | {"queries": digest(missing)}, inputs)
    run.details = details
    draft = store.begin(run) if keeps else None
    with console.progress(f"Scoring {settings['name']}", len(missing)) as advance:
        for index, group in enumerate(_parts(missing, size)):
            part = draft.part(index) if draft else None
            answers.update(zip(group, _answer(group, ask, part), strict=True))
            advance(len(group))
    if draft:
        task.rests_on.add(store.publish(draft).run_id)
    return answers


def _stored(task: Task, probe: str, queries: list[Query]) -> dict[Query, Answer]:
    store, keys = task.store, {json.dumps(query): query for query in queries}
    runs = (run for run in store.log.of_stage("probe") if run.settings.get("probe") == probe)
    rows = store.read("probe_results", *runs).select("query", "results", "run_id")
    found = [row for row in rows.fetchall() if row[0] in keys]
    task.rests_on.update(run_id for _, _, run_id in found)
    return {keys[key]: results for key, results, _ in found}


def _answer(
    queries: list[Query], ask: Callable[[list[Query]], Iterable[Sequence[float]]], part: Part | None
) -> list[Answer]:
    if done := part and part.summary():
        return done["results"]
    results = [list(map(float, row)) for row in ask(queries)]
    if part:
        part.write("probe_results", {"query": list(map(json.dumps, queries)), "results": results})
        part.finish(results=results)
    return results


def _parts(queries: list[Query], size: int | None) -> list[list[Query]]:
    if size is None:
        return [list(group) for _, group in groupby(queries, lambda query: query[0])]
    return [queries[start : start + size] for start in range(0, len(queries), size)]
