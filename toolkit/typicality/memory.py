"""A model's answers are stored query by query, so that none is computed twice in a workspace."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from toolkit import console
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
    before: Callable[[list[Query]], object] | None = None,
) -> dict[Query, Answer]:
    """Ask for the missing answers in parts of `size`, or of one first element of the queries.

    `before` sees them all first. While another process writes, the answers are not kept.
    """
    store, model = task.store, task.chosen_model
    inputs = (model.inputs if model else {}) | store.log.inputs(*roles)
    task.inputs.update(inputs)
    probe = digest(settings, inputs)
    keys = {json.dumps(query): query for query in sorted(set(queries))}
    rows = store.db.sql(
        """SELECT query, results FROM all_probe_results
        WHERE probe = $probe AND query IN (SELECT unnest($keys::VARCHAR[]))""",
        **{"probe": probe, "keys": list(keys)},
    )
    answers: dict[Query, Answer] = {keys[key]: results for key, results in rows.fetchall()}
    missing = [query for query in keys.values() if query not in answers]
    is_known = not model or store.log.value(model.role) == model.run.run_id
    if (missing or not is_known) and store.can_write():
        if missing and before:
            before(missing)
        if model:
            model.record(store)
        run = Run.plan("probe", settings | {"queries": digest(missing)}, inputs)
        draft = store.begin(run) if missing else None
    else:
        draft = None
    with console.progress(f"Scoring {settings['name']}", len(missing)) as advance:
        for index, group in enumerate(_parts(missing, size)):
            done = draft and draft.part(index).summary()
            results = done["results"] if done else [list(map(float, row)) for row in ask(group)]
            if draft and not done:
                table = {"query": [json.dumps(query) for query in group], "results": results}
                draft.part(index).write("probe_results", table, probe=probe)
                draft.part(index).finish(results=results)
            answers.update(zip(group, results, strict=True))
            advance(len(group))
    if draft:
        store.publish(draft)
    return answers


def _parts(queries: list[Query], size: int | None) -> list[list[Query]]:
    if size is None:
        return [list(group) for _, group in groupby(queries, lambda query: query[0])]
    return [queries[start : start + size] for start in range(0, len(queries), size)]
