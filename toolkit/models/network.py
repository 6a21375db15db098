"""A loaded language model: from sequences of pieces to vectors and log probabilities."""

import time
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.models.devices import choose_devices
from toolkit.models.identity import Model, Target
from toolkit.models.lanes import Lanes
from toolkit.models.loading import load
from toolkit.models.passes import hidden_states, is_understood, logits
from toolkit.models.spans import Pieces, Span, Tokenised

Vectors = NDArray[np.float32]

_ROWS_OF_LOGITS = 512


class Network:
    def __init__(self, model: Model, head: str, device: str | None) -> None:
        self.model, devices = model, choose_devices(device)
        self.tokenizer, self.module = load(model, head, devices[0])
        self.lanes = Lanes(self.module, devices)
        if head in ("states", "masked") and not is_understood(self.module, model.n_layers):
            raise ToolkitError(
                f"tk cannot take vectors from {model.name}, whose architecture is "
                f"{self.module.config.model_type}. Choose another model with --model."
            )
        self._backend = self.tokenizer.backend_tokenizer
        self._backend.no_truncation()
        self._backend.no_padding()
        positions = getattr(self.module.config, "max_position_embeddings", 512)
        # RoBERTa's positions start after its padding id.
        padding = getattr(getattr(self.module.base_model, "embeddings", None), "padding_idx", None)
        unused = 0 if padding is None else padding + 1
        self.max_length = min(self.tokenizer.model_max_length, positions - unused)

    @property
    def details(self) -> dict[str, str]:
        return {
            "device": self.module.device.type,
            "precision": str(self.module.dtype).split(".")[1],
        }

    def encode(self, texts: Sequence[str | tuple[str, str]]) -> list[Any]:
        return self._backend.encode_batch(list(texts))

    def locate(self, targets: Sequence[Target], spare: int = 0) -> list[Span]:
        """The pieces that overlap characters `start` to `end` of each text.

        A text that is too long, with `spare` pieces more, is cut to a window around its target.
        """
        texts = list(dict.fromkeys(text for text, _, _ in targets))
        encoded = dict(zip(texts, map(Tokenised, self.encode(texts)), strict=True))
        spans = [
            encoded[text].span(start, end, self.max_length - spare) for text, start, end in targets
        ]
        for span, (text, start, end) in zip(spans, targets, strict=True):
            if span.start >= span.end:
                raise ToolkitError(
                    f'The tokenizer of {self.model.name} drops "{text[start:end]}". '
                    "Leave that word out, or choose another model."
                )
        return spans

    def vectors(
        self, spans: Sequence[Span], layers: Sequence[int], advance: console.Advance | None = None
    ) -> Vectors:
        """The mean state of each span, as an array of layers × spans × width."""
        sharing: dict[Pieces, list[int]] = {}
        for index, span in enumerate(spans):
            sharing.setdefault(span.pieces, []).append(index)
        result = np.empty((len(layers), len(spans), self.model.width), np.float32)

        def work(module: Any, batch: list[Pieces]) -> int:
            groups = [[spans[index] for index in sharing[pieces]] for pieces in batch]
            places = [index for pieces in batch for index in sharing[pieces]]
            result[:, places] = self._means(module, groups, layers)
            return len(places)

        self.lanes.run(work, list(sharing), advance)
        return result

    def log_probabilities(self, places: Sequence[Span], pieces: Sequence[int]) -> Vectors:
        """Of each of the pieces, at each one-piece span. The head sees only those places."""
        states = self.vectors(places, [self.model.n_layers])[0]
        blocks = np.split(states, range(_ROWS_OF_LOGITS, len(states), _ROWS_OF_LOGITS))
        return np.concatenate(self.lanes.map(partial(_head, pieces=list(pieces)), blocks))

    def confirm(self, work: str, n_tokens: int, depth: int) -> None:
        """At a terminal, time a small batch, and ask before work of over ten minutes."""
        n_trial = self.lanes.budget * len(self.lanes)
        if not console.at_terminal() or n_tokens < 40 * n_trial:
            return
        trial = [Span((i % 100 + 5,) * 31 + (i // 100 + 5,), 0, 1) for i in range(n_trial // 32)]
        self.vectors(trial, [depth])
        started = time.monotonic()
        self.vectors(trial, [depth])
        seconds = (time.monotonic() - started) * n_tokens / n_trial
        if seconds > console.LONG_SECONDS:
            console.go_ahead(f"{work} will take about {console.duration(seconds)}.")

    def _means(self, module: Any, groups: list[list[Span]], layers: Sequence[int]) -> Vectors:
        lengths = [len(group[0].pieces) for group in groups]
        ranges = [
            range(first + span.start, first + span.end)
            for first, group in zip(accumulate(lengths, initial=0), groups, strict=False)
            for span in group
        ]
        pieces = chain.from_iterable(group[0].pieces for group in groups)
        ids = torch.from_numpy(np.fromiter(pieces, np.int64)).to(module.device)
        tokens = ids.new_tensor([token for tokens in ranges for token in tokens])
        states = finite(hidden_states(module, ids, lengths, tokens, layers))
        sizes = ids.new_tensor([len(tokens) for tokens in ranges])
        sums = states.new_zeros(len(layers), len(sizes), states.shape[-1])
        sums.index_add_(1, torch.repeat_interleave(sizes), states)
        return (sums / sizes[:, None]).cpu().numpy()


def finite(values: torch.Tensor) -> torch.Tensor:
    """In float32. An overflow must stop the work, not pass for a word that has no score."""
    if not values.float().sum().isfinite():
        raise ToolkitError(f"The model overflows in {values.dtype}. Use --precision float32.")
    return values.float()


def _head(module: Any, states: Vectors, pieces: list[int]) -> Vectors:
    scores = finite(logits(module, torch.from_numpy(states).to(module.device, module.dtype)))
    return (scores[:, pieces] - scores.logsumexp(-1, keepdim=True)).cpu().numpy()


@lru_cache(maxsize=3)
def network(model: Model, head: str = "states", device: str | None = None) -> Network:
    """The last few models stay loaded, for the next part or the next call."""
    return Network(model, head, device)
