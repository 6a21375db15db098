"""Wikimedia's multistream dumps: bz2 streams of whole pages, which workers decompress.

A stream's header can be found by its bytes, so the index file is not needed.
"""

import bz2
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from toolkit.corpus.articles import Article, Batch
from toolkit.corpus.readers.chunks import WINDOW_BYTES, Format, read_at, read_chunks
from toolkit.corpus.readers.source import BATCH_BYTES, MAX_RECORD_BYTES
from toolkit.files.compression import BZ2_STREAM

_COMPRESSED_BATCH_BYTES = BATCH_BYTES // 4
_LONGEST_SHARED_STREAM = BATCH_BYTES
# All the streams of one batch, decompressed: 250 times their size, where prose gives four.
MAX_EXPANDED_BATCH_BYTES = 500_000_000


@dataclass(frozen=True)
class Streams:
    format: Format
    offset: int
    n_bytes: int
    is_last: bool

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        source, damaged, xml, expanded = self.format.source, [], b"", 0
        for offset, stream in self._streams():
            xml, is_whole = _decompress(stream, MAX_RECORD_BYTES)
            expanded += len(xml)
            if len(xml) == MAX_RECORD_BYTES or expanded > MAX_EXPANDED_BATCH_BYTES:
                raise source.oversized(f"at byte {offset:,}")
            source.check_expansion(offset + len(stream) - self.offset, expanded)
            yield from self.format.articles(xml, offset, skipped)
            if not is_whole:
                damaged.append(offset)
        if self.is_last and not self.format.is_complete(xml):
            damaged.append(self.offset + self.n_bytes)
        if damaged:
            raise source.cut_off(f"at byte {damaged[0]:,}")

    def _streams(self) -> Iterator[tuple[int, bytes]]:
        with self.format.source.path.open("rb") as file:
            data = read_at(file, self.offset, self.n_bytes)
        starts = [0, *(match.start() for match in BZ2_STREAM.finditer(data, 1)), len(data)]
        return ((self.offset + start, data[start:stop]) for start, stop in pairwise(starts))


def is_multistream(path: Path) -> bool:
    """Wikimedia gives the header a stream of its own. Parallel compressors cut anywhere."""
    with path.open("rb") as file:
        head = file.read(WINDOW_BYTES)
    if not (second := BZ2_STREAM.search(head, 1)):
        return False
    header, is_whole = _decompress(head[: second.start()], WINDOW_BYTES)
    return is_whole and header.rstrip().endswith(b"</siteinfo>")


def batches(format: Format) -> Iterator[Batch]:
    start, size = 0, format.source.size
    with format.source.path.open("rb") as file:
        while start < size:
            stop = _next_stream(file, start + _COMPRESSED_BATCH_BYTES, size)
            if stop is None:
                # Dumps that are not multistream may still be a few huge streams end to end.
                file.seek(start)
                yield from read_chunks(format, bz2.BZ2File(file), None, start)  # type: ignore[arg-type]
                return
            yield Streams(format, start, stop - start, stop == size)
            start = stop


def _next_stream(file: BinaryIO, offset: int, size: int) -> int | None:
    for start in range(offset, offset + _LONGEST_SHARED_STREAM, WINDOW_BYTES // 2):
        if start >= size:
            return size
        if header := BZ2_STREAM.search(read_at(file, start, WINDOW_BYTES)):
            return start + header.start()
    return None


def _decompress(stream: bytes, limit: int) -> tuple[bytes, bool]:
    """What one stream holds, and whether that is all that it should."""
    # Several times as fast as the standard library's decoder, and it checks the same checksums.
    import indexed_bzip2

    with suppress(RuntimeError, ValueError), indexed_bzip2.open(io.BytesIO(stream), 1) as file:
        data = file.read(limit)
        # It passes over what follows a stream, such as another with a damaged header.
        return data, file.tell_compressed() == 8 * len(stream)
    with suppress(OSError):  # Only this one gives the blocks that came before the damage.
        return bz2.BZ2Decompressor().decompress(stream, limit), False
    return b"", False
