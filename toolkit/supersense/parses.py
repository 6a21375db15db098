"""Dependency parses from spaCy. Each sentence is parsed once in a workspace."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import pyarrow as pa

from toolkit.errors import ToolkitError
from toolkit.store.store import Store
from toolkit.supersense.cache import by_text
from toolkit.supersense.settings import PerceptronSettings

_SENTENCES_A_PART = 4000


class Parse(NamedTuple):
    text: str
    starts: list[int]
    forms: list[str]
    lemmas: list[str]  # in lower case
    tags: list[str]
    heads: list[int]  # a root is its own head
    relations: list[str]


def parses_of(store: Store, parser: str, texts: Sequence[str]) -> list[Parse]:
    work = partial(_parse, _load(parser))
    rows = by_text(store, "parses", identity(parser), texts, work, "Parsing", _SENTENCES_A_PART)
    columns = (rows[name].to_pylist() for name in Parse._fields[1:])
    return list(map(Parse._make, zip(texts, *columns, strict=True)))


def identity(parser: str) -> str:
    """The same whether the parser is given by name or by path."""
    return "{lang}_{name}-{version}".format(**_load(parser).meta)


@cache
def _load(parser: str) -> Any:
    try:
        import spacy
    except ImportError:
        raise ToolkitError(
            "The perceptron needs spaCy. Install it with `pip install '.[spacy]'` "
            f"and `python -m spacy download {PerceptronSettings.parser}`."
        ) from None
    try:
        pipeline = spacy.load(parser, exclude=["ner"])
    except (OSError, ValueError):
        raise ToolkitError(
            f'spaCy cannot load the parser "{parser}". Install it with `python -m spacy download '
            f"{PerceptronSettings.parser}`, or give the name or folder of another to --parser."
        ) from None
    if missing := {"tagger", "parser", "lemmatizer"} - set(pipeline.pipe_names):
        raise ToolkitError(f'"{parser}" has no {min(missing)}. Give another to --parser.')
    return pipeline


def _parse(pipeline: Any, texts: list[str]) -> pa.Table:
    documents = list(pipeline.pipe(texts, batch_size=64))
    return pa.table(
        {
            "starts": [[token.idx for token in tokens] for tokens in documents],
            "forms": [[token.text for token in tokens] for tokens in documents],
            "lemmas": [[token.lemma_.lower() for token in tokens] for tokens in documents],
            "tags": [[token.tag_ for token in tokens] for tokens in documents],
            "heads": [[token.head.i for token in tokens] for tokens in documents],
            "relations": [[token.dep_ for token in tokens] for tokens in documents],
        }
    )
