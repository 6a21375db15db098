"""What a corpus reader hands to the rest of the ingest."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Protocol

# Stands where the cleaner lost part of a sentence, such as a template that it cannot render.
HOLE = "\ufffc"


class Article(NamedTuple):
    article_id: str  # "enwiki/12": the same for one page in every format
    revision: int  # of two copies the later wins; 0 where the source has none
    title: str
    text: str  # prose, one paragraph a line
    language: str | None  # where the source says


class Batch(Protocol):
    """Whole articles from one file, for one worker. Cheap to make, and picklable."""

    @property
    def n_bytes(self) -> int:
        """Its share of the file's size on disk, for progress."""

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        """Yield the articles, and count each page left out under its reason."""


class CutOff(Exception):
    """A file ends early or is damaged. Everything whole before this place has been yielded."""
