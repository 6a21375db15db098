"""maxsim, over centroids that are loaded by key into a bounded cache."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from math import isqrt
from threading import Lock
from typing import Any

import numpy as np
import pyarrow as pa

from toolkit.corpus.sampling import active_corpus
from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import Lexicon
from toolkit.models.vectors import Matrix, by_word, keyed, unit
from toolkit.store.database import Database

_CACHE_BYTES = 1_000_000_000
_PAIRS_A_STEP = 400

Space = tuple[str, int]  # model and layer
Pair = tuple[str, str]
Summary = Callable[[Matrix], Any]


class Prototypes:
    def __init__(self, db: Database) -> None:
        self._db = db.twin()
        runs = [run for run in db.log.current if run.stage == "cluster"]
        self._spaces = {(run.name, layer) for run in runs for layer in run.settings["layers"]}
        self._cache: OrderedDict[tuple[Space, str], Matrix | None] = OrderedDict()
        self._n_bytes = 0
        self._lemmas: dict[str, str] = {}
        self._lock = Lock()

    def space(self, layer: int, model: str | None) -> Space:
        models = sorted(name for name, n in self._spaces if n == layer and model in (None, name))
        if not models:
            option = f" --model {model}" if model else ""
            raise ToolkitError(
                f"There are no centroids for layer {layer}{f' of {model}' if model else ''}. "
                f"Make them with `tk cluster --layer {layer}{option}`."
            )
        if len(models) > 1:
            raise ToolkitError(
                f"Layer {layer} has centroids from {' and '.join(models)}. "
                f"Say which: maxsim(a, b, {layer}, '{models[0]}')."
            )
        return models[0], layer

    def of(self, space: Space, words: Iterable[str]) -> dict[str, Matrix | None]:
        """Each word's centroids as unit vectors, in order of k and cluster."""
        with self._lock:
            wanted = set(words)
            if missing := sorted(word for word in wanted if (space, word) not in self._cache):
                self._load(space, missing)
            for word in wanted:
                self._cache.move_to_end((space, word))
            found = {word: self._cache[space, word] for word in wanted}
            while self._n_bytes > _CACHE_BYTES:
                dropped = self._cache.popitem(last=False)[1]
                self._n_bytes -= 0 if dropped is None else dropped.nbytes
            return found

    def compare(self, space: Space, pairs: list[Pair], summarise: Summary) -> list[Any]:
        """`summarise` the cosines between the centroids of each pair that has some."""
        self._look_up({word for pair in pairs for word in pair})
        pairs = [(self._lemmas.get(a, a), self._lemmas.get(b, b)) for a, b in pairs]
        results = {}
        distinct = sorted(set(pairs))
        for start in range(0, len(distinct), _PAIRS_A_STEP):
            step = distinct[start : start + _PAIRS_A_STEP]
            found = self.of(space, (word for pair in step for word in pair))
            for pair in step:
                a, b = found[pair[0]], found[pair[1]]
                if a is not None and b is not None:
                    results[pair] = summarise(a @ b.T)
        return [results.get(pair) for pair in pairs]

    def _look_up(self, words: set[str]) -> None:
        """For a word with no sample of its own, the form that `tk embed` would have taken."""
        log = self._db.log
        with self._lock:
            new = (word for word in words if word not in self._lemmas and word.strip())
            if others := [word for word in new if not log.provider(f"sample:{word}")]:
                lexicon = Lexicon(self._db, others, active_corpus(log).details["language"])
                self._lemmas.update({word: lexicon.look_up(word).word for word in others})

    def _load(self, space: Space, words: list[str]) -> None:
        rows = keyed(self._db, "centroids", "k, cluster", *space, words)
        self._cache.update({(space, word): None for word in words})
        for word, _, vectors in by_word(rows, "k", "cluster"):
            self._cache[space, word] = np.nan_to_num(unit(vectors), copy=False)
            self._n_bytes += vectors.nbytes


def maxsim_udf(db: Database) -> Callable[..., pa.Array]:
    return _udf(db, _highest, pa.float64())


def maxsim_by_k_udf(db: Database) -> Callable[..., pa.Array]:
    ks = range(1, int(db.log.inputs("max_k")["max_k"]) + 1)

    def by_k(cosines: Matrix) -> list[float]:
        return [_highest(cosines[tuple(_of_k(k, n) for n in cosines.shape)]) for k in ks]

    return _udf(db, by_k, pa.list_(pa.float64()))


def _highest(cosines: Matrix) -> float:
    return min(1.0, float(cosines.max()))


def _of_k(k: int, n_centroids: int) -> slice:
    """Where the centroids of one k lie, or those of a word's largest k."""
    k = min(k, isqrt(2 * n_centroids))
    return slice(k * (k - 1) // 2, k * (k + 1) // 2)


def _udf(db: Database, summarise: Summary, kind: pa.DataType) -> Callable[..., pa.Array]:
    prototypes: Prototypes = db.once(Prototypes)

    def udf(first: pa.Array, second: pa.Array, layers: pa.Array, models: pa.Array) -> pa.Array:
        columns = (column.to_pylist() for column in (first, second, layers, models))
        groups: dict[tuple[int, str | None], dict[int, Pair]] = defaultdict(dict)
        for row, (a, b, layer, model) in enumerate(zip(*columns, strict=True)):
            if None not in (a, b, layer):
                groups[layer, model][row] = (a, b)
        results: dict[int, Any] = {}
        for key, pairs in groups.items():
            values = prototypes.compare(prototypes.space(*key), list(pairs.values()), summarise)
            results.update(zip(pairs, values, strict=True))
        return pa.array([results.get(row) for row in range(len(first))], kind)

    return udf
