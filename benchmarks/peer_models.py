"""The same work as tk's, done as the peers' own documentation shows."""

import numpy as np

from benchmarks.harness import timed
from toolkit.models.identity import DEFAULT_MODEL

BATCH = 32


def _batches(items):
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def minicons_embed(targets, device):
    from minicons.cwe import CWE

    model = CWE(DEFAULT_MODEL, device)
    with timed():
        for batch in _batches(targets):
            model.extract_representation([(text, (a, b)) for text, a, b in batch], layer=10)


def minicons_conditional(triples, device):
    """Each triple is what comes before the scored words, those words, and what follows."""
    from minicons.scorer import MaskedLMScorer

    model = MaskedLMScorer(DEFAULT_MODEL, device)
    model.tokenizer.batch_encode_plus = model.tokenizer  # minicons 0.3 uses its old name.
    with timed():
        for batch in _batches(triples):
            before, scored, after = map(list, zip(*batch, strict=True))
            model.conditional_score(before, scored, suffix=after if any(after) else None)


def transformers_sentemb(texts, device):
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(DEFAULT_MODEL)
    model = AutoModel.from_pretrained(DEFAULT_MODEL).to(device)
    with timed(), torch.inference_mode():
        for batch in _batches(texts):
            encoded = tokenizer(batch, padding=True, return_tensors="pt").to(device)
            states = model(**encoded, output_hidden_states=True).hidden_states
            torch.stack([state[:, 0] for state in states]).cpu()


def sklearn_kmeans(path, result):
    from sklearn.cluster import KMeans

    words = np.load(path)
    with timed():
        fits = [[KMeans(k, n_init=10, random_state=0).fit(w) for k in range(1, 16)] for w in words]
    np.save(result, [[fit.inertia_ for fit in row] for row in fits])


def numpy_maxsim(workspace):
    """Every pair of words, from centroids that are already in memory as unit vectors."""
    from toolkit import Workspace
    from toolkit.models.vectors import to_matrix, unit

    rows = Workspace(workspace).sql("SELECT vector FROM centroids ORDER BY word").to_arrow_table()
    centroids, n = unit(to_matrix(rows["vector"])), len(rows) // 120
    other = centroids.copy()  # With one array, numpy would compute only half of the product.
    with timed():
        (centroids @ other.T).reshape(n, 120, n, 120).max(axis=3).max(axis=1)
