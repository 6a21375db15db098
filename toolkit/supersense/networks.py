"""The small networks of the default classifier, and their weights as a table."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor, nn

from toolkit.supersense.evidence import N_CLUES
from toolkit.supersense.nouns import LABELS

_BUCKETS, _SPELLING_WIDTH, _SPELLING_FEATURES = 1 << 15, 32, 28
_HIDDEN, _N_NETWORKS = 384, 3


class Inputs(NamedTuple):
    name: Tensor
    context: Tensor  # zeros for a noun with no occurrence
    clues: Tensor
    spelling: Tensor

    def take(self, rows: Tensor) -> "Inputs":
        return Inputs(*(column[rows] for column in self))


class Standardised(nn.Module):
    """Centres and scales vectors. A missing one, all zeros, stays so."""

    mean: Tensor
    scale: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def measure(self, vectors: Tensor) -> None:
        if len(present := vectors[vectors.any(dim=1)][:20_000]) > 1:
            self.mean, deviations = present.mean(dim=0), present.std(dim=0)
            self.scale = deviations + 0.3 * deviations.mean() + 1e-6

    def forward(self, vectors: Tensor) -> Tensor:
        return (vectors - self.mean) / self.scale * vectors.any(dim=1, keepdim=True)


class NounNetwork(nn.Module):
    """From all that is known of a noun to the logits of its supersense."""

    def __init__(self, name_width: int, context_width: int) -> None:
        super().__init__()
        self.names, self.contexts = Standardised(name_width), Standardised(context_width)
        self.spelling = nn.EmbeddingBag(_BUCKETS, _SPELLING_WIDTH, mode="sum", padding_idx=0)
        nn.init.zeros_(self.spelling.weight)
        width = name_width + context_width + N_CLUES * len(LABELS) + _SPELLING_WIDTH + 1
        self.layers = _layers(width, _HIDDEN, len(LABELS), dropout=0.3)

    def forward(self, inputs: Inputs) -> Tensor:
        has_context = inputs.context.any(dim=1, keepdim=True)
        parts = [
            self._sometimes(self.names(inputs.name), 0.15),
            self.contexts(inputs.context),
            self._sometimes(3 * inputs.clues, 0.15),
            self._sometimes(self.spelling(inputs.spelling), 0.3),
        ]
        return self.layers(torch.cat([*parts, has_context], dim=1))

    def _sometimes(self, part: Tensor, rate: float) -> Tensor:
        """Hide a whole source now and then, so that the others learn to do without it."""
        return part * (torch.rand(len(part), 1) >= rate) if self.training else part


class Networks(nn.Module):
    """All that is learnt."""

    def __init__(self, name: int, context: int, gloss: int, n_hypernym_features: int) -> None:
        super().__init__()
        self.nouns = nn.ModuleList(NounNetwork(name, context) for _ in range(_N_NETWORKS))
        self.gloss_scale = Standardised(gloss)
        self.gloss = nn.Sequential(self.gloss_scale, _layers(gloss, 256, len(LABELS), dropout=0.1))
        # The say of each expert, for nouns without and with contexts, and a definition.
        self.say = nn.Parameter(torch.tensor([0.8, 0.1, 0.5]).repeat(2, 2, 1))
        self.ranker = _layers(n_hypernym_features, 24, 1, dropout=0)

    def judge(self, inputs: Inputs) -> Tensor:
        """Log probabilities, from the mean of networks that differ only by chance."""
        return torch.stack([network(inputs) for network in self.nouns]).mean(dim=0).log_softmax(1)

    def pool(self, experts: Tensor, has_context: Tensor, has_definition: Tensor) -> Tensor:
        """A weighted product of the experts' probabilities, as logits."""
        return (self.say[has_context, has_definition, :, None] * experts).sum(dim=1)

    def to_table(self) -> pa.Table:
        state = self.state_dict()
        return pa.table(
            {
                "name": list(state),
                "shape": [list(weights.shape) for weights in state.values()],
                "vector": [weights.flatten().numpy() for weights in state.values()],
            }
        )

    def read(self, table: pa.Table) -> None:
        rows = zip(table["name"], table["shape"], table["vector"], strict=True)
        self.load_state_dict(
            {
                name.as_py(): torch.tensor(vector.values.to_numpy()).view(shape.as_py())
                for name, shape, vector in rows
            }
        )
        self.eval()


def hashed(rows: Sequence[Sequence[str]]) -> Tensor:
    buckets = np.zeros((len(rows), _SPELLING_FEATURES), np.int64)
    for index, row in enumerate(rows):
        found = [1 + crc32(feature.encode()) % (_BUCKETS - 1) for feature in row]
        buckets[index, : len(found)] = found[:_SPELLING_FEATURES]
    return torch.from_numpy(buckets)


def _layers(width: int, hidden: int, n_outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(
        _Dropout(dropout),
        nn.Linear(width, hidden),
        nn.GELU(),
        _Dropout(dropout),
        nn.Linear(hidden, n_outputs),
    )


class _Dropout(nn.Module):
    """torch's own draws its mask so slowly on a CPU that it takes longer than the layers."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return x
        noise = torch.empty(-(-x.numel() // 8), dtype=torch.int64).random_(-(2**63), None)
        draws = noise.view(torch.uint8)[: x.numel()].view(x.shape)
        return x * (draws >= round(256 * self.rate)) / (1 - self.rate)
