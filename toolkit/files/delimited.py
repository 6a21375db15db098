"""Text with one row a line: finding its separator and splitting it into cells."""

import csv
import re
import unicodedata
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.files.limits import check_size
from toolkit.files.numbers import is_number
from toolkit.files.sheet import Sheet, from_cells

SPACES = " "
_ALIGNED = "  "
_SEPARATORS = ["\t", ";", "|", ","]  # A tie goes to the one least likely to be inside a cell.
_BOUNDARY = "\x1f"
_SAMPLE_LINES = 200
_MOST_LINES_IN_A_CELL = 100
_COMMENT = re.compile(
    r"#+ +[^\d\s,;|]|#\w+ \w+: "  # but not the word "#" or a hashtag, with its count
    r"|sep=.$"  # Excel's hint
    r"|```\w*$|\|[ :]*---[-|: ]*$"  # Markdown's fence, and the rule under its header
)
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•]) +(?=[^\W\d])")
_WORD_COLON_NUMBER = re.compile(r"^([^\t;|,:]+): +([\d.,]+) *$")
_QUOTED_CELLS = re.compile(r'"[^"]*" "[^\t;|,]')  # as R's write.table has them
_QUOTED = r'"[^"]*"(?!\w)'
_NUMBER_WITH_COMMA = r"(?<![^\s;|])[-+−]?[\d.]+(?:,\d{3})*,\d[\d.]*%?(?![^\s;|])"
_NOT_A_SEPARATOR = re.compile(f"{_QUOTED}|{_NUMBER_WITH_COMMA}")


def read_delimited(path: Path, text: str) -> Sheet:
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    check_size(path, line=max(map(len, lines)))
    lines = _as_plain_rows(["" if _COMMENT.match(line) else line for line in lines])
    separator = _separator(_sample(lines))
    rows = pc.split_pattern(pa.array(_records(lines, separator), pa.string()), _BOUNDARY)
    return from_cells(path, rows, separator=separator)


def _sample(lines: list[str]) -> list[str]:
    return list(islice(filter(str.strip, lines), _SAMPLE_LINES))


def _as_plain_rows(lines: list[str]) -> list[str]:
    """Lists as they are typed: "1. robin", "- robin" and "robin: 5"."""
    if _is_usual(_BULLET, lines):
        lines = [_BULLET.sub("", line) for line in lines]
    if _is_usual(_WORD_COLON_NUMBER, lines):
        lines = [_WORD_COLON_NUMBER.sub(r"\1\t\2", line) for line in lines]
    return lines


def _is_usual(pattern: re.Pattern[str], lines: list[str]) -> bool:
    sample = _sample(lines)
    return 2 * sum(bool(pattern.match(line)) for line in sample) > len(sample)


def _separator(lines: list[str]) -> str:
    """The sign that splits the most lines. Spaces count only between words and numbers."""
    bare = [_NOT_A_SEPARATOR.sub("0", line) for line in lines]
    n_split = {sign: sum(sign in line for line in bare) for sign in _SEPARATORS}
    best = max(_SEPARATORS, key=n_split.__getitem__)
    spaced = [line.strip() for line in lines if _has_spaced_cells(line)]
    if 2 * n_split[best] >= len(lines) or (n_split[best] > 1 and best in bare[-1] and not spaced):
        return best
    if 2 * len(spaced) < len(lines):
        return _BOUNDARY
    aligned = {len(re.split("  +", line)) for line in spaced}
    return _ALIGNED if len(aligned) == 1 and aligned != {1} else SPACES


def _has_spaced_cells(line: str) -> bool:
    cells = line.split()
    return len(cells) > 1 and (any(map(is_number, cells)) or _QUOTED_CELLS.match(line) is not None)


def _records(lines: list[str], separator: str) -> list[str]:
    """Each line with its cells parted by _BOUNDARY, for Arrow to split them all at once."""
    if separator in (SPACES, _ALIGNED):
        lines = [line.strip() for line in lines]
        gap = re.compile(f"{separator}+")
        records = [gap.sub(_BOUNDARY, line) for line in lines]
    else:
        records = [line.replace(separator, _BOUNDARY) for line in lines]
    end = 0
    for start in [index for index, line in enumerate(lines) if '"' in line]:
        if start >= end and (quoted := _quoted_row(lines, start, separator)):
            cells, end = quoted
            records[start:end] = [_BOUNDARY.join(cells)] + [""] * (end - start - 1)
    return records


def _quoted_row(lines: list[str], start: int, separator: str) -> tuple[list[str], int] | None:
    """The row that starts here and the line after it, or None if its quote is just a character."""
    if separator == _ALIGNED:
        return None
    ahead = (f"{line}\n" for line in lines[start : start + _MOST_LINES_IN_A_CELL])
    reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return _padded_row(lines[start], start, separator)
    spanned = lines[start : start + reader.line_num]
    # Two stray quotes would swallow the whole rows between them.
    if len(spanned) > 1 and all(line.count(separator) >= len(cells) - 1 for line in spanned):
        return None
    return cells, start + len(spanned)


def _padded_row(line: str, start: int, separator: str) -> tuple[list[str], int] | None:
    """A row with spaces after a closing quote, which the csv module's strict mode refuses."""
    tight = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line)
    row = _quoted_row([tight], 0, separator) if tight != line else None
    return (row[0], start + 1) if row else None
