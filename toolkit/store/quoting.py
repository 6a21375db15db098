"""Values, names and paths as SQL text."""

import re
from collections.abc import Iterable
from pathlib import Path


def literal(text: object) -> str:
    if text is None or isinstance(text, int):
        return "NULL" if text is None else str(text)
    return "'" + str(text).replace("'", "''") + "'"


def among(column: str, values: Iterable[object]) -> str:
    listed = ", ".join(map(literal, values))
    return f"{column} IN ({listed})" if listed else "false"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def read_parquet(paths: Iterable[Path]) -> str:
    # DuckDB would take these characters in a folder's name for a pattern.
    exact = (literal(re.sub(r"[*?\[]", r"[\g<0>]", path.as_posix())) for path in paths)
    return f"read_parquet([{', '.join(exact)}], hive_partitioning = false)"
