"""Numbers as people write them: with a decimal point or comma, and grouped digits."""

import math
import re
from collections.abc import Iterable

_MISSING = re.compile(r"|#?n[/.]?a\.?|<na>|nan|null|none|#div/0!|#null!|[.–—]|--?", re.IGNORECASE)
_GROUPING = " '’\u00a0\u2009\u202f"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}{_GROUPING}]\d{{3}})+"
    digits = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+]?\d+)?(?:\s?%)?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = {
    mark: str.maketrans(dict.fromkeys(f".,%{_GROUPING}", "") | {mark: ".", "−": "-"})
    for mark in _PATTERNS
}


def is_missing(text: str) -> bool:
    """For cells that should hold numbers. Among words, "null" and "nan" are words."""
    return _MISSING.fullmatch(text) is not None


def is_number(text: str) -> bool:
    return bool(readings(text))


def readings(text: str) -> dict[str, float]:
    """The value under each decimal mark that fits: "1,234" has two, and "1,5" one."""
    values = {
        mark: float(text.translate(_PLAIN[mark]))
        for mark, pattern in _PATTERNS.items()
        if pattern.fullmatch(text)
    }
    return {mark: number for mark, number in values.items() if math.isfinite(number)}


def decimal_mark(texts: Iterable[str]) -> str:
    """The mark on which all the cells that have only one reading agree, if there is one."""
    marks = {mark for found in map(readings, texts) if len(found) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else ""


def value(text: str, marks: str) -> float | None:
    """None if the text is no number, or has two readings and `marks` names no decimal mark."""
    found = readings(text)
    if len(set(found.values())) > 1:
        found = {mark: found[mark] for mark in marks}
    return min(found.values(), key=abs, default=None)
