"""Running batches side by side: one to a core, or two to a GPU so that it never waits for Python.

Cores that share a batch wait for each other after every step, and all but stop when another
program takes one of them. Cores with a batch each never wait.
"""

import copy
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from typing import Any, Literal, TypeVar
from weakref import WeakSet

import torch

from toolkit import console

Job = TypeVar("Job")
Result = TypeVar("Result")
Pieces = TypeVar("Pieces", bound=Sequence[int])

_CPU_TOKENS, _MPS_TOKENS, _MAX_GPU_TOKENS = 1024, 4096, 65_536
_GPU_BYTES_A_TOKEN = 400_000

_lane = threading.local()
_hooked: dict[str, WeakSet[torch.nn.Module]] = {"input": WeakSet(), "output": WeakSet()}
_hooking = threading.Lock()


class Lanes:
    def __init__(self, module: Any, devices: list[torch.device]) -> None:
        if devices[0].type == "cuda":
            self._modules = 2 * [module, *(copy.deepcopy(module).to(gpu) for gpu in devices[1:])]
            free = min(torch.cuda.mem_get_info(gpu)[0] for gpu in devices)
            self.budget = min(_MAX_GPU_TOKENS, max(512, free // _GPU_BYTES_A_TOKEN))
        elif devices[0].type == "cpu":
            self._modules, self.budget = [module] * torch.get_num_threads(), _CPU_TOKENS
        else:
            self._modules, self.budget = [module], _MPS_TOKENS
        modules = cycle(self._modules)
        self._threads = ThreadPoolExecutor(len(self), initializer=lambda: _enter(next(modules)))

    def __len__(self) -> int:
        return len(self._modules)

    def map(
        self,
        work: Callable[[Any, Job], Result],
        jobs: Sequence[Job],
        done: Callable[[Result], None] | None = None,
    ) -> list[Result]:
        """`work` is given its lane's copy of the model, and a job."""
        n_threads, results = torch.get_num_threads(), []
        try:
            for result in self._threads.map(torch.inference_mode()(_on_lane(work)), jobs):
                results.append(result)
                if done:
                    done(result)
        finally:
            torch.set_num_threads(n_threads)  # A lane's setting is also the next new thread's.
        return results

    def run(
        self,
        work: Callable[[Any, list[Pieces]], int],
        sequences: list[Pieces],
        advance: console.Advance | None = None,
    ) -> None:
        """Hand `work` batches of like length, under a budget of tokens. It says how much it did."""

        def within_memory(module: Any, batch: list[Pieces]) -> int:
            try:
                return work(module, batch)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
            half = len(batch) // 2
            self.budget = min(self.budget, half * len(batch[0]))
            return within_memory(module, batch[:half]) + within_memory(module, batch[half:])

        self.map(within_memory, list(self._batches(sequences)), advance)

    def _batches(self, sequences: list[Pieces]) -> Iterator[list[Pieces]]:
        ordered = sorted(sequences, key=len, reverse=True)
        budget = min(self.budget, max(128, sum(map(len, ordered)) // len(self) + 64))
        start = 0
        while start < len(ordered):
            size = max(1, budget // len(ordered[start]))
            yield ordered[start : start + size]
            start += size


def _enter(module: Any) -> None:
    _lane.module = module
    torch.get_num_threads()  # This sets the thread up, which would otherwise undo the next line.
    torch.set_num_threads(1)


def _on_lane(work: Callable[[Any, Job], Result]) -> Callable[[Job], Result]:
    return lambda job: work(_lane.module, job)


@contextmanager
def watching(
    watchers: Mapping[Any, Callable[[Any], Any]], side: Literal["input", "output"]
) -> Iterator[None]:
    """Show each module's hidden states, or its output, to a function: in this lane only."""
    with _hooking:
        for module in watchers.keys() - set(_hooked[side]):
            _hooked[side].add(module)
            if side == "input":
                module.register_forward_pre_hook(_on_input, with_kwargs=True)
            else:
                module.register_forward_hook(_on_output)
    setattr(_lane, side, watchers)
    try:
        yield
    finally:
        delattr(_lane, side)


def _on_input(module: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    if watcher := getattr(_lane, "input", {}).get(module):
        watcher(args[0] if args else kwargs["hidden_states"])


def _on_output(module: Any, _: Any, output: Any) -> Any:
    watcher = getattr(_lane, "output", {}).get(module)
    return watcher(output) if watcher else None
