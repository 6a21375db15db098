"""Deciding whether a file may be written."""

from pathlib import Path

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.store.parts import clear_attempts

_OWN_FOLDERS = ("runs", "unfinished")


def claim(paths: list[Path], workspace: Path, force: bool) -> None:
    """Stop unless all the paths are free or may be replaced, and make their folders."""
    for path in paths:
        _check_place(path, workspace)
    taken = [path for path in paths if path.exists()]
    if taken and not force:
        others = f" (and {len(taken) - 1} more)" if len(taken) > 1 else ""
        fact = f"{taken[0]}{others} already exists."
        if not (console.at_terminal() and console.confirm(f"{fact} Replace it?", default=False)):
            raise ToolkitError(f"{fact}\nNothing was written. Choose another name, or add --force.")
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        clear_attempts(path)


def _check_place(path: Path, workspace: Path) -> None:
    folder = path.parent.resolve()
    if any(folder.is_relative_to((workspace / own).resolve()) for own in _OWN_FOLDERS):
        raise ToolkitError(f"{path} is among the workspace's own files. Choose another folder.")
    if path.is_dir():
        raise ToolkitError(f"{path} is a folder. Name a file.")
