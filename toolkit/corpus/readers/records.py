"""Articles from records whose text is already extracted: table rows and JSON objects."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from toolkit.corpus.articles import Article
from toolkit.corpus.readers.pages import Skip, check_length, counting
from toolkit.corpus.readers.source import Source
from toolkit.corpus.readers.wikis import wiki_at
from toolkit.corpus.wikitext import tidy_extracted
from toolkit.errors import ToolkitError

Record = Mapping[str, Any]

METADATA = ("id", "url", "title", "revid")
_TEXT_COLUMNS = ("text", "content", "body", "sentence", "sentences", "paragraph", "document")


def text_column(source: Source, columns: Collection[str]) -> str:
    if column := find_text_column(source, columns):
        return column
    raise no_text_column(source, columns)


def find_text_column(source: Source, columns: Collection[str]) -> str | None:
    """The column that the user named, else the first with a usual name."""
    if source.text_column in columns:
        return source.text_column
    by_name = {column.strip().lower(): column for column in columns}
    wanted = [source.text_column.strip().lower()] if source.text_column else _TEXT_COLUMNS
    return next((by_name[name] for name in wanted if name in by_name), None)


def no_text_column(source: Source, columns: Collection[str]) -> ToolkitError:
    return ToolkitError(
        f'{source.path} has no column "{source.text_column or "text"}". '
        f"Choose one with --text-column: {', '.join(columns)}."
    )


def record_article(source: Source, record: Record, column: str, place: int | str) -> Article:
    title, text = str(record.get("title") or ""), record.get(column)
    wiki, page_id = wiki_at(str(record.get("url"))), record.get("id")
    if not isinstance(text, str):
        raise Skip("no prose")
    check_length(text)
    text = _paragraphs(text, title)
    if wiki or source.wikipedia:
        text = tidy_extracted(text)
    if not text:
        raise Skip("no prose")
    return Article(
        f"{wiki.name}/{page_id}" if wiki and page_id else source.article_id(place),
        revision_number(record.get("revid")),
        title or source.path.name,
        text,
        wiki.language if wiki else None,
    )


def revision_number(value: object) -> int:
    return int(str(value)) if re.fullmatch(r"\d{1,18}", str(value)) else 0


def _paragraphs(text: str, title: str) -> str:
    lines = list(filter(None, map(str.strip, text.splitlines())))
    return "\n".join(lines[1:] if lines[:1] == [title] else lines)


@dataclass(frozen=True)
class Rows:
    """Rows that the parent process had to read."""

    source: Source
    column: str
    rows: Sequence[Record]
    first_row: int
    n_bytes: int

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        for place, row in enumerate(self.rows, self.first_row):
            with counting(skipped):
                yield record_article(self.source, row, self.column, place)
