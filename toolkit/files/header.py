"""Where a sheet's header and data begin, below any title."""

import re
import unicodedata
from collections.abc import Set
from statistics import median_high

from toolkit.files.numbers import is_missing, is_number
from toolkit.files.sheet import Sheet

MOST_TITLES = 10
_ROWS_SEARCHED = 100
_SERIES = [("v", 1), ("x", 1), ("column", 1), ("", 0)]
_QUALTRICS_IDS = '{"ImportId"'  # The row between the questions and the responses.


def name_key(name: str) -> str:
    """What "Catégorie", "category.member" or "Rating (1-7)" is recognised by."""
    plain = unicodedata.normalize("NFKD", re.sub(r"[(\[]\d[^(\[]*[)\]]$", "", name)).casefold()
    return "".join(filter(str.isalnum, plain))


def name_keys(names: str) -> frozenset[str]:
    return frozenset(map(name_key, names.split()))


def is_placeholder(header: list[str]) -> bool:
    """Whether these are the names that R, pandas or Excel give to columns that have none."""
    keys = [name_key(name) for name in header if name]
    series = ([f"{stem}{n}" for n in range(first, first + len(keys))] for stem, first in _SERIES)
    return keys == ["x"] or keys in series


def find_header(sheet: Sheet, known: Set[str]) -> tuple[int | None, int]:
    """The indices of the header, if there is one, and of the first row of data."""
    if sheet.has_header is not None:
        return (0, 1) if sheet.has_header else (None, 0)
    rows = sheet.head(_ROWS_SEARCHED)
    if found := _header_of_program(rows):
        return found
    width = median_high(map(_n_filled, rows))
    first = next((i for i, row in enumerate(rows) if not _is_title(row, width)), 0)
    data = next((i for i in range(len(rows)) if _starts_numbers(rows[i : i + 2], width)), first)
    if (at := _row_of_names(sheet, known, data, width)) is not None:
        return at, at + 1
    # Right below other data, a row with text where its number should be is a typing error.
    has_data_above = any(_starts_numbers([row, rows[data]], width) for row in rows[:data])
    may_be_header = data > first and (not has_data_above or sheet.follows_gap(data - 1))
    if may_be_header and _labels_numbers(rows[data - 1], rows[data]):
        return data - 1, data
    return None, first if width > 1 else 0


def _header_of_program(rows: list[list[str]]) -> tuple[int, int] | None:
    for index, row in enumerate(rows[1:], 1):
        if row[0].startswith(_QUALTRICS_IDS):
            return index - 1, index + 1
    return (0, 1) if len(rows) > 1 and is_placeholder(rows[0]) else None


def _row_of_names(sheet: Sheet, known: Set[str], data: int, width: int) -> int | None:
    """The row with the most known names. Below what looks like data, it takes two."""
    rows = sheet.head(_ROWS_SEARCHED)
    n_names = [_n_names(row, known) for row in rows]
    after_gap = [i for i in range(1, len(rows)) if sheet.follows_gap(i)][:1]
    all_words = [i for i, row in enumerate(rows[:MOST_TITLES]) if not any(map(is_number, row))]
    candidates = [*range(data + 1), *(i for i in after_gap + all_words if n_names[i] > 1)]
    best = max(candidates, key=lambda i: (n_names[i], -abs(len(rows[i]) - width)))
    # One known name is not enough in a title, nor in a list of words all on one line.
    is_doubtful = width > 1 and (_is_title(rows[best], width) or len(rows) == 1)
    return best if n_names[best] >= (2 if is_doubtful else 1) else None


def _n_filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_title(row: list[str], width: int) -> bool:
    if len(row) == width == 2 and not row[0]:  # pandas and R leave their index unnamed.
        return False
    return _n_filled(row) == 1 and (width > 1 or " " in "".join(row))


def _starts_numbers(rows: list[list[str]], width: int) -> bool:
    """A row that is wide enough for data, with a number that has another below it."""
    pairs = zip(rows[0], rows[-1], strict=False)
    has_numbers = any(is_number(a) and (is_number(b) or is_missing(b)) for a, b in pairs)
    return has_numbers and _n_filled(rows[0]) >= max(2, min(3, width))


def _n_names(row: list[str], known: Set[str]) -> int:
    """The row "word, 512" is data; "word, 1, 2, 3" is a header with numbered raters."""
    n_names = len({name_key(cell) for cell in row if not is_number(cell)} & known)
    numbers = list(filter(is_number, row))
    counts_up = len(numbers) != 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    return n_names if counts_up or (n_names > 1 and all(map(str.isdigit, numbers))) else 0


def _labels_numbers(row: list[str], below: list[str]) -> bool:
    pairs = zip(row, below, strict=False)
    return any(is_number(b) and not is_number(a) and not is_missing(a) for a, b in pairs)
