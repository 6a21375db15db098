"""From ranges of characters to ranges of a tokenizer's pieces."""

from bisect import bisect_left, bisect_right
from typing import Any, NamedTuple

Pieces = tuple[int, ...]


class Span(NamedTuple):
    """Some pieces of a sequence. Spans of equal sequences share a forward pass."""

    pieces: Pieces
    start: int
    end: int


class Tokenised:
    """A tokenised text, in which spans of characters are looked up."""

    def __init__(self, encoding: Any) -> None:
        self.pieces: Pieces = tuple(encoding.ids)
        added = encoding.special_tokens_mask
        self.first = added.index(0) if 0 in added else len(added)
        self.last = self.first + added.count(0)
        self._encoding = encoding

    def span(self, char_start: int, char_end: int, max_length: int) -> Span:
        # Listing all the offsets would take longer than a GPU does over the sentence.
        own, offsets = range(self.first, self.last), self._encoding.token_to_chars
        start = bisect_right(own, char_start, key=lambda piece: offsets(piece)[1])
        end = bisect_left(own, char_end, key=lambda piece: offsets(piece)[0])
        if len(self.pieces) <= max_length:
            return Span(self.pieces, self.first + start, self.first + end)
        room = max_length - (len(self.pieces) - len(own))
        left = min(max(0, (start + end - room) // 2), start, len(own) - room)
        window = self.pieces[self.first + left : self.first + left + room]
        pieces = self.pieces[: self.first] + window + self.pieces[self.last :]
        return Span(pieces, self.first + start - left, self.first + min(end - left, room))
