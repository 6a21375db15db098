"""How many sentences `mlm` and `sentemb` need for stable ranks. No human rating is used.

    python -m benchmarks.contexts WORKSPACE bird fruit tool vehicle

For each n, prints the mean Spearman correlation between the rankings that two disjoint sets of n
sentences give, and what that implies for agreement with an endless sample: its square root.
"""

import sys
from collections import defaultdict

import numpy as np
from scipy.special import logsumexp
from scipy.stats import spearmanr

from toolkit import Workspace
from toolkit.corpus.drawing import draw
from toolkit.models.identity import DEFAULT_MODEL, identify
from toolkit.models.network import network
from toolkit.models.probes import fillers
from toolkit.typicality.substitution import swap_cosines

SIZES = {"mlm": (10, 30, 100, 300, 600), "sentemb": (3, 10, 30, 60)}
N_SENTEMB_WORDS = 25


def agreement(values, n, summarise, lots):
    halves = (lots.permutation(values)[: 2 * n].reshape(2, n, -1) for _ in range(200))
    return np.mean([spearmanr(*summarise(half, axis=1)).statistic for half in halves])


def main(path, *categories):
    workspace, lots, found = Workspace(path), np.random.default_rng(0), defaultdict(list)
    store = workspace._store
    model = identify(store, DEFAULT_MODEL, "bfloat16")
    forms = {category: [category] for category in categories}
    drawn = draw(store, store.log.provider("corpus"), forms, 2 * SIZES["mlm"][-1], 0).to_pylist()
    for category in categories:
        query = "SELECT DISTINCT word FROM items WHERE category = ? AND is_plain ORDER BY md5(word)"
        words = [word for (word,) in workspace.sql(query, [category]).fetchall()]
        contexts = [
            (r["text"], r["char_start"], r["char_end"]) for r in drawn if r["word"] == category
        ]
        logs = fillers(network(model, "masked"), contexts, words)
        few = contexts[: 2 * SIZES["sentemb"][-1]]
        cosines = swap_cosines(network(model, "masked"), few, words[:N_SENTEMB_WORDS])[:, :, 11].T
        for name, values, summarise in (("mlm", logs, logsumexp), ("sentemb", cosines, np.mean)):
            for n in (n for n in SIZES[name] if 2 * n <= len(values)):
                found[name, n].append(agreement(values, n, summarise, lots))
    for (name, n), values in sorted(found.items()):
        mean = np.mean(values)
        print(f"{name}\t{n}\t{mean:.3f}\t{mean**0.5:.3f}\t{len(values)} categories")


if __name__ == "__main__":
    main(*sys.argv[1:])
