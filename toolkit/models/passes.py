"""One forward pass: the hidden states of chosen tokens, computed no deeper than they are wanted.

Tokens are numbered through the batch's sequences laid end to end. Layer n is `hidden_states[n]`.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from toolkit.models.hooks import watching

_BERT_BLOCKS = {"bert", "roberta", "xlm-roberta", "camembert"}


def hidden_states(
    network: Any, ids: Tensor, lengths: list[int], tokens: Tensor, layers: Sequence[int]
) -> Tensor:
    """An array of layers × tokens × width."""
    # Packing calls attention once for each length, which would keep a GPU waiting for Python.
    forward = _packed if _is_bert(network.config) and ids.is_cpu else _padded
    states = forward(_body(network), ids, lengths, tokens, set(layers))
    return torch.stack([states[layer] for layer in layers])


@torch.inference_mode()
def is_understood(network: Any, n_layers: int) -> bool:
    """Whether `hidden_states` finds in a padded batch what the model reports of one sequence."""
    if _is_bert(network.config):
        return True
    ids = torch.arange(5, 12, device=network.device)
    try:
        ours = hidden_states(network, ids, [4, 3], ids[4:] - 5, range(n_layers + 1))
        own = torch.cat(_body(network)(ids[None, 4:], output_hidden_states=True).hidden_states)
        return not (torch.cosine_similarity(ours.float(), own.float(), -1) < 0.99).any()
    except Exception:  # Each unusual architecture fails in a way of its own.
        return False


def _is_bert(config: Any) -> bool:
    is_plain = getattr(config, "position_embedding_type", "absolute") == "absolute"
    return config.model_type in _BERT_BLOCKS and is_plain and not config.is_decoder


def logits(network: Any, states: Tensor) -> Tensor:
    """The vocabulary head alone: the model runs on one token, whose state is swapped for these."""

    def substitute(output: Any) -> Any:
        output["last_hidden_state"] = states[None]
        return output

    with watching({_body(network): substitute}, "output"):
        return network(torch.zeros((1, 1), dtype=torch.long, device=states.device)).logits[0]


def _body(network: Any) -> Any:
    body = network.base_model
    return body.get_encoder() if network.config.is_encoder_decoder else body


class _DeepEnough(Exception):
    pass


def _padded(
    network: Any, ids: Tensor, lengths: list[int], tokens: Tensor, layers: set[int]
) -> dict[int, Tensor]:
    """Any architecture, through its own `forward`."""
    pad = getattr(network.config, "pad_token_id", None) or 0
    mask = torch.arange(max(lengths), device=ids.device) < ids.new_tensor(lengths)[:, None]
    padded = ids.new_full(mask.shape, pad).masked_scatter_(mask, ids)
    rows, columns = mask.nonzero()[tokens].T
    inputs = {"input_ids": padded, "attention_mask": mask.long()}
    n_layers = network.config.num_hidden_layers
    lists = (m for m in network.modules() if isinstance(m, torch.nn.ModuleList))
    blocks = next((blocks for blocks in lists if len(blocks) == n_layers), None)
    if blocks is None:  # ALBERT runs one block many times.
        everything = network(**inputs, output_hidden_states=True).hidden_states
        return {layer: everything[layer][rows, columns] for layer in layers}
    states = {}

    def keep(layer: int, state: Tensor) -> None:
        states[layer] = state[rows, columns]
        if layer == max(layers):
            raise _DeepEnough

    watchers = {blocks[layer]: partial(keep, layer) for layer in layers - {n_layers}}
    with watching(watchers, "input"), suppress(_DeepEnough):
        states[n_layers] = network(**inputs).last_hidden_state[rows, columns]
    return states


def _packed(
    network: Any, ids: Tensor, lengths: list[int], tokens: Tensor, layers: set[int]
) -> dict[int, Tensor]:
    """BERT's blocks with no padding. The last works out only the tokens that are wanted."""
    shapes = [(len(list(same)), length) for length, same in groupby(lengths)]
    sizes = [n * length for n, length in shapes]
    groups = zip(ids.split(sizes), shapes, strict=True)
    x = torch.cat([network.embeddings(group.view(shape)).flatten(0, 1) for group, shape in groups])
    states = {0: x[tokens]}
    for layer, block in enumerate(network.encoder.layer[: max(layers)], 1):
        attended = _attend(block.attention.self, x, shapes, sizes)
        is_last = layer == max(layers)
        if is_last:
            attended, x = attended[tokens], x[tokens]
        x = block.attention.output(attended, x)
        x = block.output(block.intermediate(x), x)
        if layer in layers:
            states[layer] = x if is_last else x[tokens]
    return states


def _attend(attention: Any, x: Tensor, shapes: list[tuple[int, int]], sizes: list[int]) -> Tensor:
    """Sequences of one length attend together, so no mask is needed."""
    projections = (
        part(x).split(sizes) for part in (attention.query, attention.key, attention.value)
    )
    attended = []
    for shape, *group in zip(shapes, *projections, strict=True):
        heads = (t.view(*shape, attention.num_attention_heads, -1).transpose(1, 2) for t in group)
        attended.append(
            scaled_dot_product_attention(*heads).transpose(1, 2).reshape(-1, x.shape[1])
        )
    return torch.cat(attended) if len(attended) > 1 else attended[0]
