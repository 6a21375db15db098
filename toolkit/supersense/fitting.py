"""Gradient descent that gives the same weights every time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from toolkit import console

_LEAST_STEPS = 150  # A small wordnet gets more epochs.


def fit(
    name: str,
    module: nn.Module | nn.Parameter,
    loss: Callable[[Tensor], Tensor],
    n_rows: int,
    epochs: int,
    rate: float = 2e-3,
    decay: float = 0.1,
    batch: int = 256,
) -> None:
    """Minimise `loss`, a function of a batch of row numbers, with AdamW and one cycle of rates."""
    if not n_rows:
        return
    per_epoch = -(-n_rows // batch)
    epochs = max(epochs, _LEAST_STEPS // per_epoch)
    parameters = list(module.train().parameters()) if isinstance(module, nn.Module) else [module]
    optimiser = torch.optim.AdamW(parameters, rate, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, epochs * per_epoch, pct_start=0.1
    )
    with console.progress(f"Fitting {name}", epochs) as advance:
        for _ in range(epochs):
            for rows in torch.randperm(n_rows).split(batch):
                optimiser.zero_grad()
                loss(rows).backward()
                optimiser.step()
                schedule.step()
            advance(1)
    if isinstance(module, nn.Module):
        module.eval()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """On one thread, so that the weights do not depend on the number of cores."""
    n_threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(n_threads)
