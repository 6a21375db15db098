"""From a method's name and the options to just what will be computed: models, layers, members."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from toolkit import pipeline, resources
from toolkit.corpus.sampling import SampleSettings, active_corpus
from toolkit.errors import ToolkitError, unknown
from toolkit.files.digests import sha256
from toolkit.models.identity import Layers, Model, default_model, identify
from toolkit.store.store import Store
from toolkit.typicality.registry import METHODS, MULTILINGUAL_ENCODER, RECIPES
from toolkit.typicality.task import USUAL, Method

PAPER_CONTEXTS = 10_000


@dataclass(frozen=True)
class Options:
    model: str | Path | None = None
    layer: Layers = None
    contexts: int | None = None
    vectors: str | Path | None = None
    preset: str | None = None
    literal: bool = False
    place_unknown: bool = False
    precision: str | None = None

    def taken_by(self, methods: Sequence[Method]) -> "Options":
        """Without the options that none of these methods has."""
        is_taken = {
            "model": any(method.model for method in methods),
            "layer": any(method.layer for method in methods),
            "contexts": any(method.contexts for method in methods),
            "vectors": any(method.name == "word2vec" for method in methods),
        }
        cleared: dict[str, Any] = {option: None for option, taken in is_taken.items() if not taken}
        return replace(self, **cleared)


@dataclass(frozen=True)
class Plan:
    """One method at one layer. An ensemble or a recipe has members."""

    name: str
    model: Model | None = None
    layer: int | None = None
    layers: tuple[int, ...] = ()  # all that are wanted along with this one
    contexts: int | None = None
    vectors: Path | None = None
    is_literal: bool = False
    places_unknown: bool = False
    recipe: int | None = None
    members: tuple["Plan", ...] = ()

    @property
    def label(self) -> str | None:
        """What the column `model` shows."""
        if self.recipe:
            return f"recipe {self.recipe}"
        own = self.model.name if self.model else self.vectors.name if self.vectors else None
        labels = dict.fromkeys(member.label for member in self.members)
        return own or "+".join(filter(None, labels)) or None

    @property
    def reads_corpus(self) -> bool:
        return METHODS[self.name].needs.startswith("corpus") and not self.vectors

    @property
    def leaves(self) -> list["Plan"]:
        return [leaf for member in self.members for leaf in member.leaves] or [self]

    def settings(self, seed: int) -> dict[str, Any]:
        """All that the scores depend on, other than their inputs."""
        settings = {
            "method": self.name,
            "model": self.label,
            "model_run": self.model and self.model.run.run_id,
            "layer": self.layer,
            "contexts": self.contexts,
            "seed": seed if self.contexts else None,
            "sha256": self.vectors and sha256(self.vectors),
            "literal": self.is_literal or None,
            "place_unknown": self.places_unknown or None,
            "recipe": self.recipe,
            "members": [member.settings(seed) for member in self.members] or None,
        }
        return {name: value for name, value in settings.items() if value is not None}


def signals(recipe: int) -> list[dict[str, Any]]:
    return resources.data("recipes")["recipes"][str(recipe)]


def plans(store: Store, names: Sequence[str], language: str, options: Options) -> list[Plan]:
    """A plan for each method and layer. What can be refused is refused here, before any work."""
    split = [_parts(name) for name in names]
    _check_options([METHODS[part] for parts in split for part in parts if part in METHODS], options)
    return [plan for parts in split for plan in _plans(store, parts, language, options)]


def single_plan(store: Store, name: str, language: str, options: Options) -> Plan:
    """The same where one column of scores is wanted: of several layers, the nearest the paper's."""
    found = plans(store, [name], language, options)
    if len(found) > 1 and options.layer is not None:
        raise ToolkitError("Give one layer here. `tk score` takes several.")

    def distance(plan: Plan) -> int:
        return sum(
            abs(leaf.layer - leaf.model.like_bert(METHODS[leaf.name].layer or 0))
            for leaf in plan.leaves
            if leaf.model and leaf.layer is not None
        )

    plan = min(found, key=distance)
    return replace(plan, layers=(), members=tuple(replace(m, layers=()) for m in plan.members))


