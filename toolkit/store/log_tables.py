"""The log of runs as two tables, for the views `runs` and `provenance`."""

import json
from typing import Any

from toolkit.store.quoting import literal
from toolkit.store.runs import Log, size_on_disk

_RUN = {"run_id": "VARCHAR", "stage": "VARCHAR", "name": "VARCHAR", "is_current": "BOOLEAN"}
_RUN |= {"settings": "JSON", "inputs": "JSON", "details": "JSON", "versions": "JSON"}
_RUN |= {"sequence": "INTEGER", "finished": "TIMESTAMP", "seconds": "DOUBLE", "n_bytes": "BIGINT"}
_ROLE = {"role": "VARCHAR", "value": "VARCHAR", "run_id": "VARCHAR", "name": "VARCHAR"}


def run_log(log: Log) -> str:
    rows = []
    for run in log.runs:
        fields = vars(run) | {"name": run.name, "is_current": log.is_current(run)}
        fields["n_bytes"] = size_on_disk([run])
        rows.append({column: fields[column] for column in _RUN})
    return _query(rows, _RUN)


def role_log(log: Log) -> str:
    roles = {"counts"}.union(*(run.provides for run in log.current))
    rows = [
        {"role": role, "value": log.value(role), "run_id": run.run_id, "name": run.name}
        for role in sorted(roles)
        if (run := log.provider(role))
    ]
    return _query(rows, _ROLE)


def _query(rows: list[dict[str, Any]], types: dict[str, str]) -> str:
    """Through JSON, since importing Arrow would double the time of a small query."""
    parsed = f"from_json({literal(json.dumps(rows))}, {literal(json.dumps([types]))})"
    return f"SELECT row.* FROM (SELECT unnest({parsed}) AS row)"


LOG_TABLES = {"run_log": run_log, "role_log": role_log}
