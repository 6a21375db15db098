"""What a word is, and where given words and phrases stand, for whole arrays of sentences.

A word is a run of letters, marks and digits. A hyphen or apostrophe inside it belongs to it, so
"round-robin" holds no "robin". A possessive 's is dropped.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Indices = NDArray[np.int64]

# In these languages an apostrophe parts two words: l'oiseau, dell'acqua.
_ELIDING = {"fr", "it", "ca", "oc", "co", "wa"}
_GAP_CODES = 1 << 16


class Tokens:
    """The words of some sentences, as byte ranges of one buffer."""

    def __init__(self, sentences: pa.Array, language: str) -> None:
        plain = pc.replace_substring(sentences, "’", "'")
        lines = pc.binary_join_element_wise(plain, "", "\n\n")
        self._offsets = np.frombuffer(lines.buffers()[1], np.int32, len(lines) + 1)
        self._bytes = np.frombuffer(lines.buffers()[2] or b"", np.uint8, self._offsets[-1])
        in_word = _word_bytes(self._bytes, language in _ELIDING)
        edges = np.flatnonzero(np.diff(in_word, prepend=False))
        self.starts, self.ends = edges[0::2], edges[1::2]
        self._first = np.searchsorted(self.starts, self._offsets)

    @property
    def words(self) -> pa.Array:
        # Words and the gaps between them alternate, so the buffer can be read as strings as it is.
        edges = np.zeros(2 * len(self.starts) + 1, np.int32)
        edges[1::2], edges[2::2] = self.starts, self.ends
        buffers = pa.py_buffer(edges), pa.py_buffer(self._bytes)
        pieces = pa.StringArray.from_buffers(len(edges) - 1, *buffers)
        return pieces.take(np.arange(1, len(pieces), 2, dtype=np.int32))

    @property
    def lengths(self) -> Indices:
        """The number of words in each sentence."""
        return np.diff(self._first)

    def sentence_of(self, tokens: Indices) -> Indices:
        return np.searchsorted(self._first, tokens, side="right") - 1

    def gap_before(self, tokens: Indices) -> Indices:
        """A code for what stands between each word and the one before: length and first byte."""
        start = self.ends[tokens - 1]
        return np.minimum(self.starts[tokens] - start, 255) * 256 + self._bytes[start]

    def characters(self, sentences: Indices, places: Indices) -> Indices:
        """Turn places in the buffer into character offsets within their sentences."""
        continuations = np.flatnonzero(self._bytes & 0xC0 == 0x80)
        starts = self._offsets[sentences]
        extra = np.searchsorted(continuations, places) - np.searchsorted(continuations, starts)
        return places - starts - extra

    def counts(self) -> pa.Table:
        """Each word in lower case, with its count. A word may have a row for each spelling."""
        counted = pc.value_counts(self.words)
        return pa.table({"word": pc.utf8_lower(counted.field(0)), "count": counted.field(1)})


def _word_bytes(data: NDArray[np.uint8], elides: bool) -> NDArray[np.bool_]:
    in_word = ((data | 32) - 97 < 26) | (data - 48 < 10)
    wide = np.flatnonzero(data >= 128)
    codes = np.frombuffer(data[wide].tobytes().decode().encode("utf-32-le"), np.uint32)
    distinct, which = np.unique(codes, return_inverse=True)
    is_letter = np.array([unicodedata.category(chr(c))[0] in "LMN" for c in distinct], bool)
    in_word[wide] = np.repeat(is_letter[which], 2 + (codes >= 0x800) + (codes >= 0x10000))

    def inside_words(mark: str) -> Indices:
        places = np.flatnonzero(data == ord(mark))
        return places[in_word[places - 1] & in_word[places + 1]]

    in_word[inside_words("-")] = True
    if not elides:
        apostrophes = inside_words("'")
        possessive = (data[apostrophes + 1] | 32 == ord("s")) & ~in_word[apostrophes + 2]
        in_word[apostrophes[~possessive]] = True
        in_word[apostrophes[possessive] + 1] = False
    return in_word


class Matches(NamedTuple):
    form: Indices  # place in the matcher's list
    first: Indices  # tokens
    last: Indices


class Matcher:
    """Finds whole words and phrases by walking a trie, one level at a time for all at once."""

    def __init__(self, forms: Sequence[str], language: str) -> None:
        tokens = Tokens(pa.array(forms, pa.string()), language)
        encoded = tokens.words.dictionary_encode()
        self._vocabulary = encoded.dictionary
        ids = encoded.indices.to_numpy().astype(np.int64)
        lengths = tokens.lengths
        firsts = np.cumsum(lengths) - lengths
        # "C++" and ".22" are not made of words, and must not be taken for "C" and "22".
        self.can_match = np.array([_is_words(form) for form in forms], bool) & (lengths > 0)
        self._levels: list[tuple[pa.Array, Indices]] = []
        alive = np.flatnonzero(self.can_match)
        keys = ids[firsts[alive]]
        while len(alive):
            distinct, nodes = np.unique(keys, return_inverse=True)
            depth = len(self._levels) + 1
            ends_here = lengths[alive] == depth
            form_at = np.full(len(distinct), -1)
            form_at[nodes[ends_here]] = alive[ends_here]
            self._levels.append((pa.array(distinct), form_at))
            alive, nodes = alive[~ends_here], nodes[~ends_here]
            keys = self._keys(nodes, tokens, firsts[alive] + depth, ids)

    def find(self, tokens: Tokens) -> Matches:
        ids = _places(tokens.words, self._vocabulary)
        first = np.flatnonzero(ids >= 0)
        keys = ids[first]
        found = [np.empty((3, 0), np.int64)]
        for depth, (distinct, form_at) in enumerate(self._levels):
            nodes = _places(pa.array(keys), distinct)
            first, nodes = first[nodes >= 0], nodes[nodes >= 0]
            whole = form_at[nodes] >= 0
            found.append(np.stack([form_at[nodes[whole]], first[whole], first[whole] + depth]))
            goes_on = np.flatnonzero(first + depth + 1 < len(ids))
            goes_on = goes_on[ids[first[goes_on] + depth + 1] >= 0]
            first = first[goes_on]
            keys = self._keys(nodes[goes_on], tokens, first + depth + 1, ids)
        matches = Matches(*np.concatenate(found, axis=1))
        phrases = np.flatnonzero(matches.last > matches.first)
        split = tokens.sentence_of(matches.first[phrases]) != tokens.sentence_of(
            matches.last[phrases]
        )
        return Matches(*(np.delete(column, phrases[split]) for column in matches))

    def _keys(self, nodes: Indices, tokens: Tokens, following: Indices, ids: Indices) -> Indices:
        edges = nodes * len(self._vocabulary) + ids[following]
        return edges * _GAP_CODES + tokens.gap_before(following)


def _is_words(form: str) -> bool:
    ends = form[:1] + form[-1:]
    possessive = form.lower().endswith(("'s", "’s"))
    return not possessive and all(unicodedata.category(end)[0] in "LMN" for end in ends)


def _places(values: pa.Array, among: pa.Array) -> Indices:
    return pc.index_in(values, value_set=among).fill_null(-1).to_numpy().astype(np.int64)
