"""The shapes in which JSON holds a table. Rows are numbered by record."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from toolkit.files.sheet import Sheet, from_values

_GAP = re.compile(r"(?:\s|(?://|#)[^\n]*|/\*.*?\*/)*+", re.DOTALL)  # spaces and comments
_START = re.compile(_GAP.pattern + r'(\{\s*["}/]|\[\s*[\[{"\]/])', re.DOTALL)
_FENCED = re.compile(r"^```\w*\s*?\n(.*?)(?:^```|\Z)", re.DOTALL | re.MULTILINE)


def read_json(path: Path, text: str) -> list[Sheet]:
    """No sheets if the text is not JSON."""
    text = _unfenced(text)
    if not _START.match(text):
        return []
    documents = list(_documents(text))
    is_lines = len(documents) > 1 or {".jsonl", ".ndjson"} & set(path.suffixes)
    return _sheets(path, documents if is_lines else documents[0])


def _unfenced(text: str) -> str:
    """What stands in Markdown's code fences, on the same lines, so that errors name them."""
    if "```" not in text or _START.match(text):
        return text
    parts = _FENCED.split(text)
    return "".join(p if i % 2 else "\n" * (p.count("\n") + 1) for i, p in enumerate(parts))


def _documents(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_conflicts, strict=False)
    position = 0
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        document, position = decoder.raw_decode(text, gap.end())
        yield document


def _without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if merged.setdefault(key, value) is not value and merged[key] != value:
            raise ValueError(f'"{key}" is given twice, with different values')
    return merged


def _sheets(path: Path, value: Any, name: str | None = None) -> list[Sheet]:
    if isinstance(value, list):
        return [_from_list(path, value, name)]
    if {"columns", "data"} <= value.keys():
        return [_with_header(path, value["columns"], value["data"], name)]
    parts: dict[str, Any] = {k: part for k, part in value.items() if isinstance(part, list | dict)}
    if not parts:
        return [from_values(path, value.items(), name=name, has_header=False)]
    if tables := {key: part for key, part in parts.items() if _is_table(part)}:
        parts = tables  # The rest describes the data.
    elif len(parts) > 1 and _are_columns(list(parts.values())):
        columns = [p.values() if isinstance(p, dict) else p for p in parts.values()]
        return [_with_header(path, list(parts), list(zip(*columns, strict=True)), name)]
    elif len(parts) > 1 and _are_records(list(parts.values())):
        return [_from_list(path, [{"": key} | part for key, part in parts.items()], name)]
    return [sheet for key, part in parts.items() for sheet in _sheets(path, part, key)]


def _is_table(part: Any) -> bool:
    return isinstance(part, list) and any(isinstance(row, list | dict) for row in part)


def _are_columns(parts: list[Any]) -> bool:
    """Lists of one length, or pandas' objects keyed by row number."""
    numbered = all(isinstance(part, list) or all(map(str.isdigit, part)) for part in parts)
    return numbered and len({len(part) for part in parts}) == 1


def _are_records(parts: list[Any]) -> bool:
    """Objects with the same fields, each under its word, and not a category's words under it."""
    return all(isinstance(part, dict) and part.keys() == parts[0].keys() for part in parts)


def _from_list(path: Path, records: list[Any], name: str | None) -> Sheet:
    if not any(isinstance(record, dict) for record in records):
        rows = [record if isinstance(record, list) else [record] for record in records]
        return from_values(path, rows, name=name, has_header=None if _is_table(records) else False)
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise ValueError(f"record {number} is not an object, as the others are")
    keys = list(dict.fromkeys(key for record in records for key in record))
    return _with_header(path, keys, [[record.get(key) for key in keys] for record in records], name)


def _with_header(path: Path, header: list[str], rows: list[Any], name: str | None) -> Sheet:
    return from_values(path, [header, *rows], first_row=0, name=name, has_header=True)
