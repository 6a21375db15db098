"""wikiextractor's default output: plain text between <doc> tags, which is not XML."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from toolkit.corpus.articles import Article
from toolkit.corpus.readers.pages import counting
from toolkit.corpus.readers.records import record_article
from toolkit.corpus.readers.source import Source

START = re.compile(rb'\s*<doc id="')

_OPENING = b'<doc id="'
# Titles are not escaped, so a value ends only where the next attribute or the tag's end follows.
_ATTRIBUTE = re.compile(r'\b(id|revid|url|title)="(.{0,1000}?)"(?= \w+="|>\s*$)')


@dataclass(frozen=True)
class Docs:
    source: Source

    def boundary(self, window: bytes) -> int | None:
        return window.find(b"\n" + _OPENING) + 1 or None

    def is_complete(self, data: bytes) -> bool:
        return data.rstrip().endswith(b"</doc>")

    def articles(self, data: bytes, offset: int, skipped: Counter[str]) -> Iterator[Article]:
        before, *docs = data.split(_OPENING)
        offset += len(before)
        for doc in docs:
            with counting(skipped):
                yield self._article(_OPENING + doc, offset)
            offset += len(_OPENING) + len(doc)

    def _article(self, doc: bytes, offset: int) -> Article:
        tag, _, text = doc[: doc.rindex(b"</doc>")].decode().partition("\n")
        record = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(tag)}
        return record_article(self.source, record | {"text": text}, "text", offset)
