"""Choosing where torch computes, and keeping within the memory there."""

from collections.abc import Callable
from typing import Any, TypeVar

import torch
from numpy.typing import NDArray

from toolkit.errors import ToolkitError

Batch = TypeVar("Batch", list[Any], NDArray[Any])
Result = TypeVar("Result")

OUT_OF_MEMORY = (
    "The GPU has too little free memory. What was finished is kept: stop other programs that use "
    "it and run the command again, or add --device cpu."
)


def choose_devices(asked: str | None) -> list[torch.device]:
    """Every visible GPU, unless one device is named."""
    if asked in (None, "auto", "cuda") and torch.cuda.is_available():
        return [torch.device("cuda", index) for index in range(torch.cuda.device_count())]
    if asked in (None, "auto"):
        return [torch.device("mps" if torch.backends.mps.is_available() else "cpu")]
    try:
        return [torch.empty(1, device=asked).device]
    except (RuntimeError, AssertionError, ImportError):
        raise ToolkitError(
            f'The device "{asked}" is not available here. Leave out --device, or give cpu, '
            "cuda, cuda:N or mps."
        ) from None


def within_memory(work: Callable[[Batch], Result], batch: Batch) -> list[Result]:
    """The result for a batch, or those for its halves if the device's memory runs out."""
    try:
        return [work(batch)]
    except torch.OutOfMemoryError:
        if len(batch) == 1:
            raise ToolkitError(OUT_OF_MEMORY) from None
    half = len(batch) // 2
    return within_memory(work, batch[:half]) + within_memory(work, batch[half:])
