"""Which model a name stands for in a workspace. Nothing here imports torch."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.digests import sha256
from toolkit.store.runs import Log, Run, digest

if TYPE_CHECKING:  # `tk --help` reads the defaults here, and should not load DuckDB.
    from toolkit.store.store import Store

DEFAULT_MODEL = "bert-base-uncased"
PRECISIONS = ("auto", "float32", "bfloat16", "float16")

Target = tuple[str, int, int]  # a text, and a range of its characters
Layers = int | str | list[int] | tuple[int, ...] | range | None


@dataclass(frozen=True)
class Model:
    name: str  # a hub id, or a folder's absolute path
    revision: str  # a commit, or a digest of the folder's files
    precision: str
    n_layers: int
    width: int
    kind: str  # "masked", "causal" or "encoder"
    dtype: str | None = None  # asked for by name, and what "auto" has meant here so far

    @property
    def role(self) -> str:
        return f"model:{self.name}"

    @property
    def run(self) -> Run:
        settings = {"name": self.name, "revision": self.revision, "precision": self.precision}
        run = Run.plan("model", settings, role=self.role)
        run.details = {"n_layers": self.n_layers, "width": self.width, "kind": self.kind}
        return run

    @property
    def inputs(self) -> dict[str, str]:
        return {self.role: self.run.run_id}

    def record(self, store: "Store") -> None:
        """Make this the model that its name stands for."""
        if (old := store.log.provider(self.role)) and old.run_id != self.run.run_id:
            console.say(
                f"{self.name} changes its revision or precision, which sets its earlier results "
                f"aside. To go back: `tk use run {old.run_id}`."
            )
        if not store.reuse(self.run):
            store.save(self.run, {})

    def layers(self, asked: Layers) -> list[int]:
        """The layers meant by 10, "1,10", "8-10", "all" or a list."""
        text = (
            asked
            if isinstance(asked, str | int)
            else ",".join(map(str, [] if asked is None else asked))
        )
        text = str(text).lower().replace(" ", "").replace("all", f"0-{self.n_layers}")
        spans = [span.split("-") for span in text.split(",")]
        if all(n.isdecimal() and int(n) <= self.n_layers for span in spans for n in span):
            layers = {n for span in spans for n in range(int(span[0]), int(span[-1]) + 1)}
            if layers:
                return sorted(layers)
        raise ToolkitError(
            f'{self.name} has no layer "{asked}". Its layers are 0 (the embeddings) to '
            f"{self.n_layers}: give one, a list such as 1,{self.n_layers}, or all."
        )

    def like_bert(self, layer: int) -> int:
        """The layer that lies as deep in this model as the given one does in BERT-base."""
        return max(1, round(layer * self.n_layers / 12))


def default_model(language: str) -> str:
    return DEFAULT_MODEL if language == "en" else "bert-base-multilingual-cased"


def identify(store: "Store", asked: str | Path, precision: str | None = None) -> Model:
    """A hub model keeps the revision that the workspace has, unless asked for as NAME@REVISION."""
    if precision not in (None, *PRECISIONS):
        raise ToolkitError(
            f'There is no precision "{precision}". Choose from {", ".join(PRECISIONS)}.'
        )
    folder = Path(asked).expanduser()
    is_local = folder.is_dir()
    if not is_local and str(asked).startswith((".", "/", "~")):
        raise ToolkitError(
            f"Cannot get the model {asked}: there is no such folder. Check the path."
        )
    name, _, revision = (str(folder.resolve()), "", "") if is_local else str(asked).partition("@")
    known = store.log.provider(f"model:{name}")
    precision, dtype = _precision(store.log, known, precision)
    if known and not is_local and revision in ("", known.settings["revision"]):
        return Model(name, known.settings["revision"], precision, **known.details, dtype=dtype)
    if is_local:
        files = sorted(path for path in folder.glob("[!.]*") if path.is_file())
        config, revision = folder / "config.json", digest([sha256(path) for path in files])
    else:
        config = _hub_config(name, revision or None)
        revision = config.parent.name
    return Model(name, revision, precision, **_shape(config, name), dtype=dtype)


def is_downloaded(model: Model) -> bool:
    from huggingface_hub import try_to_load_from_cache

    weights = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin")
    cached = (try_to_load_from_cache(model.name, file, revision=model.revision) for file in weights)
    return Path(model.name).is_dir() or any(isinstance(path, str) for path in cached)


def _precision(log: Log, known: Run | None, asked: str | None) -> tuple[str, str | None]:
    """Naming the precision that the results already have must not outdate them."""
    if known and asked and known.settings["precision"] == "auto":
        runs = (run for run in log.runs if known.run_id in run.inputs.values())
        if {run.details.get("precision") for run in runs} - {None} == {asked}:
            return "auto", asked
    return asked or (known.settings["precision"] if known else "auto"), None


def _hub_config(name: str, revision: str | None) -> Path:
    from huggingface_hub import (
        get_hf_file_metadata,
        hf_hub_download,
        hf_hub_url,
        try_to_load_from_cache,
    )

    try:
        cached = try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        # With no network this fails at once, where the download would try for half a minute.
        get_hf_file_metadata(hf_hub_url(name, "config.json", revision=revision))
        return Path(hf_hub_download(name, "config.json", revision=revision))
    except Exception as error:  # The hub's client has many kinds, for one remedy.
        raise ToolkitError(
            f'Cannot get the model "{name}" ({type(error).__name__}). Check its spelling on '
            "huggingface.co and the network, or give the folder of a saved model."
        ) from None


def _shape(path: Path, name: str) -> dict[str, Any]:
    try:
        config = json.loads(path.read_bytes())
    except (OSError, ValueError):
        raise ToolkitError(
            f"{name} has no readable config.json. Give a folder written by `save_pretrained`."
        ) from None

    def first(*keys: str) -> int:
        if value := next((config[key] for key in keys if key in config), None):
            return int(value)
        raise ToolkitError(f"{name} is no text model: its config.json lacks {keys[0]}.")

    heads = " ".join(config.get("architectures") or ())
    is_masked = "MaskedLM" in heads or "PreTraining" in heads
    is_masked |= config.get("model_type") in ("xlm", "flaubert") and not config.get("causal")
    is_causal = "CausalLM" in heads or "LMHead" in heads
    return {
        "n_layers": first("num_hidden_layers", "n_layer", "n_layers", "num_layers"),
        "width": first("hidden_size", "n_embd", "dim", "d_model", "emb_dim"),
        "kind": "masked" if is_masked else "causal" if is_causal else "encoder",
    }
