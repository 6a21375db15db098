"""The k-means of `kmeans`, from the same lots, for all starts of many words at once.

Tensors are words × starts × points. A word with fewer points is padded with points of no weight.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from toolkit.models.devices import within_memory
from toolkit.models.kmeans import MAX_ROUNDS, N_STARTS, Labels, Points

_CELLS_A_BATCH = 50_000_000


def clusterings(words: Sequence[Points], max_k: int, device: torch.device) -> list[list[Labels]]:
    """For each word, labels for k = 1 to max_k, or to its number of distinct vectors."""
    order = sorted(range(len(words)), key=lambda index: -len(words[index]))
    batches = _batches([words[index] for index in order], max_k)
    work = partial(_cluster, max_k=max_k, device=device)
    results = chain.from_iterable(part for batch in batches for part in within_memory(work, batch))
    found = dict(zip(order, results, strict=True))
    return [found[index] for index in range(len(words))]


def _batches(words: list[Points], max_k: int) -> Iterator[list[Points]]:
    start = 0
    while start < len(words):
        n = len(words[start])
        size = max(1, _CELLS_A_BATCH // (n * (n + N_STARTS * max_k)))
        yield words[start : start + size]
        start += size


def _cluster(words: list[Points], max_k: int, device: torch.device) -> list[list[Labels]]:
    """The words come in order of size, the largest first."""
    vectors = pad_sequence([torch.from_numpy(word.centred) for word in words], True).to(device)
    weights = pad_sequence([torch.from_numpy(word.weights) for word in words], True).to(device)
    gram, found = vectors @ vectors.mT, [[word.labels()] for word in words]
    for k in range(2, min(max_k, len(words[0])) + 1):
        enough = [word for word in words if len(word) >= k]
        lots = torch.from_numpy(np.array([word.lots(k) for word in enough])).to(device)
        best = _best_start(gram[: len(enough)], weights[: len(enough), None], lots)
        for word, labellings, labels in zip(enough, found, best.cpu().numpy(), strict=False):
            labellings.append(word.labels(labels))
    return found


def _best_start(gram: Tensor, weights: Tensor, lots: Tensor) -> Tensor:
    labels, explained = _lloyd(gram, weights.float(), _seed(gram, weights, lots), lots.shape[2])
    return labels.take_along_dim(explained.argmax(1)[:, None, None], 1)[:, 0]


def _seed(gram: Tensor, weights: Tensor, lots: Tensor) -> Tensor:
    """Draw each centre by squared distance, keeping the best of a few draws."""
    norms = gram.diagonal(dim1=1, dim2=2).double()
    word = torch.arange(len(gram), device=gram.device)[:, None, None]
    is_free = (weights > 0).repeat(1, N_STARTS, 1)
    last = (weights > 0).sum(-1, keepdim=True) - 1
    labels = torch.zeros_like(is_free, dtype=torch.long)
    nearest = torch.full_like(is_free, 1e30, dtype=torch.float64)
    for cluster in range(lots.shape[2]):
        chances = (is_free * weights * nearest.clamp(min=1e-30)).cumsum(-1)
        targets = lots[:, :, cluster, : None if cluster else 1] * chances[..., -1:]
        drawn = torch.searchsorted(chances, targets, right=True).minimum(last)
        distances = norms[:, None, None] + norms[word, drawn, None] - 2 * gram[word, drawn]
        costs = (weights[:, None] * distances.minimum(nearest[:, :, None])).sum(-1)
        best = costs.argmin(-1, keepdim=True)
        distance = distances.take_along_dim(best[..., None], 2)[:, :, 0]
        is_centre = torch.zeros_like(is_free).scatter_(-1, drawn.gather(-1, best), True)
        joins = is_free & ((distance < nearest) | is_centre)
        nearest, labels = distance.where(joins, nearest), labels.masked_fill(joins, cluster)
        is_free &= ~is_centre
    return labels


def _lloyd(gram: Tensor, weights: Tensor, labels: Tensor, k: int) -> tuple[Tensor, Tensor]:
    """The improved labels, and the total sum of squares less the inertia."""
    clusters = torch.arange(k, device=gram.device)[:, None]
    for _ in range(MAX_ROUNDS):
        members = (labels[:, :, None] == clusters) * weights[:, None]
        sizes = members.sum(-1, keepdim=True)
        sums = (members.flatten(1, 2) @ gram).view_as(members)  # each point times each cluster
        squares = (members * sums).sum(-1, keepdim=True)
        wanted = (squares / sizes**2 - 2 * sums / sizes).argmin(2).where(weights > 0, labels)
        while (is_empty := _sizes(wanted, weights, k) == 0).any():  # No cluster is left empty.
            wanted = labels.where(is_empty.gather(-1, labels), wanted)
        if wanted.equal(labels):
            break
        labels = wanted
    return labels, (squares / sizes).sum((2, 3))


def _sizes(labels: Tensor, weights: Tensor, k: int) -> Tensor:
    sizes = weights.new_zeros(*labels.shape[:2], k)
    return sizes.scatter_add_(-1, labels, weights.expand_as(labels))
