"""Short names for methods that were run with several models or layers."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple


class Variant(NamedTuple):
    method: str
    model: str | None = None
    layer: int | None = None


def labels(variants: Sequence[Variant]) -> dict[Variant, str]:
    """Each with its model and layer only where those tell it from the others."""
    return {variant: _label(variant, variants) for variant in variants}


def _label(own: Variant, variants: Sequence[Variant]) -> str:
    kin = [other for other in variants if other.method == own.method]
    parts = [str(own.method)]
    if own.model is not None and any(other.model != own.model for other in kin):
        parts.append(without_folders(own.model))
    if own.layer is not None and any(v.model == own.model and v.layer != own.layer for v in kin):
        parts.append(f"layer {own.layer}")
    return " ".join(parts)


def without_folders(name: str) -> str:
    """A local model is named by its path, which is no business of a reader's. `+` joins models."""
    paths = ((part, PureWindowsPath(part)) for part in name.split("+"))
    return "+".join(path.name if path.root else part for part, path in paths)
