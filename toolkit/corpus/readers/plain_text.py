"""A user's own text files."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from toolkit.corpus.articles import Article
from toolkit.corpus.readers.source import Source
from toolkit.errors import ToolkitError
from toolkit.files.text import decode

ARTICLE_CHARS = 100_000

_NOT_TEXT = re.compile(rb"\s*+(?:%PDF|\{\\rtf|<\?xml|(?i:<!doctype|<html))|[^\0]*+\0")
# Where to cut, from best to worst: paragraph, line, sentence, word.
_BREAKS = ("\n\n", "\r\n\r\n", ".\n", ".\r\n", "\n", "\r", ". ", "。", " ")
_ENDS = ".!?:\"'”’»。"
_LINE_NUMBER = re.compile(r"^\d+\t", re.MULTILINE)
_WRAP_WIDTHS = range(30, 160)


@dataclass(frozen=True)
class PlainText:
    source: Source

    def boundary(self, window: bytes) -> int | None:
        marks = (mark.encode() for mark in _BREAKS)
        return next((window.index(mark) + len(mark) for mark in marks if mark in window), None)

    def is_complete(self, data: bytes) -> bool:
        return True

    def articles(self, data: bytes, offset: int, skipped: Counter[str]) -> Iterator[Article]:
        for number, part in enumerate(_parts(self._decode(data, offset))):
            if text := "\n".join(_paragraphs(part)):
                article_id = self.source.article_id(f"{offset}.{number}")
                yield Article(article_id, 0, self.source.path.name, text, None)

    def _decode(self, data: bytes, offset: int) -> str:
        try:
            return decode(data)
        except UnicodeError as error:
            raise ToolkitError(
                f"{self.source.path} cannot be read after byte {offset:,}: {error}. "
                "Save it again in UTF-8."
            ) from error


def is_text(head: bytes) -> bool:
    return not _NOT_TEXT.match(head)


def _parts(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > 1.5 * ARTICLE_CHARS:
        start, begun = start + ARTICLE_CHARS, start
        window = text[start : start + ARTICLE_CHARS // 2]
        start += next((window.index(mark) + len(mark) for mark in _BREAKS if mark in window), 0)
        yield text[begun:start]
    yield text[start:]


def _paragraphs(text: str) -> list[str]:
    lines = [line.strip() for line in _LINE_NUMBER.sub("", text).splitlines()]
    if not (width := _wrap_width(lines)):
        return list(filter(None, lines))
    pieces = [line + _joint(line, following, width) for line, following in pairwise([*lines, ""])]
    return list(filter(None, "".join(pieces).split("\n")))


def _wrap_width(lines: list[str]) -> int | None:
    """Text is hard-wrapped if its lines mostly end where the page does, and not at a full stop."""
    pairs = [pair for pair in pairwise(lines) if all(pair)]
    if not pairs:
        return None
    width = sorted(len(line) for line, _ in pairs)[len(pairs) // 2]
    wrapped = sum(
        _is_full(line, following, width) and len(line) < 1.15 * width and line[-1] not in _ENDS
        for line, following in pairs
    )
    return width if width in _WRAP_WIDTHS and wrapped >= len(pairs) / 2 else None


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + len(following.partition(" ")[0]) > 0.9 * width


def _joint(line: str, following: str, width: int) -> str:
    if not (line and following and (following[0].islower() or _is_full(line, following, width))):
        return "\n"
    return "" if line[-1] == "-" and line[-2:-1].isalpha() else " "
