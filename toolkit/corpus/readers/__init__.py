"""From files to articles. A file's format is told by its content, never by its name."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from toolkit.corpus.articles import Batch
from toolkit.corpus.readers import (
    cirrus,
    json_lines,
    mediawiki,
    multistream,
    parquet,
    plain_text,
    tables,
    wikiextractor,
)
from toolkit.corpus.readers.chunks import Format, byte_ranges, pieces, read_chunks
from toolkit.corpus.readers.folders import corpus_files
from toolkit.corpus.readers.source import Source
from toolkit.errors import ToolkitError
from toolkit.files.compression import DAMAGED, compression, open_binary

__all__ = ["batches", "corpus_files"]

_HEAD_BYTES = 1_000_000
_WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_FORMATS = (
    "MediaWiki XML, wikiextractor output, JSON Lines and CirrusSearch dumps "
    "(each plain, gz, bz2 or xz), and Parquet"
)


def batches(
    path: Path, digest: str, *, wikipedia: bool, text_column: str | None = None
) -> Iterator[Batch]:
    """Cut a file into batches for the workers, the same way every time."""
    source = Source(path, digest, wikipedia, text_column)
    head, encoding = _head(source)
    if head.startswith(parquet.MAGIC) and not compression(path):
        yield from parquet.batches(source)
    elif format := _format(source, head):
        yield from _cut(format, encoding)
    elif not wikipedia and tables.is_table(source, head):
        yield from tables.batches(source)
    elif not wikipedia and plain_text.is_text(head):
        yield from _cut(plain_text.PlainText(source), encoding)
    else:
        raise _unrecognised(source)


def _head(source: Source) -> tuple[bytes, str | None]:
    """The start of the content, and its encoding if that needs turning into UTF-8."""
    raw = _first_bytes(source, None)
    encoding = next((name for bom, name in _WIDE_ENCODINGS.items() if raw.startswith(bom)), None)
    head = _first_bytes(source, encoding) if encoding else raw
    return head.removeprefix(codecs.BOM_UTF8), encoding


def _first_bytes(source: Source, encoding: str | None) -> bytes:
    head = b""
    with open_binary(source.path) as file:
        try:
            for piece in pieces(file, encoding):
                head += piece
                if len(head) >= _HEAD_BYTES:
                    break
        except (*DAMAGED, UnicodeError) as error:
            if not head:
                raise source.cut_off("at its start") from error
    return head


def _format(source: Source, head: bytes) -> Format | None:
    if mediawiki.START.match(head):
        return mediawiki.from_header(source, head)
    if wikiextractor.START.match(head):
        return wikiextractor.Docs(source)
    if cirrus.is_cirrus(head):
        return cirrus.CirrusSearch(source, "text")
    if json_lines.START.match(head):
        return json_lines.from_head(source, head)
    return None


def _cut(format: Format, encoding: str | None) -> Iterator[Batch]:
    path = format.source.path
    if not encoding and not compression(path):
        yield from byte_ranges(format)
    elif multistream.is_multistream(path):
        yield from multistream.batches(format)
    else:
        with open_binary(path) as file:
            yield from read_chunks(format, file, encoding)


def _unrecognised(source: Source) -> ToolkitError:
    others = (
        "For your own text files and tables, use `tk ingest text`."
        if source.wikipedia
        else "So are CSV, TSV and Excel tables, and plain text with no markup or NUL bytes. "
        "Save it as one of these, in UTF-8."
    )
    return ToolkitError(f"{source.path} is in no known format. {_FORMATS} are read. {others}")
