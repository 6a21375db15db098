"""Reading some words' vectors from a word2vec file (binary or text) or a GloVe file.

The file is streamed and only the wanted vectors are parsed, since such files run to gigabytes.
"""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from toolkit.errors import ToolkitError
from toolkit.files.compression import DAMAGED, open_binary
from toolkit.models.vectors import Matrix, unit

_MAX_LINE = 1_000_000


def read_vectors(path: Path, words: Iterable[str]) -> dict[str, Matrix]:
    """Unit vectors. A word is looked for as it is, then in lower case; "_" may join a phrase."""
    spellings = {
        word: [form.replace(" ", j).encode() for form in (word, word.lower()) for j in "_ "]
        for word in words
    }
    wanted = set(chain.from_iterable(spellings.values()))
    try:
        with io.BufferedReader(open_binary(path), 1 << 20) as file:  # type: ignore[type-var]
            found = dict(reversed(list(_entries(file, wanted))))
    except (ValueError, *DAMAGED) as error:
        raise ToolkitError(
            f"Cannot read word vectors from {path}: {error}.\n"
            "Give a whole word2vec file (binary or text) or GloVe file, plain or compressed."
        ) from None
    usable = {form: unit(vector) for form, vector in found.items() if vector.any()}
    firsts = {
        word: next((f for f in forms if f in usable), None) for word, forms in spellings.items()
    }
    return {word: usable[form] for word, form in firsts.items() if form}


def _entries(file: Any, wanted: set[bytes]) -> Iterator[tuple[bytes, Matrix]]:
    first = file.readline(_MAX_LINE).removeprefix(codecs.BOM_UTF8)
    header = first.split()
    lines = iter(lambda: file.readline(_MAX_LINE), b"")
    if len(header) != 2 or not all(field.isdigit() for field in header):
        return _text(chain([first], lines), len(header) - 1, None, wanted, 1)
    n_words, width = map(int, header)
    if _is_text(file.peek(_MAX_LINE).partition(b"\n")[0], width):
        return _text(lines, width, n_words, wanted, 2)
    return _binary(file, width, n_words, wanted)


def _is_text(line: bytes, width: int) -> bool:
    numbers = line.split()[1:]
    return len(numbers) >= width and not b"".join(numbers[-width:]).strip(b"0123456789+-.,eE")


def _text(
    lines: Iterable[bytes], width: int, n_words: int | None, wanted: set[bytes], start: int
) -> Iterator[tuple[bytes, Matrix]]:
    starts, n_read = {form.split()[0] for form in wanted}, 0
    for number, line in enumerate(lines, start):
        if not line.strip():
            continue
        n_read += 1
        if n_read == 1 or line.split(None, 1)[0] in starts:
            word, *numbers = line.replace(b",", b".").rsplit(None, width)
            if width < 2 or len(numbers) != width or not _is_text(line, width):
                raise ValueError(f"line {number} is not a word and its numbers")
            yield word, np.array(numbers, np.float32)
    if n_words not in (None, n_read) or not n_read:
        raise ValueError(f"it ends after {n_read:,} words")


def _binary(
    file: Any, width: int, n_words: int, wanted: set[bytes]
) -> Iterator[tuple[bytes, Matrix]]:
    block, place = b"", 0
    for number in range(n_words):
        if len(block) - place < 4 * width + 4096:
            block, place = block[place:] + file.read(1 << 24), 0
        space = block.find(b" ", place)
        if space < 0 or space + 4 * width >= len(block):
            raise ValueError(f"it ends after {number:,} of {n_words:,} words")
        if (word := block[place:space].lstrip(b"\n")) in wanted:
            yield word, np.frombuffer(block, "<f4", width, space + 1).copy()
        place = space + 1 + 4 * width
