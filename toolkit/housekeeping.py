"""Switching between what a workspace holds, and removing some of it."""

import shutil
from collections import Counter

from toolkit import console
from toolkit.corpus.counts import use_wordfreq
from toolkit.errors import ToolkitError, unknown
from toolkit.lexicon.ic_stage import ic_from_counts
from toolkit.store.runs import Log, Run, size_on_disk
from toolkit.store.store import Store

# What users call a kind of input, and the stage that stores it.
STAGES = {"corpus": "corpus", "counts": "counts", "wordnet": "wordnet", "ic": "ic"}
STAGES |= {"dataset": "norms", "norms": "norms", "model": "model"}
_STAGES_OF = {kind: [stage] for kind, stage in STAGES.items()}
_STAGES_OF |= {"scores": ["score"], "embeddings": ["embed", "cluster"]}


def use(store: Store, kind: str, name: str) -> None:
    log = store.log
    is_special = kind == "counts" and all(run.name != name for run in log.of_stage("counts"))
    if is_special and name == "wordfreq":
        use_wordfreq(store, str(log.value("language")))
        store.choose("count_list", "wordfreq")
    elif is_special and name in ("corpus", _active_name(log, "corpus")):
        if not log.provider("corpus"):
            raise ToolkitError("The workspace has no corpus. Add one with `tk ingest wikipedia`.")
        store.choose("count_list", "corpus")
    elif is_special:
        lists = [run.name for run in log.of_stage("counts")]
        raise unknown("count list", name, {*lists, "corpus", "wordfreq"})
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
            corpus = log.provider("corpus")
            language = corpus.details["language"] if corpus else log.value("language")
            store.choose(f"encoder:{language}", run.name)
    console.say(f'Now using the {kind} "{name}".')


def remove(store: Store, kind: str, name: str | None) -> None:
    if kind in ("outdated", "unfinished") and name is not None:
        raise ToolkitError(
            f"`tk remove {kind}` takes no name: it deletes all such runs. Nothing was removed."
        )
    if kind == "unfinished":
        _remove_unfinished(store)
        return
    runs = outdated_runs(store.log) if kind == "outdated" else _named(store.log, kind, name)
    _refuse_if_shared(store.log, runs)
    size = console.size(size_on_disk(runs))
    what = f"{_by_stage(runs) or 'nothing'} ({size})"
    _mention_dependents(store.log, runs)
    if runs:
        console.go_ahead(f"This deletes {what}.", default=False)
        store.delete(runs)
    console.say(f"Removed {what}.")
    if kind in ("corpus", "counts", "wordnet") and (active := _active_name(store.log, kind)):
        console.say(f'Now using the {kind} "{active}".')


def _mention_dependents(log: Log, runs: list[Run]) -> None:
    gone = {run.run_id for run in runs}
    after = Log(run for run in log.runs if run.run_id not in gone)
    dependents = log.dependents(runs)
    for is_current, fate in ((False, "stay, in the all_* views"), (True, "stay current")):
        if found := _by_stage([run for run in dependents if after.is_current(run) == is_current]):
            console.say(f"What depends on it: {found}. These {fate}.")


def _remove_unfinished(store: Store) -> None:
    store.lock()
    folders = store.unfinished()
    for folder in folders:
        shutil.rmtree(folder)
    console.say(f"Removed {console.plural(len(folders), 'unfinished run')}.")


def _by_stage(runs: list[Run]) -> str:
    stages = Counter(run.stage for run in runs)
    return ", ".join(console.plural(n, f"{stage} run") for stage, n in stages.items())


def _named(log: Log, kind: str, name: str | None) -> list[Run]:
    """The runs that a user means, the last used last."""
    if kind == "run":
        named = {run.run_id: [run] for run in log.runs}
    elif stages := _STAGES_OF.get(kind):
        named = {}
        # A corpus is always its latest run, which holds the earlier ones.
        for run in sorted(log.runs, key=lambda run: run.sequence if run.stage == "corpus" else 0):
            if run.stage in stages:
                named.setdefault(run.settings.get("method", run.name), []).append(run)
    else:
        raise unknown("kind", kind, [*_STAGES_OF, "run"])
    if name is None:
        raise ToolkitError(f"Say which {kind}. There are: {', '.join(sorted(named)) or 'none'}.")
    if name not in named:
        raise unknown(kind, name, named)
    return named[name]


def outdated_runs(log: Log) -> list[Run]:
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
