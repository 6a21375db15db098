"""Noticing that a stored part is damaged, and saying how to mend it."""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from toolkit.errors import ToolkitError
from toolkit.store.runs import Run

# DuckDB has one class of error for a bad file, a bad argument, and any failure inside a UDF.
_FILE_TROUBLE = re.compile(r"file|parquet|encoding|UDF", re.IGNORECASE)

# The parts that this process has been handed, each with a run that lists it. A relation may be
# read long after its verb has returned, and its error seldom says which file it was reading.
_in_use: dict[Path, Run] = {}


def whole_parts(workspace: Path, table: str, runs: Iterable[Run]) -> list[Path]:
    """The runs' parts of a table, each checked to have the size that it was written with."""
    listed = {name: run for run in runs for name in run.files.get(table, {})}
    for name, run in listed.items():
        path = workspace / name
        if not path.exists() or path.stat().st_size != run.files[table][name]:
            raise _damaged(path, run)
        _in_use[path] = run
    return [workspace / name for name in listed]


def damage_behind(error: BaseException, workspace: Path | None = None) -> ToolkitError | None:
    """The error to show instead, if a part that is in use cannot be read to its end."""
    if not _may_be_damage(error):
        return None
    for path, run in reversed(_in_use.copy().items()):
        if workspace in (None, path.parents[2]) and path.exists() and not _is_sound(path):
            return _damaged(path, run)
    return None


def _may_be_damage(error: BaseException) -> bool:
    """Looking for it reads whole parts, which a slip in a query should not have to wait for."""
    kind = type(error).__name__
    if kind in ("InvalidInputException", "IOException"):
        return bool(_FILE_TROUBLE.search(str(error))) and "ToolkitError" not in str(error)
    if isinstance(error, OSError):
        return error.errno is None  # As Arrow raises it
    return kind in ("Error", "InternalException", "ArrowInvalid", "UnicodeDecodeError")


def _is_sound(path: Path) -> bool:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            for rows in file.iter_batches():
                rows.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError):
        return False
    return True


def _damaged(path: Path, run: Run) -> ToolkitError:
    if not (path.parents[1] / run.run_id).exists():
        return ToolkitError(f"The run {run.run_id} was removed while it was read. Try again.")
    # Only a corpus lists the parts of earlier runs, and those cannot be removed from under it.
    is_own = path.parent.name == run.run_id
    target = f"run {run.run_id}" if is_own else f"corpus {shlex.quote(run.name)}"
    return ToolkitError(
        f"{path} is missing or damaged. Restore it from a copy, or type "
        f"`tk remove {target}` and repeat the command that made it."
    )
