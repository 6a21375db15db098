"""Looking after a workspace: what is in it, which of it is active, and removing some."""

import shutil
from collections import Counter
from collections.abc import Iterator

from toolkit import console
from toolkit.corpus.counts import use_wordfreq
from toolkit.corpus.sampling import SampleSettings
from toolkit.errors import ToolkitError, unknown
from toolkit.lexicon.ic_stage import ic_from_counts
from toolkit.norms.datasets import datasets
from toolkit.store.database import Relation
from toolkit.store.runs import Log, Run, size_on_disk
from toolkit.store.store import Store

# What users call a kind of input, and the stage that stores it.
STAGES = {"corpus": "corpus", "counts": "counts", "wordnet": "wordnet", "ic": "ic"}
STAGES |= {"dataset": "norms", "norms": "norms", "model": "model"}
_UNITS = ("articles", "sentences", "words", "synsets", "items", "rated")

Row = tuple[str, str, bool, str]


def status(store: Store) -> Relation:
    rows = [*_inputs(store.log), *_results(store)]
    return store.db.values(("kind", "name", "active", "detail"), rows)


def use(store: Store, kind: str, name: str) -> None:
    log = store.log
    if kind == "counts" and name == "wordfreq":
        use_wordfreq(store, str(log.value("language")))
        store.choose("count_list", "wordfreq")
    elif kind == "counts" and name in ("corpus", _active_name(log, "corpus")):
        if not log.provider("corpus"):
            raise ToolkitError("The workspace has no corpus. Add one with `tk ingest wikipedia`.")
        store.choose("count_list", "corpus")
    elif kind == "ic" and name == "counts":
        ic_from_counts(store)
    else:
        run = _named(log, kind, name)[-1]
        if not log.holds(run):
            changed = [
                role for role, value in run.inputs.items() if (log.value(role) or "") != value
            ]
            raise ToolkitError(
                f'"{name}" was made with another {changed[0]}. Switch to that first.'
            )
        store.reuse(run)
        if run.stage == "model":
            store.choose("encoder", run.name)
    console.say(f'Now using the {kind} "{name}".')


def remove(store: Store, kind: str, name: str | None) -> None:
    if kind == "unfinished":
        store.lock()
        folders = store.unfinished()
        for folder in folders:
            shutil.rmtree(folder)
        console.say(f"Removed {console.plural(len(folders), 'unfinished run')}.")
        return
    runs = _outdated(store.log) if kind == "outdated" else _named(store.log, kind, name)
    _refuse_if_shared(store.log, runs)
    dependents = Counter(run.stage for run in store.log.dependents(runs))
    size = console.size(size_on_disk(runs))
    what = f"{console.plural(len(runs), 'run')} ({size})"
    if dependents:
        listed = ", ".join(console.plural(n, f"{stage} run") for stage, n in dependents.items())
        console.say(f"What depends on it: {listed}. These stay, in the all_* views.")
    if runs:
        console.go_ahead(f"This deletes {what}.", default=False)
        store.delete(runs)
    console.say(f"Removed {what}.")


def _named(log: Log, kind: str, name: str | None) -> list[Run]:
    """The runs that a user means, in the order in which they were made."""
    if kind == "run":
        named = {run.run_id: [run] for run in log.runs}
    elif kind in (*STAGES, "scores", "embeddings"):
        stages = {"scores": ["score"], "embeddings": ["embed", "cluster"]}.get(kind) or [
            STAGES[kind]
        ]
        named = {}
        for run in sorted(log.runs, key=lambda run: run.sequence):
            if run.stage in stages:
                named.setdefault(run.settings.get("method", run.name), []).append(run)
    else:
        raise unknown("kind", kind, [*STAGES, "scores", "embeddings", "run"])
    if name is None:
        raise ToolkitError(f"Say which {kind}. There are: {', '.join(sorted(named)) or 'none'}.")
    if name not in named:
        raise unknown(kind, name, named)
    return named[name]


def _outdated(log: Log) -> list[Run]:
    """Results only: a corpus or wordnet that is not active is still the user's input."""
    inputs = {*STAGES.values(), "wordfreq", "use"}
    return [run for run in log.runs if run.stage not in inputs and not log.is_current(run)]


def _refuse_if_shared(log: Log, runs: list[Run]) -> None:
    ids = {run.run_id for run in runs}
    for other in log.runs:
        if other.run_id not in ids and other.settings.get("adds_to") in ids:
            raise ToolkitError(
                f'Later files were added to this part of "{other.name}". Remove all of it with '
                f"`tk remove corpus {other.name}`, or first `tk remove run {other.run_id}`."
            )


def _active_name(log: Log, role: str) -> str | None:
    return run.name if (run := log.provider(role)) else None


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
    if outdated := _outdated(log):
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
