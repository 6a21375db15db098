"""Loading a model's weights onto a device."""

import platform
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch
import transformers

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.models.devices import OUT_OF_MEMORY
from toolkit.models.identity import Model, is_downloaded

# A copy in oneDNN's own layout saves a twelfth of the time, but doubles the memory.
_MOST_WEIGHTS_TO_PACK = 200_000_000
_CLASSES = {
    "states": "AutoModel",
    "masked": "AutoModelForMaskedLM",
    "causal": "AutoModelForCausalLM",
    "entailment": "AutoModelForSequenceClassification",
}


def choose_dtype(model: Model, device: torch.device) -> torch.dtype:
    if model.precision == "auto" and not model.dtype:
        return torch.float16 if device.type == "cuda" else torch.float32
    return getattr(torch, model.dtype or model.precision)


def load(model: Model, head: str, device: torch.device) -> tuple[Any, Any]:
    """The tokenizer and the network. A model's own code is never run."""
    if not is_downloaded(model):
        console.say(f"Downloading {model.name} from huggingface.co.")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    where: dict[str, Any] = {"trust_remote_code": False}
    if not Path(model.name).is_dir():
        where["revision"] = model.revision
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(model.name, **where)
        network, report = getattr(transformers, _CLASSES[head]).from_pretrained(
            model.name, dtype=choose_dtype(model, device), output_loading_info=True, **where
        )
    except Exception as error:  # transformers, tokenizers and safetensors share no error class.
        raise ToolkitError(
            f"Cannot load {model.name}: {str(error).strip().splitlines()[0]}\n"
            "Check the network, or choose another model with --model."
        ) from None
    # transformers would fill these with random numbers.
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise ToolkitError(
            f"{model.name} cannot serve this method: it has no trained {missing[0]}. "
            "Choose another model with --model."
        )
    if not hasattr(tokenizer, "backend_tokenizer") or len(tokenizer) <= len(
        tokenizer.all_special_ids
    ):
        raise ToolkitError(
            f"{model.name} has no tokenizer that gives offsets: it needs tokenizer.json."
        )
    try:
        network.eval().requires_grad_(False).to(device)
    except torch.OutOfMemoryError:
        raise ToolkitError(OUT_OF_MEMORY) from None
    if device.type == "cpu" and _has_onednn() and network.dtype != torch.float16:
        packs = network.num_parameters() < _MOST_WEIGHTS_TO_PACK
        for module in network.modules():
            if type(module) is torch.nn.Linear:
                module.forward = partial(_onednn_linear, module, packs)  # type: ignore[method-assign]
    return tokenizer, network


@cache
def _has_onednn() -> bool:
    return torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")


def _onednn_linear(layer: Any, packs: bool, x: torch.Tensor) -> torch.Tensor:
    """The same arithmetic as torch's default, MKL, which is far slower on AMD processors."""
    if packs and not hasattr(layer, "packed_weight"):
        layer.packed_weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight, 1024)
    weight = layer.packed_weight if packs else layer.weight
    return torch.ops.mkldnn._linear_pointwise(x, weight, layer.bias, "none", [], "")
