"""Other people's data, which lies beside the checkout and is no part of it."""

from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared" / "data"


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs the third-party file {relative}")
    return path
