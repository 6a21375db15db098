"""Typicality and supersenses from Wikipedia, WordNet and language models."""

from typing import TYPE_CHECKING

from toolkit.errors import ToolkitError

if TYPE_CHECKING:
    from toolkit.workspace import Workspace
else:

    def __getattr__(name: str) -> object:
        """`tk --help` and the workers import this package, and should not pay for DuckDB."""
        if name != "Workspace":
            raise AttributeError(f"module 'toolkit' has no attribute {name!r}")
        from toolkit.workspace import Workspace

        return Workspace


__all__ = ["ToolkitError", "Workspace"]
__version__ = "0.1.0"
