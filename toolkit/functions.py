"""The Python functions that SQL can call. Each is imported only when a query names it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from toolkit.lexicon.ic_stage import IC_MEASURES
from toolkit.store.database import Database
from toolkit.store.udfs import Function

PATH_MEASURES = ("path_similarity", "path_length", "wu_palmer", "leacock_chodorow")

_TWO_TEXTS = ("VARCHAR", "VARCHAR")
_TWO_WORDS_IN_A_SPACE = ("VARCHAR", "VARCHAR", "INTEGER", "VARCHAR")
_RANKS = ("VARCHAR[]", "DOUBLE[]", "DOUBLE[]")


def _of_synsets(name: str, db: Database) -> Callable[..., Any]:
    from toolkit.lexicon.similarity import udf

    return udf(db, name)


def _of_words(name: str, db: Database) -> Callable[..., Any]:
    from toolkit.lexicon.similarity import word_udf

    return word_udf(db, name)


def _of_prototypes(name: str, db: Database) -> Callable[..., Any]:
    from toolkit.models import prototypes

    return getattr(prototypes, name)(db)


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
        name: Function(partial(_of_synsets, name), _TWO_TEXTS, takes_hashes=True)
        for name in _MEASURES
    },
    **{
        f"word_{name}": Function(partial(_of_words, name), _TWO_TEXTS)
        for name in _MEASURES
        if name != "path_length"
    },
    "subsumer": Function(
        partial(_of_synsets, "subsumer"), _TWO_TEXTS, "VARCHAR", takes_hashes=True
    ),
}
FUNCTIONS = WORDNET_FUNCTIONS | {
    "prototype_maxsim": Function(partial(_of_prototypes, "maxsim_udf"), _TWO_WORDS_IN_A_SPACE),
    "maxsim_by_k": Function(
        partial(_of_prototypes, "maxsim_by_k_udf"), _TWO_WORDS_IN_A_SPACE, "DOUBLE[]"
    ),
    "bootstrap_spearman": _statistic("bootstrap", _RANKS, "DOUBLE[]"),
    "paired_bootstrap": _statistic("bootstrap", (*_RANKS, "DOUBLE[]"), "DOUBLE[]"),
    "spearman_p_value": _statistic("p_value", ("DOUBLE[]", "BIGINT[]")),
    "split_half_spearman": _statistic("split_half", ("VARCHAR[]", "VARCHAR[]", "DOUBLE[]")),
}
