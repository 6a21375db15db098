"""How large a table may be."""

from pathlib import Path

from toolkit import console
from toolkit.errors import ToolkitError

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_LINE = 20_000_000


def check_size(path: Path, n_bytes: int = 0, n_cells: int = 0, line: int = 0) -> None:
    if n_bytes > MAX_BYTES or n_cells > MAX_CELLS or line > MAX_LINE:
        raise ToolkitError(
            f"{path} is over the limit for a table: {console.size(MAX_BYTES)} uncompressed, "
            f"{MAX_CELLS:,} cells, or {MAX_LINE:,} characters in a line. Leave out the rows or "
            "columns that you do not need."
        )
