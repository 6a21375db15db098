"""Where a sheet's header and data begin, below any title."""

import re
import unicodedata
from collections.abc import Set
from statistics import median_high

from toolkit.files.numbers import is_missing, is_number
from toolkit.files.sheet import Sheet

_ROWS_SEARCHED = 100


def name_key(name: str) -> str:
    """What "Catégorie", "category.member" or "Rating (1-7)" is recognised by."""
    plain = unicodedata.normalize("NFKD", re.sub(r"[(\[]\d[^(\[]*[)\]]$", "", name)).casefold()
    return "".join(filter(str.isalnum, plain))


def name_keys(names: str) -> frozenset[str]:
    return frozenset(map(name_key, names.split()))


def find_header(sheet: Sheet, known: Set[str]) -> tuple[int | None, int]:
    """The indices of the header, if there is one, and of the first row of data."""
    if sheet.has_header is not None:
        return (0, 1) if sheet.has_header else (None, 0)
    rows = sheet.head(_ROWS_SEARCHED)
    width = median_high(map(_n_filled, rows))
    first = next((i for i, row in enumerate(rows) if not _is_title(row, width)), 0)
    data = next((i for i in range(len(rows)) if _starts_numbers(rows[i : i + 2], width)), first)
    after_gap = [i for i in range(1, len(rows)) if width > 1 and sheet.follows_gap(i)][:1]
    candidates = [*range(data + 1), *(i for i in after_gap if _n_names(rows[i], known) > 1)]
    best = max(candidates, key=lambda i: (_n_names(rows[i], known), -abs(len(rows[i]) - width)))
    # One known name is not enough in a title, nor in a list of words all on one line.
    is_doubtful = width > 1 and (_n_filled(rows[best]) == 1 or len(rows) == 1)
    if _n_names(rows[best], known) >= (2 if is_doubtful else 1):
        return best, best + 1
    # Right below other data, a row with text where its number should be is a typing error.
    has_data_above = any(_starts_numbers([row, rows[data]], width) for row in rows[:data])
    may_be_header = data > first and (not has_data_above or sheet.follows_gap(data - 1))
    if may_be_header and _labels_numbers(rows[data - 1], rows[data]):
        return data - 1, data
    return None, first if width > 1 else 0


def _n_filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_title(row: list[str], width: int) -> bool:
    return _n_filled(row) == 1 and (width > 1 or " " in "".join(row))


def _starts_numbers(rows: list[list[str]], width: int) -> bool:
    """A row that is wide enough for data, with a number that has another below it."""
    pairs = zip(rows[0], rows[-1], strict=False)
    has_numbers = any(is_number(a) and (is_number(b) or is_missing(b)) for a, b in pairs)
    return has_numbers and _n_filled(rows[0]) >= max(2, min(3, width))


def _n_names(row: list[str], known: Set[str]) -> int:
    """The row "word, 512" is data; "word, 1, 2, 3" is a header with numbered raters."""
    n_names = sum(name_key(cell) in known for cell in row if not is_number(cell))
    numbers = list(filter(is_number, row))
    counts_up = len(numbers) != 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    return n_names if counts_up or (n_names > 1 and all(map(str.isdigit, numbers))) else 0


def _labels_numbers(row: list[str], below: list[str]) -> bool:
    pairs = zip(row, below, strict=False)
    return any(is_number(b) and not is_number(a) and not is_missing(a) for a, b in pairs)
