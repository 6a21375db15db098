"""What the scores rest on, and what to cite."""

import json
from collections.abc import Iterator
from typing import Any

from toolkit import resources
from toolkit.report.blocks import Block, Column, Table, Text
from toolkit.report.labels import without_folders
from toolkit.report.results import Results, Row

_MAX_LISTED = 4
# Shown elsewhere, or digests that the run's id stands for.
_UNSHOWN = {"name", "citation", "licence", "sha256", "content", "forms", "model_run", "members"}
_UNSHOWN |= {"dataset", "method"}
_SOURCES = [
    Column("stage", "Kind"),
    Column("name", "Name"),
    Column("facts", "Settings and size"),
    Column("licence", "Licence"),
    Column("source_run_id", "Run", "name"),
]
_RUNS = [
    Column("name", "Scores"),
    Column("facts", "Settings"),
    Column("versions", "Libraries"),
    Column("finished", "Finished"),
    Column("run_id", "Run", "name"),
]


def blocks(results: Results) -> Iterator[Block]:
    if not (runs := results.rows("score_runs")):
        return
    sources = results.rows("sources")
    yield Text("The inputs that the scores rest on.")
    yield Table(_SOURCES, [_source(row) for row in sources])
    yield Table(_RUNS, [_run(row) for row in runs], folded="Each run of scores")
    citations = [resources.data("renner2023")["citation"], *(row["citation"] for row in sources)]
    cited = [{"citation": text} for text in dict.fromkeys(citations) if text]
    yield Table([Column("citation", "Works to cite")], cited)


def _source(row: Row) -> Row:
    name = "" if row["name"] == row["source_run_id"] else without_folders(row["name"])
    facts = json.loads(row["settings"]) | json.loads(row["details"])
    return row | {"name": name, "facts": _facts(facts)}


def _run(row: Row) -> Row:
    settings, versions = json.loads(row["settings"]), json.loads(row["versions"])
    return row | {"facts": _facts(settings), "versions": _facts(versions)}


def _facts(facts: Row) -> str:
    shown = {key: _fact(value) for key, value in facts.items() if key not in _UNSHOWN}
    return "; ".join(f"{key.replace('_', ' ')}: {text}" for key, text in shown.items() if text)


def _fact(value: Any) -> str:
    if isinstance(value, list):
        rest = [f"… ({len(value):,} in all)"] if len(value) > _MAX_LISTED else []
        return ", ".join([*map(_fact, value[:_MAX_LISTED]), *rest])
    if isinstance(value, dict):
        return _fact([f"{_fact(key)} = {_fact(item)}" for key, item in value.items() if item])
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else without_folders(str(value))
