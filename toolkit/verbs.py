"""What all verbs of the Python API share."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import duckdb

from toolkit.errors import ToolkitError
from toolkit.store.connection import Relation
from toolkit.store.damage import damage_behind
from toolkit.store.quoting import literal
from toolkit.store.runs import Run
from toolkit.store.store import Store

PathName = str | PathLike[str]
Words = str | Iterable[str]
Paths = PathName | Iterable[PathName]

_FULL_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _HasStore(Protocol):
    _store: Store


Owner = TypeVar("Owner", bound=_HasStore)
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def verb(
    method: Callable[Concatenate[Owner, Parameters], Result],
) -> Callable[Concatenate[Owner, Parameters], Result]:
    """Run a method on the workspace's latest state, holding the lock from its first write."""

    @wraps(method)
    def run(owner: Owner, /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        values: Any = list(map(_plain, args))
        options: Any = {name: _plain(value) for name, value in kwargs.items()}
        try:
            return owner._store.transaction(lambda: method(owner, *values, **options))
        except Exception as error:
            if explained := _explained(error, owner._store.path):
                raise explained from error
            raise

    return run


def _plain(value: Any) -> Any:
    """No iterator, since a method may be started again; and no numpy number, which JSON lacks."""
    if isinstance(value, Iterator):
        return list(value)
    return value.item() if type(value).__module__ == "numpy" and value.ndim == 0 else value


def flat(values: Iterable[Any]) -> list[Any]:
    """So that a verb takes both `("robin", "owl")` and `(["robin", "owl"])`."""
    items = []
    for value in values:
        if hasattr(value, "columns"):
            raise ToolkitError("Save the table as a file and give its path, or give one column.")
        is_many = isinstance(value, Iterable) and not isinstance(value, str)
        items += list(value) if is_many else [value]
    if odd := [item for item in items if not isinstance(item, str | PathLike)]:
        raise ToolkitError(f"{odd[0]!r} is not text. Leave out empty cells and numbers.")
    return items


def to_path(name: PathName) -> Path:
    return Path(name).expanduser()


def listed(words: tuple[Words, ...], file: PathName | None) -> list[str]:
    if not file:
        return flat(words)
    from toolkit.norms.word_lists import read_words

    return flat(words) + read_words(to_path(file))


def run_row(store: Store, run: Run) -> Relation:
    return store.db.sql(f"FROM runs WHERE run_id = {literal(run.run_id)}")


def _explained(error: Exception, workspace: Path) -> ToolkitError | None:
    if isinstance(error, ToolkitError):
        return None
    if _is_full_disk(error):
        return ToolkitError(
            f"The disk is full ({error}).\nFinished work in {workspace} is kept. "
            "Free some space, and run the command again to go on."
        )
    if damage := damage_behind(error, workspace):
        return damage
    if isinstance(error, OSError | duckdb.IOException):
        return ToolkitError(
            f"{error}\nCheck the path and its permissions, and run the command again."
        )
    return None


def _is_full_disk(error: Exception) -> bool:
    """Libraries pass the system's error on in many classes, some with only its words."""
    signs = [*map(os.strerror, _FULL_DISK), "No usable temporary directory"]
    return getattr(error, "errno", None) in _FULL_DISK or any(sign in str(error) for sign in signs)
