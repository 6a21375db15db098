"""The Python functions that SQL can call. Each is imported only when a query names it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from toolkit.lexicon.ic_stage import IC_MEASURES
from toolkit.store.database import Database
from toolkit.store.udfs import Function

PATH_MEASURES = ("path_similarity", "path_length", "wu_palmer", "leacock_chodorow")

_TWO_TEXTS = ("VARCHAR", "VARCHAR")
_TWO_WORDS_IN_A_SPACE = ("VARCHAR", "VARCHAR", "INTEGER", "VARCHAR")
_RANKS = ("VARCHAR[]", "DOUBLE[]", "DOUBLE[]")


def _lazy(module: str, maker: str, *arguments: str) -> Callable[[Database], Callable[..., Any]]:
    return lambda db: getattr(import_module(f"toolkit.{module}"), maker)(db, *arguments)


def _statistic(name: str, parameters: tuple[str, ...], returns: str = "DOUBLE") -> Function:
    def load(_: Database) -> Callable[..., Any]:
        import pyarrow as pa

        from toolkit.typicality import statistics

        kind = pa.float64() if returns == "DOUBLE" else pa.list_(pa.float64())
        return statistics.by_row(getattr(statistics, name), kind)

    return Function(load, parameters, returns)


_MEASURES = (*IC_MEASURES, *PATH_MEASURES)
WORDNET_FUNCTIONS = {
    **{
        name: Function(_lazy("lexicon.udfs", "of_synsets", name), _TWO_TEXTS, takes_hashes=True)
        for name in _MEASURES
    },
    **{
        f"word_{name}": Function(_lazy("lexicon.udfs", "of_words", name), _TWO_TEXTS)
        for name in _MEASURES
        if name != "path_length"
    },
    "subsumer": Function(
        _lazy("lexicon.udfs", "subsumer"), _TWO_TEXTS, "VARCHAR", takes_hashes=True
    ),
}
FUNCTIONS = WORDNET_FUNCTIONS | {
    "prototype_maxsim": Function(_lazy("models.prototypes", "maxsim_udf"), _TWO_WORDS_IN_A_SPACE),
    "maxsim_by_k": Function(
        _lazy("models.prototypes", "maxsim_by_k_udf"), _TWO_WORDS_IN_A_SPACE, "DOUBLE[]"
    ),
    "bootstrap_spearman": _statistic("bootstrap", _RANKS, "DOUBLE[]"),
    "paired_bootstrap": _statistic("bootstrap", (*_RANKS, "DOUBLE[]"), "DOUBLE[]"),
    "spearman_p_value": _statistic("p_value", ("DOUBLE[]", "BIGINT[]")),
    "split_half_spearman": _statistic("split_half", ("VARCHAR[]", "VARCHAR[]", "DOUBLE[]")),
}
