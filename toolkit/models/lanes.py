"""Running batches side by side: one to a core, or two to a GPU so that it never waits for Python.

Cores that share a batch wait for each other after every step, and all but stop when another
program takes one of them. Cores with a batch each never wait.
"""

import copy
import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, chain, cycle
from typing import Any, TypeVar

import torch

from toolkit import console
from toolkit.models.devices import Batch, within_memory
from toolkit.models.spans import Pieces

Result = TypeVar("Result")

# A larger batch on a GPU would hold sentences of less like length, and so more padding.
_CPU_TOKENS, _MPS_TOKENS, _MAX_GPU_TOKENS = 1024, 4096, 16_384
_LEAST_TOKENS, _FULLNESS = 128, 0.9
_GPU_BYTES_A_TOKEN = 400_000

_lane = threading.local()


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
        work: Callable[[Any, Batch], Result],
        batches: Sequence[Batch],
        done: Callable[[Result], None] | None = None,
    ) -> list[Result]:
        """`work` is given its lane's copy of the model and a batch, or a part that fits of one."""

        @torch.inference_mode()
        def on_lane(batch: Batch) -> list[Result]:
            return within_memory(partial(work, _lane.module), batch)

        n_threads, results = torch.get_num_threads(), []
        try:
            for result in chain.from_iterable(self._threads.map(on_lane, batches)):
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

        def learning(module: Any, batch: list[Pieces]) -> int:
            try:
                return work(module, batch)
            except torch.OutOfMemoryError:
                self.budget = min(self.budget, max(1, len(batch) // 2) * len(batch[0]))
                raise

        self.map(learning, list(self._batches(sequences)), advance)

    def _batches(self, sequences: list[Pieces]) -> Iterator[list[Pieces]]:
        """As many for each lane and all of like size, so that no lane is left to finish alone."""
        ordered = sorted(sequences, key=len, reverse=True)
        ends = list(accumulate(map(len, ordered), initial=0))
        n_rounds = 1 + int(ends[-1] / (_FULLNESS * self.budget * len(self)))
        share, start = max(_LEAST_TOKENS, ends[-1] / (n_rounds * len(self))), 0
        while start < len(ordered):
            fitting = start + max(1, self.budget // len(ordered[start]))
            end = min(fitting, bisect_left(ends, ends[start] + share))
            yield ordered[start:end]
            start = end


def _enter(module: Any) -> None:
    _lane.module = module
    torch.get_num_threads()  # This sets the thread up, which would otherwise undo the next line.
    torch.set_num_threads(1)
