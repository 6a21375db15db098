"""Cuts a file of records into batches, whatever the records are."""

import codecs
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO, Protocol

from toolkit.corpus.articles import Article, Batch
from toolkit.corpus.readers.source import BATCH_BYTES, MAX_RECORD_BYTES, Source
from toolkit.files.compression import DAMAGED

WINDOW_BYTES = 256_000


class Format(Protocol):
    """Records one after the other, in UTF-8 or another superset of ASCII."""

    @property
    def source(self) -> Source: ...

    def boundary(self, window: bytes) -> int | None:
        """An early place in these bytes where one record has ended and the next has not begun."""

    def is_complete(self, data: bytes) -> bool:
        """Whether a whole file can end with these records."""

    def articles(self, data: bytes, offset: int, skipped: Counter[str]) -> Iterator[Article]: ...


@dataclass(frozen=True)
class Chunk:
    """Records that the parent process had to decompress or transcode."""

    format: Format
    data: bytes
    offset: int
    is_last: bool
    n_bytes: int

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        yield from self.format.articles(self.data, self.offset, skipped)
        if self.is_last and not self.format.is_complete(self.data):
            raise self.format.source.cut_off(_after(self.offset + len(self.data)))


@dataclass(frozen=True)
class ByteRange:
    """Records that the worker reads for itself."""

    format: Format
    offset: int
    n_bytes: int
    is_last: bool

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        with self.format.source.path.open("rb") as file:
            data = read_at(file, self.offset, self.n_bytes)
        return Chunk(self.format, data, self.offset, self.is_last, self.n_bytes).articles(skipped)


def read_at(file: BinaryIO, offset: int, n_bytes: int) -> bytes:
    file.seek(offset)
    return file.read(n_bytes)


def byte_ranges(format: Format) -> Iterator[Batch]:
    """Batches of an uncompressed file, of which only a window at each cut is read here."""
    start, size = 0, format.source.size
    with format.source.path.open("rb") as file:
        while start < size:
            stop = _next_cut(format, file, start + BATCH_BYTES)
            if stop is None:
                yield ByteRange(format, start, BATCH_BYTES, False)
                raise format.source.oversized(_after(start + BATCH_BYTES))
            yield ByteRange(format, start, stop - start, stop == size)
            start = stop


def _next_cut(format: Format, file: BinaryIO, offset: int) -> int | None:
    size = format.source.size
    # The windows overlap, so that none hides a boundary by cutting through it.
    for start in range(offset, offset + MAX_RECORD_BYTES, WINDOW_BYTES // 2):
        if start >= size:
            return size
        if (found := format.boundary(read_at(file, start, WINDOW_BYTES))) is not None:
            return start + found
    return None


def read_chunks(
    format: Format, file: BinaryIO, encoding: str | None, done: int = 0
) -> Iterator[Batch]:
    """Batches of a file that can only be read from start to end; `done` bytes are behind us."""
    source, pending, offset, searched = format.source, bytearray(), 0, BATCH_BYTES
    try:
        for piece in pieces(file, encoding):
            pending += piece
            while len(pending) >= searched + WINDOW_BYTES:
                found = format.boundary(bytes(pending[searched : searched + WINDOW_BYTES]))
                if found is None:
                    searched += WINDOW_BYTES // 2
                    continue
                cut, position = searched + found, os.lseek(file.fileno(), 0, os.SEEK_CUR)
                source.check_expansion(position, offset + cut)
                yield Chunk(format, bytes(pending[:cut]), offset, False, position - done)
                del pending[:cut]
                offset, searched, done = offset + cut, BATCH_BYTES, position
            if searched > BATCH_BYTES + MAX_RECORD_BYTES:
                yield Chunk(format, bytes(pending[:BATCH_BYTES]), offset, False, 0)
                raise source.oversized(_after(offset + BATCH_BYTES))
    except (*DAMAGED, UnicodeError) as error:
        yield Chunk(format, bytes(pending), offset, False, source.size - done)
        raise source.cut_off(_after(offset + len(pending))) from error
    yield Chunk(format, bytes(pending), offset, True, source.size - done)


def pieces(file: BinaryIO, encoding: str | None) -> Iterator[bytes]:
    """The file's content, turned into UTF-8 if an encoding is given."""
    # Unlike `read`, `read1` hands over what came before any damage.
    raw = iter(lambda: file.read1(WINDOW_BYTES), b"")  # type: ignore[attr-defined]
    return (text.encode() for text in codecs.iterdecode(raw, encoding)) if encoding else raw


def _after(offset: int) -> str:
    return f"after {offset:,} bytes of text"
