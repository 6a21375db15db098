"""The JSON files that say what a folder is: workspace.json, and each run's run.json."""

import json
from dataclasses import asdict
from pathlib import Path

from toolkit.errors import ToolkitError
from toolkit.store.parts import write_json
from toolkit.store.runs import Run

FORMAT_VERSION = 1

_UNREADABLE = (OSError, ValueError, TypeError, KeyError)


def mark_format(workspace: Path) -> None:
    if not (marker := workspace / "workspace.json").exists():
        write_json(marker, {"format_version": FORMAT_VERSION})


def check_format(workspace: Path) -> None:
    """Stop unless this is a workspace that we can read, or a place for a new one."""
    if workspace.is_file():
        raise ToolkitError(f"{workspace} is a file. A workspace is a folder: name another.")
    # In this order, since a first writer may be at work, and it makes the marker before any run.
    taken = [name for name in ("runs", "unfinished") if any((workspace / name).glob("*"))]
    if (marker := workspace / "workspace.json").exists():
        if (version := _version(marker)) != FORMAT_VERSION:
            raise ToolkitError(
                f"{workspace} has format version {version}, and this tk reads version "
                f"{FORMAT_VERSION}. Upgrade tk to open it. Nothing was changed."
            )
    elif taken:
        raise ToolkitError(
            f"{workspace} has a folder {taken[0]} but no workspace.json, so it is not a "
            "workspace. Choose another folder with --workspace."
        )


def write_run(folder: Path, run: Run) -> None:
    write_json(folder / "run.json", asdict(run))


def read_run(folder: Path) -> Run | None:
    """None if a writer removed it while we looked."""
    try:
        run = Run(**json.loads((folder / "run.json").read_bytes()))
        if run.run_id != folder.name:
            raise ValueError(f"it describes another run, {run.run_id}")
    except _UNREADABLE as error:
        if not folder.exists():
            return None
        raise ToolkitError(
            f"Cannot read {folder / 'run.json'}: {error}.\nRestore it from a copy, or move the "
            f"folder {folder.name} out of the workspace and repeat the command that made it."
        ) from None
    return run


def _version(marker: Path) -> int:
    try:
        return int(json.loads(marker.read_bytes())["format_version"])
    except _UNREADABLE as error:
        raise ToolkitError(
            f"Cannot read {marker}: {error}.\nRestore it from a copy. If no newer tk has written "
            f'here, all that it should hold is {{"format_version": {FORMAT_VERSION}}}'
        ) from None
