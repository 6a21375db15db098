"""Which pages are left out, and why."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from toolkit.corpus.readers.source import MAX_PAGE_CHARS
from toolkit.corpus.wikitext import clean

# Every language has its own word for it, and old dumps do not mark redirects otherwise.
_REDIRECT = re.compile(r"\s*+#\w++\s*+:?\s*+\[\[")


class Skip(Exception):
    """A page is left out. The message is the reason that it is counted under."""


@contextmanager
def counting(skipped: Counter[str]) -> Iterator[None]:
    """Count a page that is left out or cannot be parsed, and go on."""
    try:
        yield
    except Skip as reason:
        skipped[str(reason)] += 1
    except (ValueError, RecursionError):
        skipped["malformed"] += 1


def check_length(text: str) -> None:
    if len(text) > MAX_PAGE_CHARS:
        raise Skip("too long")


def prose(wikitext: str, hidden_namespaces: tuple[str, ...] = ()) -> str:
    check_length(wikitext)
    if _REDIRECT.match(wikitext):
        raise Skip("redirect")
    if not (text := clean(wikitext, hidden_namespaces)):
        raise Skip("no prose")
    return text