def proper_name(name: str) -> str:
    """As the column `method` has it."""
    return "+".join(_parts(name))


def _parts(name: str) -> list[str]:
    parts = [part.strip().lower() for part in name.split("+")]
    if not all(parts):
        raise ToolkitError("Write an ensemble with no spaces, as in mpro+wnic.")
    for part in parts:
        if part not in METHODS and part not in RECIPES:
            raise unknown("method", part, [*METHODS, *RECIPES])
    if len(set(parts)) < len(parts):
        raise ToolkitError(f'"{name}" names a method twice. Name each once.')
    return parts


def _check_options(methods: list[Method], options: Options) -> None:
    if options.preset not in (None, "paper"):
        raise unknown("preset", options.preset, ["paper"])
    if options.contexts is not None:
        SampleSettings(options.contexts)
    for option, value in vars(options.taken_by(methods)).items():
        if value is None and getattr(options, option) is not None:
            raise ToolkitError(
                f"None of these methods takes --{option}. Leave it out, or see `tk methods`."
            )


def _plans(store: Store, parts: list[str], language: str, options: Options) -> list[Plan]:
    members = [_member(store, part, language, options) for part in parts]
    layered = [member for member in members if member.layer is not None]
    asked = [_layers(store, member, options, len(parts) == 1) for member in layered]
    common = sorted(set.intersection(*map(set, asked))) if asked else []
    variants = [
        [replace(m, layer=layer, layers=tuple(common)) if m in layered else m for m in members]
        for layer in common
    ] or [members]
    return [group[0] if len(group) == 1 else _ensemble(group) for group in variants]


def _ensemble(members: list[Plan]) -> Plan:
    layers = {member.layer for member in members} - {None}
    name = "+".join(member.name for member in members)
    return Plan(name, layer=layers.pop() if len(layers) == 1 else None, members=tuple(members))


def _layers(store: Store, plan: Plan, options: Options, is_alone: bool) -> list[int]:
    assert plan.model is not None
    if options.layer is not None:
        return plan.model.layers(options.layer)
    if METHODS[plan.name].every_layer and is_alone:
        return list(range(1, plan.model.n_layers + 1))
    return pipeline.chosen_layers(store.log, plan.model)


def _member(store: Store, name: str, language: str, options: Options) -> Plan:
    if name in RECIPES:
        number = resources.data("recipes")["current"][name if language == "en" else "multilingual"]
        own = Options(precision=options.precision, place_unknown=options.place_unknown)
        members = (
            _member(store, signal["method"], language, replace(own, model=signal.get("model")))
            for signal in signals(number)
        )
        return Plan(name, recipe=number, members=tuple(members))
    method = METHODS[name]
    vectors = Path(options.vectors).expanduser() if options.vectors and name == "word2vec" else None
    if Plan(name, vectors=vectors).reads_corpus:
        active_corpus(store.log)
    model = _model(store, method, language, options)
    contexts = options.contexts or (PAPER_CONTEXTS if options.preset else method.contexts)
    return Plan(
        name,
        model,
        model.like_bert(method.layer) if model and method.layer else None,
        contexts=contexts if method.contexts else None,
        vectors=vectors,
        is_literal=method.has_statement and (options.literal or bool(options.preset)),
        places_unknown=options.place_unknown and method.needs == "wordnet",
    )


def _model(store: Store, method: Method, language: str, options: Options) -> Model | None:
    if not method.model:
        return None
    usual = pipeline.usual_model(store.log, language) if method.model == USUAL else method.model
    if method.name == "cosine" and language != "en":
        usual = MULTILINGUAL_ENCODER
    model = identify(store, options.model or usual, options.precision)
    if method.kinds and model.kind not in method.kinds and not options.model:
        model = identify(store, default_model(language), options.precision)
    if method.kinds and model.kind not in method.kinds:
        raise ToolkitError(
            f"{method.name} needs a {' or '.join(method.kinds)} language model, and {model.name} "
            "is not one. Choose another with --model."
        )
    return model
