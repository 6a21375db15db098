"""What a workspace holds, and which of it is active."""

from collections.abc import Iterator

from toolkit import console
from toolkit.corpus.sampling import SampleSettings
from toolkit.housekeeping import outdated_runs
from toolkit.norms.datasets import datasets
from toolkit.store.connection import Relation
from toolkit.store.runs import Log, Run, size_on_disk
from toolkit.store.store import Store

_UNITS = ("articles", "sentences", "words", "synsets", "items", "rated")

_BOOKKEEPING = ("lookup", "item_counts")  # Outdated by the first wordnet or counts, and tiny.
Row = tuple[str, str, bool, str]


def status(store: Store) -> Relation:
    rows = [*_inputs(store.log), *_results(store)]
    return store.db.values(("kind", "name", "active", "detail"), rows)


def _sizes(run: Run) -> str:
    sizes = [f"{run.details[unit]:,} {unit}" for unit in _UNITS if unit in run.details]
    return ", ".join(filter(None, [*sizes, run.details.get("language")]))


def _inputs(log: Log) -> Iterator[Row]:
    missing = {
        "corpus": "add one with `tk ingest wikipedia`",
        "counts": "wordfreq is added when needed",
        "wordnet": "WordNet 3.0 is added when needed",
    }
    for kind, advice in missing.items():
        active = log.provider(kind)
        stages = ("counts", "wordfreq") if kind == "counts" else (kind,)
        runs = {run.name: run for run in log.runs if run.stage in stages}
        for run in (runs | ({active.name: active} if active else {})).values():
            own = "the corpus's own: " if run.stage != kind and run.stage == "corpus" else ""
            yield kind, run.name, run is active, own + _sizes(run)
        if not active:
            yield kind, "(none)", False, advice
    if (ic := log.provider("ic")) and "sha256" in ic.settings:
        yield "ic", ic.name, True, "from a file"
    for run in datasets(log):
        yield "dataset", run.name, True, _sizes(run)


def _results(store: Store) -> Iterator[Row]:
    log = store.log
    if words := log.names("sample"):
        settings = SampleSettings.latest(log)
        (n,) = store.db.column("SELECT count(*) FROM occurrences")
        detail = f"{n:,} occurrences, up to {settings.per_word:,} a word, seed {settings.seed}"
        yield "sample", console.plural(len(words), "word"), True, detail
    for stage, kind in (("embed", "embeddings"), ("cluster", "centroids")):
        layers: dict[str, set[int]] = {}
        for run in (run for run in log.current if run.stage == stage):
            layers.setdefault(run.name, set()).update(run.settings["layers"])
        for name, found in layers.items():
            precision = log.by_id[str(log.value(f"model:{name}"))].settings["precision"]
            rounded = "" if precision == "auto" else f", {precision}"
            yield kind, name, True, f"layer {', '.join(map(str, sorted(found)))}{rounded}"
    methods: dict[str, dict[str, None]] = {}
    for run in (run for run in log.current if run.stage == "score"):
        methods.setdefault(run.settings["dataset"], {})[run.settings["method"]] = None
    yield from (("scores", name, True, ", ".join(found)) for name, found in methods.items())
    outdated = outdated_runs(log)
    if any(run.stage not in _BOOKKEEPING for run in outdated):
        yield (
            "outdated",
            console.plural(len(outdated), "run"),
            False,
            "`tk remove outdated` deletes them",
        )
    for folder in store.unfinished():
        yield "unfinished", folder.name, False, "being written, or stopped: its command resumes it"
    n_bytes = size_on_disk(log.runs)
    yield (
        "workspace",
        str(store.path),
        True,
        f"{console.plural(len(log.runs), 'run')}, {console.size(n_bytes)}",
    )
