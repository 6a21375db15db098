"""Table 1 of Renner et al. (2023), computed afresh and set beside the published figures."""

from dataclasses import replace

from toolkit import console, pipeline, resources
from toolkit.corpus.sampling import active_corpus
from toolkit.lexicon.lookup import prepare_wordnet
from toolkit.models.identity import DEFAULT_MODEL
from toolkit.norms.datasets import datasets, ingest_norms
from toolkit.store.connection import Relation
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.typicality.evaluating import Selection, evaluate
from toolkit.typicality.plans import Options, Plan, plans, single_plan
from toolkit.typicality.registry import METHODS
from toolkit.typicality.scoring import score_dataset


def reproduce(store: Store, options: Options, device: str | None, all_layers: bool) -> Relation:
    import pyarrow as pa

    active_corpus(store.log)
    paper = resources.data("renner2023")
    prepare_wordnet(store, "en")
    chosen = _datasets(store, paper["datasets"])
    options = replace(options, model=options.model or DEFAULT_MODEL, literal=True)
    wanted = {name: _plan(store, name, options) for name in paper["table1"]}
    layered = [wanted["avg"], wanted["mpro"]]
    model = layered[0].model
    assert model is not None
    layers = model.layers("all") if all_layers else sorted({plan.layer or 0 for plan in layered})
    pipeline.embed(
        store, pipeline.dataset_words(store, list(chosen.values())), model, layers, device
    )
    published = []
    for column, dataset in chosen.items():
        for place, (name, plan) in enumerate(wanted.items()):
            run = score_dataset(store, dataset, plan, device)
            figure = paper["table1"][name][column]
            published.append({"run_id": run.run_id, "paper": figure, "place": place})
        for plan in _every_layer(store, options) if all_layers else ():
            score_dataset(store, dataset, plan, device)
    selection = Selection(runs=[row["run_id"] for row in published], preprocess="paper")
    ours = evaluate(store, "evaluation", selection).to_arrow_table()
    tables = {"published": pa.Table.from_pylist(published), "ours": ours}
    return store.db.sql(resources.sql("stages/reproduction"), tables)


def _datasets(store: Store, names: list[str]) -> dict[int, Run]:
    """The paper's datasets that are at hand, by their column in its table."""
    *theirs, rosch = names
    if not store.log.provider(f"dataset:{rosch}"):
        ingest_norms(store, [rosch], None, None, False)
    if absent := [name for name in theirs if not store.log.provider(f"dataset:{name}")]:
        console.say(
            "Morrow and Duffy's ratings cannot be downloaded. If you have them, "
            f"`tk ingest norms FILE --name NAME` as {' and '.join(absent)} adds their columns."
        )
    stored = {run.name: run for run in datasets(store.log)}
    return {column: stored[name] for column, name in enumerate(names) if name in stored}


def _plan(store: Store, name: str, options: Options) -> Plan:
    """With the options that the method takes, and at the paper's layer whatever is embedded."""
    methods = [METHODS[part] for part in name.split("+")]
    plan = single_plan(store, name, "en", options.taken_by(methods))
    for leaf in plan.leaves:
        if leaf.model and (layer := METHODS[leaf.name].layer):
            at_layer = replace(options, layer=leaf.model.like_bert(layer))
            return single_plan(store, name, "en", at_layer.taken_by(methods))
    return plan


def _every_layer(store: Store, options: Options) -> list[Plan]:
    names = [name for name, method in METHODS.items() if method.layer] + ["mpro+wnic"]
    return plans(store, names, "en", replace(options, layer="all", vectors=None))
