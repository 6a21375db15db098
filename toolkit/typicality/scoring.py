"""The score stage: carrying out a plan on some items, and storing a dataset's scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from toolkit import console, pipeline, resources
from toolkit.corpus.sampling import SampleSettings
from toolkit.lexicon.lookup import Lexicon, prepare_wordnet
from toolkit.models.identity import is_downloaded
from toolkit.norms.lookups import items_of, to_table
from toolkit.store.runs import Log, Run
from toolkit.store.store import Store
from toolkit.typicality.placing import place_unknown
from toolkit.typicality.plans import Plan, signals
from toolkit.typicality.registry import METHODS
from toolkit.typicality.task import Score, Task

if TYPE_CHECKING:
    import pyarrow as pa

_LARGE_DOWNLOAD = 1_000_000_000


def compute(plan: Plan, task: Task) -> list[Score]:
    if plan.members:
        return combine(plan, task, member_scores(plan, task))
    if reason := _language_obstacle(plan, task):
        return [Score(None, reason)] * len(task.items)
    if plan.places_unknown:
        task = place_unknown(task)
    layer = plan.layer or 0
    task = replace(
        task,
        chosen_model=plan.model,
        layer=layer,
        layers=plan.layers or (layer,),
        contexts=plan.contexts or 0,
        vectors=plan.vectors,
        is_literal=plan.is_literal,
    )
    return list(METHODS[plan.name].score(task))


def _language_obstacle(plan: Plan, task: Task) -> str | None:
    """Why the method can score nothing in the task's language, if that is so."""
    method, log = METHODS[plan.name], task.store.log
    if method.english_only and task.language != "en":
        return "its prompt is in English"
    if plan.reads_corpus and not pipeline.has_language(log, task.language):
        task.reads("corpus")
        return f"the corpus is not in the language {task.language}"
    if method.needs == "wordnet" and log.value("language") != task.language:
        return f"no wordnet in the language {task.language} is active"
    return None


def member_scores(plan: Plan, task: Task) -> dict[str, list[Score]]:
    if plan.recipe:
        # Whether a capital is meant is judged by the list, which a recipe must not depend on.
        lexicon = Lexicon(task.store.db, [item.exemplar for item in task.items], task.language)
        words = (lexicon.look_up(item.exemplar, trust_case=False).word for item in task.items)
        items = [item._replace(word=word) for item, word in zip(task.items, words, strict=True)]
        task = replace(task, items=items)
    return {member.name: compute(member, task) for member in plan.members}


def combine(plan: Plan, task: Task, scores: dict[str, list[Score]]) -> list[Score]:
    import pyarrow as pa

    members = pa.concat_tables(
        score_table(rows)
        .append_column("position", [[item.position for item in task.items]])
        .append_column("member", [[name] * len(rows)])
        for name, rows in scores.items()
    )
    if not plan.recipe:
        return task.sql("ensemble", {"members": members})
    weights = pa.Table.from_pylist([s | {"member": s["method"]} for s in signals(plan.recipe)])
    return task.sql("recipe", {"members": members, "signals": weights})


def score_table(scores: Sequence[Score]) -> "pa.Table":
    import pyarrow as pa

    types = (pa.float64(), pa.string(), pa.int32(), pa.string())
    columns = zip(zip(*scores, strict=True), types, strict=True)
    return pa.table([pa.array(column, kind) for column, kind in columns], list(Score._fields))


def announce_downloads(plan: Plan) -> None:
    """Say what a recipe will fetch before any of it is fetched."""
    sizes = resources.data("recipes")["sizes"]
    models = {leaf.model for leaf in plan.leaves if leaf.model and leaf.model.name in sizes}
    if needed := sorted(model.name for model in models if not is_downloaded(model)):
        listed = ", ".join(f"{name} ({console.size(sizes[name])})" for name in needed)
        console.say(f"{plan.name} will download, once: {listed}.")
        if sum(sizes[name] for name in needed) > _LARGE_DOWNLOAD:
            console.go_ahead("The method default-light takes under 500 MB instead.")


def score_dataset(store: Store, dataset: Run, plan: Plan, device: str | None) -> Run:
    settings = {"dataset": dataset.name} | plan.settings(SampleSettings.latest(store.log).seed)
    role = f"scores:{dataset.name}:{plan.name}:{plan.label}:{plan.layer}"
    stored = store.log.provider(role)
    if stored and stored.settings == settings:
        return stored
    store.lock()
    language = dataset.details["language"]
    prepare_wordnet(store, language)
    task = Task(store, items_of(store, dataset), language, device)
    task.reads(f"items:{dataset.name}")
    announce_downloads(plan)
    scores = compute(plan, task)
    run = Run.plan("score", settings, task.inputs, role)
    n_scored = sum(row.score is not None for row in scores)
    run.details = {"name": f"{plan.name} on {dataset.name}", "scored": n_scored}
    run.details["rests_on"] = sorted(_sources(store.log, run) | task.rests_on)
    rows, items = score_table(scores), to_table(task.items)
    for column in ("category", "exemplar", "list", "typicality", "is_plain"):
        rows = rows.append_column(column, items[column])
    constants = {"method": plan.name, "model": plan.label, "layer": plan.layer}
    at = "" if plan.layer is None else f", layer {plan.layer}"
    scored = f"{n_scored:,} of {console.plural(len(rows), 'item')}"
    console.say(f"{run.name}{at}: scored {scored}{_incomplete(scores)}.")
    return store.reuse(run) or store.save(run, {"scores": rows}, dataset=dataset.name, **constants)


def _incomplete(scores: Sequence[Score]) -> str:
    notes = (note for row in scores for note in (row.note or "").split("; "))
    lacks = Counter(note for note in notes if note.startswith("without "))
    return "".join(f", {n:,} of them {note}" for note, n in lacks.most_common())


def _sources(log: Log, run: Run) -> set[str]:
    """The runs behind a run, however far back."""
    direct = {source.run_id: source for role in run.inputs if (source := log.provider(role))}
    return set(direct).union(*(_sources(log, source) for source in direct.values()))
