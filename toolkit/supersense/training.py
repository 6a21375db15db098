"""Training the default classifier, and loading it again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, cast

import pyarrow as pa
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.models.identity import Model, identify
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense.calibration import calibrate
from toolkit.supersense.classifier import Classifier, Encoders
from toolkit.supersense.encoders import Encoder
from toolkit.supersense.evidence import Query
from toolkit.supersense.fitting import fit, seeded
from toolkit.supersense.networks import Inputs, Networks, NounNetwork
from toolkit.supersense.nouns import Nouns, is_lower_case_word, shuffled
from toolkit.supersense.queries import gather, locate
from toolkit.supersense.settings import EMBEDDINGS, RECIPE, EmbeddingSettings

_N_CALIBRATING = 1000, 500  # nouns with occurrences, and without
_LEAST_NOUNS = 30
_EPOCHS, _UNSEEN_RATE = 4, 0.15
# Lower-case words are the hard ones, so they get most of the contexts, and two each.
_HARD_SHARE = 0.75


def train(
    store: Store,
    nouns: Callable[[], Nouns],
    corpus: Run | None,
    settings: EmbeddingSettings,
    inputs: Mapping[str, str],
    role: str,
    device: str | None,
) -> Run:
    models = [
        identify(store, m) for m in (settings.name_model, settings.model, settings.gloss_model)
    ]
    described = asdict(settings) | {"name": EMBEDDINGS, "models": list(map(asdict, models))}
    run = Run.plan("supersense_classifier", described | {"recipe": RECIPE}, inputs, role)
    if stored := store.reuse(run):
        return stored
    store.lock()
    console.say("Training the supersense classifier. It is kept, so this happens once.")
    known, encoders = nouns(), _encoders(store, models, device)
    queries = _queries(store, corpus, known, settings.seed)
    calibrating = _calibrating(queries)
    rest = known.without(query.noun for query in calibrating)
    learning = [query for query in queries if query.noun in rest.unambiguous]
    learning, n_embedded = _within_budget(learning, settings)
    classifier = Classifier(rest, [query.noun for query in learning], encoders, encoders.networks())
    run.details = {"nouns": len(learning), "contexts": sum(n_embedded)}
    run.details |= _learn(classifier, learning, n_embedded, calibrating, known, settings.seed)
    # Tagging needs the withheld nouns' glosses too, and may have no right to store them.
    _ = Classifier(known, [], encoders, classifier.networks).gloss_vectors
    by_input = ", ".join(f"{given} {share:.0%}" for given, share in run.details["accuracy"].items())
    console.say(f"Accuracy on {len(calibrating):,} withheld nouns, given their {by_input}.")
    tables = {"training_nouns": pa.table({"word": classifier.names})}
    return store.save(run, tables | {"tagger_weights": classifier.networks.to_table()})


def load(store: Store, run: Run, nouns: Nouns, device: str | None) -> Classifier:
    encoders = _encoders(store, [Model(**model) for model in run.settings["models"]], device)
    networks = encoders.networks()
    networks.read(store.read("tagger_weights", run).to_arrow_table())
    names = [word for (word,) in store.read("training_nouns", run).select("word").fetchall()]
    return Classifier(nouns, names, encoders, networks)


def _encoders(store: Store, models: Sequence[Model], device: str | None) -> Encoders:
    return Encoders(*(Encoder(store, model, device) for model in models))


def _queries(store: Store, corpus: Run | None, nouns: Nouns, seed: int) -> list[Query]:
    """The unambiguous nouns in a seeded order. The wordnet's examples stand in for occurrences."""
    if len(nouns.unambiguous) < _LEAST_NOUNS:
        raise ToolkitError(
            f"The wordnet has {console.plural(len(nouns.unambiguous), 'noun')} with one "
            f"supersense, and training needs {_LEAST_NOUNS}. Choose another with `tk use wordnet`."
        )

    def exemplified(query: Query) -> Query:
        synsets = nouns.senses[query.noun.lower()]
        found = (locate(query.noun, example) for s in synsets for example in s.examples)
        return query._replace(contexts=list(filter(None, found)))

    queries = gather(store, corpus, shuffled(nouns.unambiguous, "training", seed))
    return [query if query.contexts else exemplified(query) for query in queries]


def _calibrating(queries: list[Query]) -> list[Query]:
    groups = [q for q in queries if q.contexts], [q for q in queries if not q.contexts]
    sizes = (min(n, -(-len(group) // 10)) for n, group in zip(_N_CALIBRATING, groups, strict=True))
    return [query for group, n in zip(groups, sizes, strict=True) for query in group[:n]]


def _within_budget(
    queries: list[Query], limits: EmbeddingSettings
) -> tuple[list[Query], list[int]]:
    """The nouns to train on, and how many contexts of each the encoder is to read."""
    hard = round(_HARD_SHARE * limits.max_contexts)
    left, n_embedded = {True: hard, False: limits.max_contexts - hard}, {}
    for query in queries:
        is_hard = is_lower_case_word(query.noun)
        n_embedded[query.noun] = min(len(query.contexts), 1 + is_hard, left[is_hard])
        left[is_hard] -= n_embedded[query.noun]
    ranked = sorted(queries, key=lambda q: (not n_embedded[q.noun], not q.contexts))
    chosen = ranked[: limits.max_nouns]
    return chosen, [n_embedded[query.noun] for query in chosen]


def _learn(
    classifier: Classifier,
    learning: list[Query],
    n_embedded: list[int],
    calibrating: list[Query],
    known: Nouns,
    seed: int,
) -> dict[str, Any]:
    # All the embedding comes first: it uses every core, and the fitting only one.
    read = [q if n else Query(q.noun) for q, n in zip(learning, n_embedded, strict=True)]
    inputs, glosses = classifier.inputs(read, n_embedded), torch.tensor(classifier.gloss_vectors)
    bare_clues = classifier.clues([Query(query.noun) for query in learning])
    with seeded(seed):
        classifier.networks = networks = classifier.encoders.networks().eval()
        labels = torch.tensor([known.unambiguous[query.noun] for query in learning])
        for network in networks.nouns:
            _fit_nouns(cast(NounNetwork, network), inputs, bare_clues, labels)
        _fit_glosses(networks, glosses, torch.tensor([s.label for s in classifier.nouns.synsets]))
    return calibrate(classifier, calibrating, known, seed)


def _fit_nouns(network: NounNetwork, inputs: Inputs, bare_clues: Tensor, labels: Tensor) -> None:
    """Now and then a noun is shown as if the corpus lacked it."""
    network.names.measure(inputs.name)
    network.contexts.measure(inputs.context)

    def loss(rows: Tensor) -> Tensor:
        batch, occurs = inputs.take(rows), torch.rand(len(rows), 1) >= _UNSEEN_RATE
        clues = torch.where(occurs, batch.clues, bare_clues[rows])
        logits = network(batch._replace(context=batch.context * occurs, clues=clues))
        return cross_entropy(logits, labels[rows], label_smoothing=0.03)

    fit("nouns", network, loss, len(labels), _EPOCHS, decay=0.3)


def _fit_glosses(networks: Networks, glosses: Tensor, labels: Tensor) -> None:
    networks.gloss_scale.measure(glosses)

    def loss(rows: Tensor) -> Tensor:
        return cross_entropy(networks.gloss(glosses[rows]), labels[rows])

    fit("glosses", networks.gloss, loss, len(labels), epochs=4, rate=4e-3)
