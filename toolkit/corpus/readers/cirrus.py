"""CirrusSearch dumps: for each page, a line with its id and a line with the page."""

import re
from collections import Counter
from collections.abc import Iterator

from toolkit.corpus.articles import Article
from toolkit.corpus.readers.json_lines import JsonLines, parse
from toolkit.corpus.readers.pages import Skip, counting, prose
from toolkit.corpus.readers.records import Record, record_article, revision_number

_ID_LINE = re.compile(rb'\{ *"index" *: *\{')

_ID = re.compile(rb'"_id" *: *"?(\d+)')
_PAGE_LINE = re.compile(rb"\n(?!" + _ID_LINE.pattern + rb")[^\n]*+\n")
_PAGE_WITHOUT_ID_LINE = re.compile(rb'\{[^\n]*"source_text" *:')


def is_cirrus(head: bytes) -> bool:
    first_line = head.partition(b"\n")[0]
    is_page = _PAGE_WITHOUT_ID_LINE.match(first_line) and b'"page_id"' in first_line
    return bool(is_page or _ID_LINE.match(head))


class CirrusSearch(JsonLines):
    def boundary(self, window: bytes) -> int | None:
        return match.end() if (match := _PAGE_LINE.search(window)) else None

    def is_complete(self, data: bytes) -> bool:
        last_line = data.rstrip().rpartition(b"\n")[2]
        return super().is_complete(data) and not _ID_LINE.match(last_line)

    def articles(self, data: bytes, offset: int, skipped: Counter[str]) -> Iterator[Article]:
        page_id = None
        for line in data.split(b"\n"):
            if _ID_LINE.match(line):
                page_id = int(match[1][:18]) if (match := _ID.search(line)) else None
            elif line.strip():
                with counting(skipped):
                    yield self._article(parse(line), page_id, offset)
                page_id = None
            offset += len(line) + 1

    def _article(self, page: Record, page_id: int | None, offset: int) -> Article:
        if page.get("namespace"):
            raise Skip("not an article")
        wiki, page_id = page.get("wiki"), page.get("page_id", page_id)
        # The field "text" has lost its paragraphs, and runs lists and references into the prose.
        if isinstance(wikitext := page.get("source_text"), str):
            text = prose(wikitext)
        else:
            text = record_article(self.source, page, self.column, offset).text
        return Article(
            f"{wiki}/{page_id}" if wiki and page_id else self.source.article_id(offset),
            revision_number(page.get("version")),
            str(page.get("title", "")),
            text,
            str(page.get("language") or "") or None,
        )
