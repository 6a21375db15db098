"""Embedding, probing, clustering and maxsim."""

from contextlib import nullcontext

import numpy as np
import pyarrow as pa

from benchmarks import inputs, peer_models
from benchmarks.harness import call, report, timed, tk
from toolkit import Workspace
from toolkit.models.identity import DEFAULT_MODEL, identify
from toolkit.models.vectors import to_matrix

_HEADS = {"mlm": "masked", "mlm-taxo": "masked", "misra": "masked", "sentemb": "states"}


def _warm(workspace, head, device, precision=None):
    from toolkit.models.network import network

    pa.array([0])  # Arrow's first array imports pandas.
    loaded = network(identify(workspace._store, DEFAULT_MODEL, precision), head, device)
    spans = loaded.locate([("Warm the model up.", 0, 4)])
    loaded.log_probabilities(spans, [0]) if head == "masked" else loaded.vectors(spans, [12])
    return loaded


def _embed(path, words, device, precision=None):
    workspace = Workspace(path)
    _warm(workspace, "states", device, precision)
    with timed():
        workspace.embed(words, layer=10, device=device, precision=precision)


def _products(path, targets, device):
    """The machine's limit: as many multiplications as the embedding needs, in one bare layer."""
    import torch

    loaded = _warm(Workspace(path), "states", device)
    n_tokens = sum(map(len, {span.pieces for span in loaded.locate(targets)}))
    # A block has three times the weights of this layer. The tenth needs only keys and values.
    n_rows, size = round(n_tokens * (9 * 3 + 0.5)), loaded.lanes.budget

    def multiply(module, rows):
        x = torch.ones(len(rows), 768, dtype=module.dtype, device=module.device)
        return float(module.encoder.layer[0].intermediate.dense(x)[0, 0])

    with timed():
        loaded.lanes.map(multiply, np.array_split(np.arange(n_rows), 1 + n_rows // size))


def embed(setting):
    base, device = inputs.base(setting), setting.device
    for n_words in (5, 50) if device == "cpu" else (500, 5000):
        workspace, words = Workspace(setting.fresh(base.path)), inputs.nouns(base, n_words)
        workspace.sample(words, per_word=20)
        query = "SELECT text, char_start, char_end FROM occurrences ORDER BY sentence_id"
        targets = workspace.sql(query).fetchall()
        ours = {
            "API": call(_embed, setting.fresh(workspace.path), words, device),
            "CLI": tk(
                setting.fresh(workspace.path), "embed", *words, "--layer", 10, "--device", device
            ),
            "API, bfloat16": call(_embed, setting.fresh(workspace.path), words, device, "bfloat16"),
        }
        by_length = sorted(targets, key=lambda target: len(target[0]))
        peers = {
            "minicons": call(peer_models.minicons_embed, targets, device),
            "minicons, sorted": call(peer_models.minicons_embed, by_length, device),
            "the matrix products alone": call(_products, workspace.path, targets, device),
        }
        report("embed, layer 10", f"{len(targets):,} occurrences", ours, peers)


def _score(path, method, options):
    workspace = Workspace(path)
    _warm(workspace, _HEADS[method], options["device"])
    with timed():
        workspace.score(method, dataset="timed", **options)


def _probe(setting, workspace, method, size, peers, **options):
    options["device"] = setting.device
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    ours = {
        "API": call(_score, setting.fresh(workspace.path), method, options),
        "CLI": tk(setting.fresh(workspace.path), "score", method, "--dataset", "timed", *flags),
    }
    report(method, size, ours, peers)


def _with_dataset(setting, base, condition):
    """The base with some of Rosch's items as a dataset of their own, and those items."""
    workspace, path = Workspace(setting.fresh(base.path)), setting.scratch / "timed.csv"
    query = f"SELECT category, exemplar FROM norms WHERE dataset = 'rosch1975' AND {condition}"
    base.export(query, path, force=True)
    workspace.ingest_norms(path)
    return workspace, base.sql(query).fetchall()


def probes(setting):
    from toolkit.corpus.sampling import category_contexts

    base, device = inputs.base(setting), setting.device
    for condition in ("category = 'vegetable'", "true"):
        workspace, items = _with_dataset(setting, base, condition)
        taxonomic = {
            "mlm-taxo": [("A", word, f"is a {category}.") for category, word in items],
            "misra": [(f"A {word} is a", category, ".") for category, word in items],
        }
        for method, triples in taxonomic.items():
            peers = {"minicons": call(peer_models.minicons_conditional, triples, device)}
            _probe(setting, workspace, method, f"{len(items)} items", peers)
    workspace, items = _with_dataset(setting, base, "category = 'vehicle'")
    workspace._store.transaction(lambda: category_contexts(workspace._store, ["vehicle"], 10))
    for n in (1, 10):
        query = (
            "SELECT text[:char_start], text[char_end + 1:] FROM category_contexts WHERE draw <= ?"
        )
        frames = workspace.sql(query, [n]).fetchall()
        triples = [(before, word, after) for _, word in items for before, after in frames]
        size = f"{len(items)} items × {n} sentences"
        peers = {"minicons": call(peer_models.minicons_conditional, triples, device)}
        _probe(setting, workspace, "mlm", size, peers, contexts=n)
        texts = list(map("".join, triples))
        peers = {"transformers": call(peer_models.transformers_sentemb, texts, device)}
        _probe(setting, workspace, "sentemb", size, peers, contexts=n)


def _cluster(path, words, device):
    from toolkit.models.kmeans import Points, clusterings

    clusterings(Points(np.eye(3, dtype=np.float32), 0), 2)  # Load the compiled code.
    pa.array([0])  # Arrow's first array imports pandas.
    with timed():
        Workspace(path).cluster(words, device=device)


def _maxsim(path):
    workspace = Workspace(path)
    words = "(SELECT DISTINCT word FROM centroids)"
    query = f"SELECT sum(maxsim(a.word, b.word, 10)) FROM {words} AS a, {words} AS b"
    for is_timed in (False, True):  # The first time loads the centroids, as the peer has done.
        with timed() if is_timed else nullcontext():
            workspace.sql(query).fetchall()


def _inertia(workspace, vectors):
    """Summed over words, for each k: the total sum of squares less what the centroids explain."""
    rows = workspace.sql("SELECT k, size, vector FROM centroids").to_arrow_table()
    explained = rows["size"].to_numpy() * (to_matrix(rows["vector"]).astype(float) ** 2).sum(1)
    return (vectors.astype(float) ** 2).sum() - np.bincount(rows["k"], explained)[1:]


def cluster(setting):
    embedded = Workspace(setting.scratch / "embedded")
    if not embedded.path.exists():
        setting.fresh(inputs.base(setting).path).rename(embedded.path)
    everything = inputs.nouns(embedded, 30, least=3000)
    embedded.embed(everything, layer=10, device=setting.device, precision="bfloat16")
    query = "SELECT word FROM sampled_words WHERE n_contexts = 300 ORDER BY word"
    full = [word for (word,) in embedded.sql(query).fetchall()]
    for words in (full[: len(full) // 10], full):
        query = "SELECT vector FROM token_embeddings WHERE word IN ? ORDER BY word, sentence_id"
        vectors = to_matrix(embedded.sql(query, [words]).to_arrow_table()["vector"])
        given, result = setting.scratch / "vectors.npy", setting.scratch / "inertia.npy"
        np.save(given, vectors.reshape(len(words), 300, -1))
        target = setting.fresh(embedded.path)
        ours = {"API": call(_cluster, target, words, setting.device)}
        ours["CLI"] = tk(
            setting.fresh(embedded.path), "cluster", *words, "--device", setting.device
        )
        peers = {"scikit-learn": call(peer_models.sklearn_kmeans, given, result)}
        excess = (_inertia(Workspace(target), vectors) / np.load(result).sum(0)).max() - 1
        note = f"inertia at the worst k: {excess:+.2%}"
        report("cluster, k = 1 to 15", f"{len(words)} words × 300 × 768", ours, peers, note)
        peers = {"numpy": call(peer_models.numpy_maxsim, target)}
        report("maxsim", f"{len(words) ** 2} pairs", {"SQL": call(_maxsim, target)}, peers)


def default(setting):
    base = inputs.base(setting)
    query = "SELECT exemplar FROM norms WHERE category = 'vehicle'"
    words = [word for (word,) in base.sql(query).fetchall()]
    for method in ("default", "default-light"):
        line = ["rank", "vehicle", *words, "--method", method, "--device", setting.device]
        best = min(tk(setting.fresh(base.path), *line) for _ in range(2))
        report(f"rank, {method}", f"{len(words)} words", {"CLI": best}, note="best of two")


def scale(setting):
    """Layer 0 gives vectors of full size without hours of matrix products."""
    workspace = Workspace(setting.fresh(inputs.base(setting).path))
    query = (
        "SELECT word FROM word_counts WHERE word SIMILAR TO '[a-z]{3,}' ORDER BY count DESC, word"
    )
    workspace.export(f"{query} LIMIT 50000", words := setting.scratch / "words.csv", force=True)
    lines = [
        ["sample", "--words", words, "--per-word", 36],
        ["embed", "--words", words, "--layer", 0],
    ]
    lines += [["cluster", "--max-k", 3], ["score", "avg", "mpro"]]
    for line in lines:
        timing = tk(workspace.path, *line)
        ((n,),) = workspace.sql("SELECT count(*) FROM occurrences").fetchall()
        report(line[0], f"50,000 words, {n:,} occurrences", {"CLI": timing})
    workspace.remove("embeddings", DEFAULT_MODEL)


def paper(setting):
    """The workload of BERT-MPro in Renner et al. (2023): all layers, and k up to 15."""
    base = inputs.base(setting)
    workspace, words = Workspace(setting.fresh(base.path)), inputs.nouns(base, 900)
    workspace.sample(words)
    ((n,),) = workspace.sql("SELECT count(*) FROM occurrences").fetchall()
    timing = tk(workspace.path, "cluster", *words, "--layer", "1-12", "--device", setting.device)
    report("embed and cluster, 12 layers", f"{n:,} occurrences", {"CLI": timing})
    workspace.remove("embeddings", DEFAULT_MODEL)
