"""Vectors of names, glosses and nouns in context."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from toolkit.models.identity import Model
from toolkit.models.vectors import Matrix, to_column, to_matrix
from toolkit.store.store import Store
from toolkit.supersense.cache import by_text
from toolkit.supersense.contexts import Context

if TYPE_CHECKING:
    from toolkit.models.network import Network

_WINDOW_WORDS, _LAYER, _LONGEST_GLOSS = 8, 10, 200
_TEXTS_A_PART = 2048
# Fewer than this take less time to compute than to find, and need no right to write.
_WORTH_STORING = 200


@dataclass(frozen=True)
class Encoder:
    store: Store
    model: Model
    device: str | None

    def texts(self, texts: Sequence[str]) -> Matrix:
        """Unit vectors of whole texts."""

        def work(batch: Sequence[str]) -> Matrix:
            from toolkit.models.probes import sentence_vectors

            return sentence_vectors(self._network, batch)

        # A tokenizer may drop every character of a text, but never a question mark.
        legible = [text[:_LONGEST_GLOSS] if any(map(str.isalnum, text)) else "?" for text in texts]
        return self._vectors("mean", legible, work)

    def nouns(self, contexts: Sequence[Sequence[Context]]) -> Matrix:
        """The mean vector of each noun over its contexts. Zeros for a noun that has none."""
        layer = self.model.like_bert(_LAYER)

        def work(batch: Sequence[str]) -> Matrix:
            spans = self._network.locate(list(map(json.loads, batch)))
            return self._network.vectors(spans, [layer])[0]

        windows = [json.dumps(c.window(_WINDOW_WORDS)[:3]) for found in contexts for c in found]
        vectors = self._vectors(f"layer {layer}", windows, work)
        sizes = np.array(list(map(len, contexts)))
        means = np.zeros((len(contexts), self.model.width), np.float32)
        for index, (end, size) in enumerate(zip(np.cumsum(sizes), sizes, strict=True)):
            means[index] = vectors[end - size : end].sum(axis=0) / max(1, size)
        return means

    def _vectors(
        self, pooling: str, texts: Sequence[str], work: Callable[[Sequence[str]], Matrix]
    ) -> Matrix:
        if not texts:
            return np.zeros((0, self.model.width), np.float32)
        if len(texts) < _WORTH_STORING:
            return work(texts)

        def rows(batch: list[str]) -> pa.Table:
            return pa.table({"vector": to_column(work(batch))})

        maker = f"{self.model.name}@{self.model.revision[:8]} ({pooling})"
        stored = by_text(self.store, "text_vectors", maker, texts, rows, "Embedding", _TEXTS_A_PART)
        return to_matrix(stored["vector"])

    @cached_property
    def _network(self) -> "Network":
        """bfloat16 halves the time on a processor that is made for it, and is slow on any other."""
        import torch

        from toolkit.models.devices import choose_devices
        from toolkit.models.network import network

        is_cpu = choose_devices(self.device)[0].type == "cpu"
        has_units = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
        is_faster = self.model.precision == "auto" and is_cpu and has_units
        model = replace(self.model, precision="bfloat16") if is_faster else self.model
        return network(model, "states", self.device)
