"""A corpus file, and the sizes that hold for every format."""

from pathlib import Path
from typing import NamedTuple

from toolkit.corpus.articles import CutOff

BATCH_BYTES = 8_000_000
# MediaWiki refuses to save a page of over 2 MiB.
MAX_PAGE_CHARS = 10_000_000
# One record or bz2 stream, decompressed. A stream of 100 pages is rarely over 10 MB.
MAX_RECORD_BYTES = 128_000_000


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

    def oversized(self, place: str) -> CutOff:
        return CutOff(
            f"{self.path} holds a record of over {MAX_RECORD_BYTES // 10**6} MB {place}, which is "
            "more than any article. If it is a dump with every revision, use pages-articles."
        )
