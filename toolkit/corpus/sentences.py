"""From articles to rows of `articles` and `sentences`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import sentencex
from numpy.typing import NDArray

from toolkit.corpus.articles import HOLE, Article

Hashes = NDArray[np.uint64]

# sentencex panics on some spaces other than the plain one, so none reaches it.
_SPACES = "\t\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
_SPACES += "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = "\0\xad\u200b\u200e\u200f\u2060\ufeff"
# What other people's cleaners leave where they dropped a template, formula or tag.
_SCAR = r"\(\s*[;,)]|\( | [,.)](?:\s|$)|formula_\d|\[\[|\]\]|\{\{|\}\}|</?[a-z]+[ />]|^[,;:.)]"


def split(text: str, language: str) -> list[str]:
    """The sentences of a text that has one paragraph a line."""
    paragraphs = filter(None, _normalise(text).split("\n"))
    pieces = (piece for line in paragraphs for piece in sentencex.segment(language, line))
    return list(filter(None, map(str.strip, pieces)))


def tabulate(
    articles: Iterable[Article], language: str, from_wiki: bool, skipped: Counter[str]
) -> tuple[pa.Table, pa.Table]:
    """The tables of articles and of their sentences, in the order given."""
    kept = list(_with_sentences(articles, language, skipped))
    sizes = np.array([len(sentences) for _, sentences in kept], np.int64)
    texts = [sentence for _, sentences in kept for sentence in sentences]
    hashes = text_hashes(texts)
    table = pa.table(
        {
            "article_id": pa.array([article.article_id for article, _ in kept], pa.string()),
            "revision": pa.array([article.revision for article, _ in kept], pa.int64()),
            "title": pa.array([article.title for article, _ in kept], pa.string()),
            "n_sentences": sizes,
            "text_hash": np.add.reduceat(hashes, np.cumsum(sizes) - sizes) if kept else hashes,
        }
    )
    return table, _sentence_table(table, pa.array(texts, pa.string()), hashes, from_wiki)


def _with_sentences(
    articles: Iterable[Article], language: str, skipped: Counter[str]
) -> Iterator[tuple[Article, list[str]]]:
    for article in articles:
        try:
            sentences = split(article.text, article.language or language)
        except (KeyboardInterrupt, SystemExit, MemoryError):
            raise
        except BaseException:  # A panic in Rust is no Exception.
            skipped["could not be split into sentences"] += 1
            continue
        if sentences:
            yield article, sentences
        else:
            skipped["no prose"] += 1


def _sentence_table(
    articles: pa.Table, text: pa.Array, hashes: Hashes, from_wiki: bool
) -> pa.Table:
    sizes = articles["n_sentences"].to_numpy()
    owners = articles.select(["article_id", "title"]).take(np.repeat(np.arange(len(sizes)), sizes))
    positions = pa.array(np.arange(len(text)) - np.repeat(np.cumsum(sizes) - sizes, sizes))
    ids = pc.binary_join_element_wise(owners["article_id"], positions.cast(pa.string()), ":")
    broken = pc.match_substring_regex(text, f"{HOLE}|{_SCAR}" if from_wiki else HOLE)
    return pa.table(
        {
            "sentence_id": ids,
            "title": owners["title"],
            "text": pc.replace_substring(text, HOLE, "…"),
            "article_id": owners["article_id"],
            "position": positions,
            "intact": pc.invert(broken),
            "text_hash": hashes,
        }
    )


def text_hashes(texts: Iterable[str]) -> Hashes:
    digests = [blake2b(text.encode(), digest_size=8).digest() for text in texts]
    return np.frombuffer(b"".join(digests), "<u8")


def _normalise(text: str) -> str:
    for characters, replacement in ((_SPACES, " "), (_INVISIBLE, "")):
        for character in characters:
            if character in text:
                text = text.replace(character, replacement)
    if "  " in text:
        text = re.sub("  +", " ", text)
    return unicodedata.normalize("NFC", text)
