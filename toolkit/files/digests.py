"""Files are known by their content, so that a moved file is the same and a changed one is not."""

import hashlib
from pathlib import Path

from toolkit.errors import ToolkitError


def sha256(path: Path) -> str:
    return checksum(path, "sha256")


def checksum(path: Path, algorithm: str) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, algorithm).hexdigest()
    except OSError as error:
        raise ToolkitError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
