"""Values as text, the same in files and on stdout."""

import json
import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

MAX_DECIMALS = 3


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def as_text(value: Any) -> str:
    """A cell with every digit. Lists and structs become JSON."""
    if isinstance(value, bool | list | tuple | dict):
        return as_json(value)
    return "" if value is None else str(value)


def as_json(value: Any) -> str:
    """JSON has no NaN, and `json.dumps` no decimals."""
    if isinstance(value, dict):
        pairs = (f"{as_json(str(key))}: {as_json(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_json, value))}]"
    if is_number(value):
        return str(value) if math.isfinite(value) else "null"
    return json.dumps(value, ensure_ascii=False, default=str)


def as_line(texts: Iterable[str], special: re.Pattern[str], delimiter: str = ",") -> str:
    """A row of CSV. The csv module would leave a lone carriage return unquoted."""
    cells = (
        '"' + text.replace('"', '""') + '"' if special.search(text) else text for text in texts
    )
    return (delimiter.join(cells) or '""') + "\n"


def decimals(column: Iterable[Any]) -> int:
    """The fewest that show a whole column exactly, within reason."""
    finite = [float(value) for value in column if is_number(value) and math.isfinite(value)]
    exact = (n for n in range(MAX_DECIMALS) if all(round(x, n) == x for x in finite))
    return next(exact, MAX_DECIMALS)


def rounded(number: float, n_decimals: int) -> str:
    """With an exponent where it would round to nothing, as a p-value may."""
    is_moderate = number == 0 or 0.0005 <= abs(number) < 1e15
    return f"{number:.{n_decimals}f}" if is_moderate else f"{number:.1e}"
