"""Runs, and the one rule that says which of them are current.

A run fills roles, such as "corpus", "dataset:rosch1975" or "sample:robin", and names the value
that each role it read had then. A role's value comes from the latest run that fills it and whose
own inputs still hold. So a new input outdates all that rests on it without touching a file.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

# The values of roles that no run has filled.
DEFAULTS = {"language": "en", "max_k": "15"}


def digest(*values: Any) -> str:
    """A short, stable name for JSON-like values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


@dataclass
class Run:
    run_id: str
    stage: str
    settings: dict[str, Any]
    inputs: dict[str, str]
    provides: dict[str, str] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    # table -> {path within the workspace: size}. A corpus lists its earlier runs' parts too.
    files: dict[str, dict[str, int]] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    sequence: int = 0
    finished: str = ""
    seconds: float = 0.0

    @classmethod
    def plan(
        cls,
        stage: str,
        settings: Mapping[str, Any],
        inputs: Mapping[str, str] | None = None,
        role: str | None = None,
    ) -> "Run":
        """A run to be made. Its id follows from what it is, so that asking twice finds it."""
        run_id = f"{stage}-{digest(stage, settings, inputs or {})}"
        provides = {role: run_id} if role else {}
        return cls(run_id, stage, dict(settings), dict(inputs or {}), provides)

    @property
    def name(self) -> str:
        return str(self.details.get("name") or self.settings.get("name") or self.run_id)


def size_on_disk(runs: Iterable[Run]) -> int:
    parts = (parts for run in runs for parts in run.files.values())
    return sum({path: size for sizes in parts for path, size in sizes.items()}.values())


class Log:
    """The finished runs at one moment."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self.by_id = {run.run_id: run for run in runs}
        used = {run.run_id: run.sequence for run in self.by_id.values()}
        for run in self.by_id.values():
            if (target := run.settings.get("run_id")) in used:
                used[target] = max(used[target], run.sequence)
        self.runs = sorted(self.by_id.values(), key=lambda run: used[run.run_id])
        self._candidates: dict[str, list[Run]] = defaultdict(list)
        for run in reversed(self.runs):
            for role in run.provides:
                self._candidates[role].append(run)
        self._holds: dict[str, bool] = {}

    def provider(self, role: str) -> Run | None:
        """The run that fills the role now."""
        if role == "counts":
            return self._counts()
        return next((run for run in self._candidates.get(role, ()) if self.holds(run)), None)

    def value(self, role: str) -> str | None:
        run = self.provider(role)
        return run.provides.get(role, run.run_id) if run else DEFAULTS.get(role)

    def inputs(self, *roles: str) -> dict[str, str]:
        """The roles' present values, for a new run to record. An empty role is recorded too."""
        return {role: self.value(role) or "" for role in roles}

    def holds(self, run: Run) -> bool:
        """Whether the run's inputs are still the active ones."""
        if run.run_id not in self._holds:
            self._holds[run.run_id] = self.inputs(*run.inputs) == run.inputs
        return self._holds[run.run_id]

    def is_current(self, run: Run) -> bool:
        fills_a_role = any(self.provider(role) is run for role in run.provides)
        return fills_a_role or (not run.provides and self.holds(run))

    @cached_property
    def current(self) -> list[Run]:
        return [run for run in self.runs if self.is_current(run)]

    def of_stage(self, stage: str) -> list[Run]:
        """All runs of a stage, current or not, the latest used last."""
        return [run for run in self.runs if run.stage == stage]

    def names(self, kind: str) -> list[str]:
        """The names that are filled among the roles "{kind}:{name}"."""
        prefix = f"{kind}:"
        roles = (role for role in self._candidates if role.startswith(prefix))
        return sorted(role.removeprefix(prefix) for role in roles if self.provider(role))

    def dependents(self, runs: Iterable[Run]) -> list[Run]:
        """The other runs that rest on these, directly or not."""
        given = {run.run_id for run in runs}
        found, values = set(given), set(given)
        for run in sorted(self.runs, key=lambda run: run.sequence):
            read = [*run.inputs.values(), *run.details.get("rests_on", ())]
            if run.run_id in given or not values.isdisjoint(read):
                found.add(run.run_id)
                values.update([run.run_id], run.provides.values() if run.stage != "use" else ())
        return [run for run in self.runs if run.run_id in found - given]

    def _counts(self) -> Run | None:
        """A count list outranks the corpus's own counts, and those outrank wordfreq."""
        choice = self.value("count_list")
        if choice in self.by_id:
            return self.by_id[choice]
        corpus = self.provider("corpus") if choice != "wordfreq" else None
        return corpus or self.provider(f"wordfreq:{self.value('language')}")
