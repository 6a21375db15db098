"""Writes MediaWiki dumps of given pages, laid out as Wikimedia's are."""

import bz2
from itertools import islice
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

FOOTER = "</mediawiki>\n"
NAMESPACES = {1: "Talk", 6: "File", 10: "Template", 14: "Category"}


class Page(NamedTuple):
    id: int
    title: str
    text: str
    ns: int = 0
    revision: int = 1
    redirect: str | None = None


def header(wiki="enwiki", language="en", namespaces=NAMESPACES):
    names = "".join(
        f'      <namespace key="{key}" case="first-letter">{name}</namespace>\n'
        for key, name in namespaces.items()
    )
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" '
        f'version="0.11" xml:lang="{language}">\n'
        "  <siteinfo>\n"
        "    <sitename>Wikipedia</sitename>\n"
        f"    <dbname>{wiki}</dbname>\n"
        f"    <base>https://{language}.wikipedia.org/wiki/Main_Page</base>\n"
        f"    <namespaces>\n{names}    </namespaces>\n"
        "  </siteinfo>\n"
    )


def page_xml(page):
    redirect = f"    <redirect title={quoteattr(page.redirect)} />\n" if page.redirect else ""
    text = escape(page.text, {'"': "&quot;"})
    return (
        "  <page>\n"
        f"    <title>{escape(page.title)}</title>\n"
        f"    <ns>{page.ns}</ns>\n"
        f"    <id>{page.id}</id>\n{redirect}"
        "    <revision>\n"
        f"      <id>{page.revision}</id>\n"
        "      <contributor>\n        <id>99</id>\n      </contributor>\n"
        f'      <text bytes="{len(page.text.encode())}" xml:space="preserve">{text}</text>\n'
        "    </revision>\n"
        "  </page>\n"
    )


def xml(pages, **site):
    """The bytes of an uncompressed dump. `site` is passed to `header`."""
    return (header(**site) + "".join(map(page_xml, pages)) + FOOTER).encode()


def write_multistream(path, pages, pages_per_stream=100, **site):
    """Write the dump at `path` and its index beside it, and return the index's path."""
    stem = path.name.split(".")[0].removesuffix("-multistream")
    index = path.with_name(f"{stem}-multistream-index.txt.bz2")
    pages = iter(pages)
    with path.open("wb") as dump, bz2.open(index, "wt", encoding="utf-8") as lines:
        dump.write(bz2.compress(header(**site).encode()))
        while group := list(islice(pages, pages_per_stream)):
            lines.writelines(f"{dump.tell()}:{page.id}:{page.title}\n" for page in group)
            dump.write(bz2.compress("".join(map(page_xml, group)).encode()))
        dump.write(bz2.compress(FOOTER.encode()))
    return index
