"""Files are known by their content, so that a moved file is the same and a changed one is not."""

import hashlib
from pathlib import Path

from toolkit.errors import ToolkitError


def sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ToolkitError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
