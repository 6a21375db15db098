"""Looking into a forward pass, while other threads run passes of the same model."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal
from weakref import WeakSet

import torch

_thread = threading.local()
_hooked: dict[str, WeakSet[torch.nn.Module]] = {"input": WeakSet(), "output": WeakSet()}
_hooking = threading.Lock()


@contextmanager
def watching(
    watchers: Mapping[Any, Callable[[Any], Any]], side: Literal["input", "output"]
) -> Iterator[None]:
    """Show each module's hidden states, or its output, to a function: in this thread only."""
    with _hooking:
        for module in watchers.keys() - set(_hooked[side]):
            _hooked[side].add(module)
            if side == "input":
                module.register_forward_pre_hook(_on_input, with_kwargs=True)
            else:
                module.register_forward_hook(_on_output)
    setattr(_thread, side, watchers)
    try:
        yield
    finally:
        delattr(_thread, side)


def _on_input(module: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    if watcher := getattr(_thread, "input", {}).get(module):
        watcher(args[0] if args else kwargs["hidden_states"])


def _on_output(module: Any, _: Any, output: Any) -> Any:
    watcher = getattr(_thread, "output", {}).get(module)
    return watcher(output) if watcher else None
