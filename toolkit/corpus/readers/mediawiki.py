"""MediaWiki's XML export, in any version of its schema.

Text in XML cannot hold a bare "<", so searching for tags is exact, and it is several times faster
than a parser. It also confines damage to one page, and never expands a declared entity.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from toolkit.corpus.articles import Article
from toolkit.corpus.readers.pages import Skip, counting, prose
from toolkit.corpus.readers.source import Source
from toolkit.corpus.readers.wikis import wiki_at

START = re.compile(
    rb"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\])?\s*>)\s*+)*+<mediawiki[\s>]",
    re.DOTALL,
)
_NAMESPACE = re.compile(r'<namespace key="(-?\d+)"[^<>]*>([^<]+)<')
_LANGUAGE = re.compile(r"""xml:lang=["']([\w-]+)""")
_FILE_AND_CATEGORY = ("6", "14")
_CANONICAL_NAMESPACE = re.compile(
    r"(?:(?:User|Wikipedia|Project|File|Image|MediaWiki|Template|Help|Category|Portal)(?: talk)?"
    r"|Talk):"
)
_REVISION_ID = re.compile(rb"\s*<id>(\d{1,18})<")
_REFERENCE = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|apos);")


@dataclass(frozen=True)
class MediaWikiXml:
    source: Source
    wiki: str
    language: str | None
    namespaces: dict[str, str]

    def boundary(self, window: bytes) -> int | None:
        found = window.find(b"<page>")
        return found if found >= 0 else None

    def is_complete(self, data: bytes) -> bool:
        return data.rfind(b"</mediawiki>") > data.rfind(b"<page>")

    def articles(self, data: bytes, offset: int, skipped: Counter[str]) -> Iterator[Article]:
        for number, page in enumerate(data.split(b"<page>")[1:]):
            with counting(skipped):
                yield self._article(page, f"{offset}.{number}")

    def _article(self, page: bytes, place: str) -> Article:
        head, *revisions = page[: page.rindex(b"</page>")].split(b"<revision>")
        title = _element(head, b"title")
        if not self._is_article(_element(head, b"ns"), title):
            raise Skip("not an article")
        if b"<redirect" in head:
            raise Skip("redirect")
        revision = max(reversed(revisions), key=_revision_id)
        text = prose(_unescape(_content(revision, b"text")), self._hidden_namespaces())
        page_id = _element(head, b"id")
        article_id = f"{self.wiki}/{page_id}" if page_id else self.source.article_id(place)
        return Article(article_id, _revision_id(revision), title, text, self.language)

    def _is_article(self, namespace: str, title: str) -> bool:
        if namespace:
            return namespace == "0"
        prefix, colon, _ = title.partition(":")
        if self.namespaces:
            return not colon or prefix not in self.namespaces.values()
        return not _CANONICAL_NAMESPACE.match(title)

    def _hidden_namespaces(self) -> tuple[str, ...]:
        return tuple(self.namespaces[key] for key in _FILE_AND_CATEGORY if key in self.namespaces)


def from_header(source: Source, head: bytes) -> MediaWikiXml:
    header = head.partition(b"<page>")[0].decode(errors="replace")
    language = match[1] if (match := _LANGUAGE.search(header)) else None
    base = _element(header.encode(), b"base")
    wiki = wiki_at(base)
    name = (
        _element(header.encode(), b"dbname")
        or (wiki.name if wiki else urlsplit(base).netloc)
        or (f"{language.replace('-', '_')}wiki" if language else source.digest[:12])
    )
    return MediaWikiXml(source, name, language, dict(_NAMESPACE.findall(header)))


def _revision_id(revision: bytes) -> int:
    return int(match[1]) if (match := _REVISION_ID.match(revision)) else 0


def _element(xml: bytes, name: bytes) -> str:
    return _unescape(_content(xml, name)).strip()


def _content(xml: bytes, name: bytes) -> bytes:
    if (tag := xml.find(b"<" + name)) < 0:
        return b""
    start = xml.index(b">", tag) + 1
    if xml[start - 2 : start] == b"/>":
        return b""
    if xml.startswith(b"<![CDATA[", start):
        literal = xml[start + 9 : xml.index(b"]]></" + name, start)]
        return literal.replace(b"&", b"&amp;")
    return xml[start : xml.index(b"<", start)]


def _unescape(xml: bytes) -> str:
    text = xml.replace(b"&lt;", b"<").replace(b"&gt;", b">").replace(b"&quot;", b'"').decode()
    return _REFERENCE.sub(lambda match: html.unescape(match[0]), text).replace("&amp;", "&")
