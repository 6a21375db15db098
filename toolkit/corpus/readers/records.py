"""Articles from records whose text is already extracted: table rows and JSON objects."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from toolkit.corpus.articles import Article
from toolkit.corpus.readers.source import Source
from toolkit.corpus.readers.wikis import wiki_at
from toolkit.errors import ToolkitError

METADATA = ("id", "url", "title", "revid")
_TEXT_COLUMNS = ("text", "content", "body", "sentence", "sentences", "paragraph", "document")


def text_column(source: Source, columns: Collection[str]) -> str:
    """The column that the user named, else the one with a usual name, else the only one."""
    by_name = {column.strip().lower(): column for column in columns}
    wanted = [source.text_column.strip().lower()] if source.text_column else _TEXT_COLUMNS
    if source.text_column in columns:
        return str(source.text_column)
    if found := [by_name[name] for name in wanted if name in by_name]:
        return found[0]
    if len(columns) == 1 and not source.text_column:
        return next(iter(columns))
    raise ToolkitError(
        f'{source.path} has no column "{source.text_column or "text"}". '
        f"Choose one with --text-column: {', '.join(columns)}."
    )


def record_articles(
    source: Source, record: Mapping[str, Any], column: str, place: int, skipped: Counter[str]
) -> Iterator[Article]:
    """Yield the record's article, or count why it has none."""
    title = str(record.get("title") or "")
    text = record.get(column)
    if not isinstance(text, str) or not (text := _paragraphs(text, title)):
        skipped["no prose"] += 1
        return
    wiki = wiki_at(str(record.get("url")))
    page_id = record.get("id")
    yield Article(
        f"{wiki.name}/{page_id}" if wiki and page_id else source.article_id(place),
        0,
        title or source.path.name,
        text,
        wiki.language if wiki else None,
    )


def _paragraphs(text: str, title: str) -> str:
    lines = list(filter(None, map(str.strip, text.splitlines())))
    return "\n".join(lines[1:] if lines[:1] == [title] else lines)
