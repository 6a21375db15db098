"""Headers of several rows, as merged cells make them: "Typicality" over "M" and "SD"."""

from collections.abc import Set
from itertools import filterfalse, zip_longest

from toolkit.files.header import name_key
from toolkit.files.numbers import is_missing, is_number
from toolkit.files.sheet import Sheet

_ROWS_SAMPLED = 50


def joined_header(sheet: Sheet, at: int, known: Set[str]) -> tuple[list[str], range]:
    """One name for each column, and the rows that the header at this index extends over."""
    rows = sheet.head(at + _ROWS_SAMPLED)
    if sheet.has_header:
        return rows[at], range(at, at + 1)
    numeric = _numeric_columns(rows[at + 2 :] or rows[at + 1 :])
    top = last = at
    while top and not sheet.follows_gap(top) and _heads_groups(rows[top - 1], rows[at], numeric):
        top -= 1
    labels = [cell for row in rows[top:at] for i, cell in enumerate(row) if cell and i in numeric]
    if len(labels) == 1 and name_key(labels[0]) not in known:
        top = at  # "Results" over all the numbers tells no columns apart: it is a title.
    if at + 2 < len(rows) and _divides_groups(rows[at + 1], numeric):
        last += 1
    names = rows[last]
    for upper in reversed(rows[top:last]):
        names = _joined(upper, names, numeric)
    return names, range(top, last + 1)


def _numeric_columns(rows: list[list[str]]) -> set[int]:
    """Empty ones too, such as that of a rater who gave up."""
    columns = [list(filterfalse(is_missing, c)) for c in zip_longest(*rows, fillvalue="")]
    return {i for i, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) >= len(cells)}


def _heads_groups(row: list[str], header: list[str], numeric: Set[int]) -> bool:
    """A title starts at the left edge. A group's label stands apart, over its numbers."""
    edge = next(i for i, name in enumerate(header) if name)
    labelled = [i for i, cell in enumerate(row) if cell and i > edge and not row[i - 1]]
    return bool(numeric & set(labelled)) and not any(map(is_number, row))


def _divides_groups(row: list[str], numeric: Set[int]) -> bool:
    """Nothing where the words are, and labels or raters' numbers where the numbers are."""
    labels = {i: cell for i, cell in enumerate(row) if not is_missing(cell)}
    if not labels or not labels.keys() <= numeric or all(i in numeric for i in range(min(labels))):
        return False
    counts_up = list(labels.values()) == [str(n + 1) for n in range(max(2, len(labels)))]
    return counts_up or not any(map(is_number, labels.values()))


def _joined(upper: list[str], lower: list[str], numeric: Set[int]) -> list[str]:
    """A merged cell is saved in its first column only, so a label holds until the next one."""
    names, group = [], ""
    for index, (above, name) in enumerate(zip_longest(upper, lower, fillvalue="")):
        if index in numeric:
            group = above or (group if name else "")
            names.append(f"{group} {name}".strip())
        else:
            group = ""
            names.append(name or above)
    return names
