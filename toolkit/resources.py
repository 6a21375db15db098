"""Where the shipped `sql/` and `data/` folders, the workspace and the downloads are."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel has the two folders inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent


@cache
def sql(name: str) -> str:
    """The text of `sql/{name}.sql`."""
    return (ROOT / "sql" / f"{name}.sql").read_text(encoding="utf-8")


@cache
def data(name: str) -> dict[str, Any]:
    """The contents of `data/{name}.toml`."""
    return tomllib.loads((ROOT / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def default_workspace() -> Path:
    return Path(os.environ.get("TK_WORKSPACE") or "tk-workspace")


def cache_folder() -> Path:
    """The folder for downloads, which all workspaces share."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("TK_CACHE") or user_cache_path("lexical-toolkit"))
