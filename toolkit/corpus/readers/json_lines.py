"""JSON Lines, such as wikiextractor's JSON output: one object a line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from toolkit.corpus.articles import Article
from toolkit.corpus.readers.pages import counting
from toolkit.corpus.readers.records import Record, record_article, text_column
from toolkit.corpus.readers.source import Source

START = re.compile(rb'\s*\{[ \t]*"')

_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")


@dataclass(frozen=True)
class JsonLines:
    source: Source
    column: str

    def boundary(self, window: bytes) -> int | None:
        return window.find(b"\n") + 1 or None

    def is_complete(self, data: bytes) -> bool:
        last_line = data[data.rfind(b"\n") + 1 :]
        return not last_line.strip() or _is_record(last_line)

    def articles(self, data: bytes, offset: int, skipped: Counter[str]) -> Iterator[Article]:
        for line in data.split(b"\n"):
            if line.strip():
                with counting(skipped):
                    yield record_article(self.source, parse(line), self.column, offset)
            offset += len(line) + 1


def from_head(source: Source, head: bytes) -> JsonLines:
    first_line = head.lstrip().partition(b"\n")[0]
    if _is_record(first_line):
        return JsonLines(source, text_column(source, parse(first_line)))
    return JsonLines(source, source.text_column or "text")


def parse(line: bytes) -> Record:
    record = json.loads(line.decode("utf-8-sig"))
    if not isinstance(record, dict):
        raise ValueError("not an object")
    if _SURROGATE.search(line):
        # JSON can spell half of a surrogate pair, which no UTF-8 file can store.
        return json.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
    return record


def _is_record(line: bytes) -> bool:
    try:
        parse(line)
    except (ValueError, RecursionError):
        return False
    return True
