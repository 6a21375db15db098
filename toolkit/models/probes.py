"""Questions that a language model can be asked. Probabilities are natural logarithms."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, groupby
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from toolkit.errors import ToolkitError
from toolkit.models.identity import Target
from toolkit.models.network import Network, Vectors, finite
from toolkit.models.spans import Pieces, Span
from toolkit.models.vectors import unit

_ENDINGS_A_BATCH = 64


def fillers(network: Network, contexts: Sequence[Target], words: Sequence[str]) -> Vectors:
    """log P(word in the target's place), as contexts × words, with one mask for each piece.

    Words of as many pieces share their passes. A word with an unknown piece gets NaN.
    """
    spelt = network.locate([(f"the {word}", 3, 4 + len(word)) for word in words])  # with its space
    pieces = [span.pieces[span.start : span.end] for span in spelt]
    vocabulary = sorted({piece for word in pieces for piece in word})
    spans = network.locate(contexts, spare=max(map(len, pieces)))
    result = np.full((len(contexts), len(words)), np.nan, np.float32)
    for length in sorted(set(map(len, pieces))):
        places = [place for span in spans for place in _masked(network, span, length)]
        table = network.log_probabilities(places, vocabulary).reshape(len(spans), length, -1)
        for index, word in enumerate(pieces):
            if len(word) == length and network.tokenizer.unk_token_id not in word:
                result[:, index] = table[:, range(length), np.searchsorted(vocabulary, word)].sum(1)
    return result


def masked_together(network: Network, targets: Sequence[Target]) -> list[list[float]]:
    """log P of each of a target's pieces, with all of them masked at once."""
    spans = network.locate(targets)
    return _recover(network, spans, [_masked(network, s, s.end - s.start) for s in spans])


def masked_in_turn(network: Network, targets: Sequence[Target]) -> list[list[float]]:
    """The same with one piece masked at a time: the terms of the pseudo-log-likelihood."""
    spans = network.locate(targets)
    places = [
        [_masked(network, Span(s.pieces, i, i + 1), 1)[0] for i in range(s.start, s.end)]
        for s in spans
    ]
    return _recover(network, spans, places)


def continuations(network: Network, targets: Sequence[Target]) -> list[list[float]]:
    """log P of each of a target's pieces given those before it. A shared beginning is read once."""
    spans = network.locate(targets)
    wanted = [(span.pieces[: span.start], span.pieces[span.start : span.end]) for span in spans]
    ordered = sorted(set(wanted), key=lambda pair: (pair[0], len(pair[1]), pair[1]))
    sharing = (list(pairs) for _, pairs in groupby(ordered, lambda pair: pair[0]))
    batches = [
        pairs[start : start + _ENDINGS_A_BATCH]
        for pairs in sharing
        for start in range(0, len(pairs), _ENDINGS_A_BATCH)
    ]
    terms = chain.from_iterable(network.lanes.map(_continue, batches))
    known = dict(zip(ordered, terms, strict=True))
    return [known[pair][: len(pair[1])] for pair in wanted]


def summaries(network: Network, targets: Sequence[Target]) -> Vectors:
    """Unit vectors of the [CLS] token, or a causal model's last one: layers × texts × width."""
    is_causal = network.model.kind == "causal"
    places = ((s.pieces, len(s.pieces) - 1 if is_causal else 0) for s in network.locate(targets))
    spans = [Span(pieces, place, place + 1) for pieces, place in places]
    return unit(network.vectors(spans, range(network.model.n_layers + 1)))


def sentence_vectors(network: Network, texts: Sequence[str], advance: Any = None) -> Vectors:
    """Unit vectors of the mean of the last layer, as sentence encoders are trained to give."""
    located = network.locate([(text, 0, len(text)) for text in texts])
    spans = [Span(span.pieces, 0, len(span.pieces)) for span in located]
    return unit(network.vectors(spans, [network.model.n_layers], advance)[0])


def entailment(network: Network, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """The log odds of entailment against contradiction, for premises and hypotheses."""
    labels = {str(name).lower(): i for i, name in network.module.config.id2label.items()}
    if not {"entailment", "contradiction"} <= labels.keys():
        raise ToolkitError(
            f"{network.model.name} was not trained for inference: it has no labels for entailment "
            "and contradiction. Choose a model such as facebook/bart-large-mnli."
        )
    encodings = network.encode(pairs)
    segments = {tuple(encoding.ids): encoding.type_ids for encoding in encodings}
    odds: dict[Pieces, float] = {}

    def work(module: Any, batch: list[Pieces]) -> int:
        padded = partial(_padded, device=module.device)
        inputs = {"input_ids": padded(batch, network.tokenizer.pad_token_id)}
        inputs["attention_mask"] = padded([[1] * len(pieces) for pieces in batch], 0)
        if "token_type_ids" in network.tokenizer.model_input_names:
            inputs["token_type_ids"] = padded([segments[pieces] for pieces in batch], 0)
        logits = finite(module(**inputs).logits)
        difference = logits[:, labels["entailment"]] - logits[:, labels["contradiction"]]
        odds.update(zip(batch, difference.tolist(), strict=True))
        return len(batch)

    network.lanes.run(work, [pieces for pieces in segments if len(pieces) <= network.max_length])
    return [odds.get(tuple(encoding.ids), np.nan) for encoding in encodings]


def _masked(network: Network, span: Span, n_masks: int) -> list[Span]:
    masks = (network.tokenizer.mask_token_id,) * n_masks
    pieces = span.pieces[: span.start] + masks + span.pieces[span.end :]
    return [Span(pieces, place, place + 1) for place in range(span.start, span.start + n_masks)]


def _recover(network: Network, spans: list[Span], places: list[list[Span]]) -> list[list[float]]:
    """log P of each span's own pieces at its masks. A span with an unknown piece gets none."""
    hidden = [span.pieces[span.start : span.end] for span in spans]
    rows = {place: row for row, place in enumerate({p: None for group in places for p in group})}
    columns = {piece: i for i, piece in enumerate({p: None for pieces in hidden for p in pieces})}
    table = network.log_probabilities(list(rows), list(columns))
    return [
        []
        if network.tokenizer.unk_token_id in pieces
        else [
            table[rows[place], columns[piece]] for place, piece in zip(group, pieces, strict=True)
        ]
        for group, pieces in zip(places, hidden, strict=True)
    ]


def _continue(module: Any, pairs: list[tuple[Pieces, Pieces]]) -> list[list[float]]:
    prefix, endings = pairs[0][0], [ending for _, ending in pairs]
    read = module(_padded([prefix], 0, module.device), use_cache=True, logits_to_keep=1)
    wanted = _padded(endings, 0, module.device)
    scores = read.logits[:, -1:].expand(len(endings), 1, -1)
    if wanted.shape[1] > 1:
        name = "cache" if "cache" in read else "past_key_values"  # transformers 5 has had both.
        if name not in read:
            raise ToolkitError(f"{module.name_or_path} keeps no cache. Choose another --model.")
        read[name].reorder_cache(wanted.new_zeros(len(endings)))  # a copy for each ending
        later = module(wanted[:, :-1], **{name: read[name]}).logits
        scores = torch.cat([scores, later], dim=1)
    return finite(scores).log_softmax(-1).gather(2, wanted[..., None])[..., 0].tolist()


def _padded(rows: Sequence[Sequence[int]], value: int, device: Any) -> torch.Tensor:
    tensors = [torch.tensor(row) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=value).to(device)
