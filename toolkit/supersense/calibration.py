"""Fitting the experts' say, and the ranking of hypernyms, on nouns withheld from training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from toolkit.supersense.classifier import Classifier, Opinions
from toolkit.supersense.evidence import Query
from toolkit.supersense.fitting import fit, seeded
from toolkit.supersense.nouns import Nouns


def calibrate(
    classifier: Classifier, withheld: Sequence[Query], known: Nouns, seed: int
) -> dict[str, Any]:
    """Returns the accuracy on these nouns. Each is also tried with its gloss as the definition."""
    senses = [known.senses[query.noun.lower()] for query in withheld]
    defined = [
        q._replace(definition=s[0].definition) for q, s in zip(withheld, senses, strict=True)
    ]
    queries = [*withheld, *defined]
    labels = torch.tensor([known.unambiguous[query.noun] for query in queries])
    opinions = classifier.opinions(queries)
    with seeded(seed):
        _fit_say(classifier, opinions, labels)
        _fit_ranker(classifier, queries, opinions, known)
    is_right = classifier.probabilities(opinions).argmax(axis=1) == labels.numpy()
    conditions = (opinions.has_context + 2 * opinions.has_definition).numpy()
    names = ("name", "occurrences", "name and definition", "occurrences and definition")
    accuracy = {names[c]: round(is_right[conditions == c].mean(), 3) for c in np.unique(conditions)}
    return {"calibrating_nouns": len(withheld), "accuracy": accuracy}


def _fit_say(classifier: Classifier, opinions: Opinions, labels: Tensor) -> None:
    """By maximum likelihood, which makes a confidence mean what it says."""
    networks = classifier.networks
    start = networks.say.detach().clone()

    def loss(rows: Tensor) -> Tensor:
        logits = networks.pool(*(column[rows] for column in opinions[:3]))
        prior = (networks.say - start).square().sum() / len(labels)  # For a wordnet of few nouns.
        return cross_entropy(logits, labels[rows]) + 5 * prior

    fit("confidence", networks.say, loss, len(labels), epochs=30, rate=0.03, decay=0)


def _fit_ranker(
    classifier: Classifier, queries: Sequence[Query], opinions: Opinions, known: Nouns
) -> None:
    features, truths, places = [], [], classifier.proposer.places
    for query, found in zip(queries, classifier.candidates(queries, opinions), strict=True):
        parents = (h for synset in known.senses[query.noun.lower()] for h in synset.hypernyms)
        if (is_true := np.isin(found.synsets, [places.get(h, -1) for h in parents])).any():
            features.append(torch.from_numpy(found.features))
            truths.append(torch.from_numpy(is_true).long())
    ranker = classifier.networks.ranker

    def loss(rows: Tensor) -> Tensor:
        truth = pad_sequence([truths[row] for row in rows], True, padding_value=-1)
        scores = ranker(pad_sequence([features[row] for row in rows], True))[..., 0]
        every, true = (scores.masked_fill(truth < least, -1e4).logsumexp(1) for least in (0, 1))
        return (every - true).mean()

    fit("hypernyms", ranker, loss, len(truths), epochs=15, rate=0.02, decay=0.01, batch=64)
