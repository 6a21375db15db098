"""A corpus file, and the sizes that hold for every format."""

from pathlib import Path
from typing import NamedTuple

from toolkit.corpus.articles import CutOff

BATCH_BYTES = 8_000_000
# MediaWiki refuses to save a page of over 2 MiB, and War and Peace has 3.2 million characters.
MAX_PAGE_CHARS = 10_000_000
# One record or bz2 stream, decompressed. A stream of 100 pages is rarely over 10 MB.
MAX_RECORD_BYTES = 128_000_000
# Prose shrinks to a quarter when it is compressed. Only endless repetition gets past these.
MAX_EXPANSION, _FREE_EXPANSION_BYTES = 250, 16_000_000


class Source(NamedTuple):
    path: Path
    digest: str
    wikipedia: bool
    text_column: str | None

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    def article_id(self, place: int | str) -> str:
        """The id of an article that has none but its place in this file."""
        return f"{self.digest[:12]}/{place}"

    def cut_off(self, place: str) -> CutOff:
        return CutOff(f"{self.path} is cut off or damaged {place}. Download or copy it again.")

    def check_expansion(self, n_packed: int, n_unpacked: int) -> None:
        if n_unpacked > MAX_EXPANSION * n_packed + _FREE_EXPANSION_BYTES:
            raise CutOff(
                f"{self.path} unpacks to over {MAX_EXPANSION} times its size, which no prose does. "
                "If you trust it, store it uncompressed and ingest that."
            )

    def oversized(self, place: str) -> CutOff:
        return CutOff(
            f"{self.path} holds a record of over {MAX_RECORD_BYTES // 10**6} MB {place}, which is "
            "more than any article. If it is a dump with every revision, use pages-articles."
        )
