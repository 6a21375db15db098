"""Tables that stand side by side under one header, with the same columns again and again."""

from collections.abc import Iterator, Sequence

from toolkit.files.column import Column
from toolkit.files.sheet import Sheet
from toolkit.files.table import Table


def side_by_side(table: Table) -> list[list[Column]]:
    """Blocks that start with words, and whose other columns are named alike. None, or several."""
    columns = [column for column in table.columns if column.key or column.sample]
    for size in range(2, len(columns) // 2 + 1) if table.header else ():
        blocks = [columns[start : start + size] for start in range(0, len(columns), size)]
        if all(_is_like(block, blocks[0]) for block in blocks):
            return blocks
    return []


def _is_like(block: Sequence[Column], first: Sequence[Column]) -> bool:
    same_names = [column.key for column in block[1:]] == [column.key for column in first[1:]]
    return same_names and block[0].is_text and any(c.key or c.is_numeric for c in block[1:])


def block_rows(block: Sequence[Column]) -> Iterator[tuple[int, list[str]]]:
    """The rows that this block fills, with their indices."""
    rows = zip(*(column.cells for column in block), strict=True)
    return ((index, list(row)) for index, row in enumerate(rows) if any(row))


def block_labels(sheet: Sheet, at: int) -> list[str]:
    """The row over the header, if it has a label just where the header starts over again."""
    if at == 0:
        return []
    above, header = sheet.row(at - 1), sheet.row(at)
    first = next(filter(None, header))
    starts = [index for index, name in enumerate(header) if name == first]
    labelled = [index for index, cell in enumerate(above) if cell]
    return above if len(starts) > 1 and labelled == starts else []
