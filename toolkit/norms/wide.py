"""Tables with categories or exemplars across the page, turned into a row for each item."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from toolkit import console
from toolkit.errors import ToolkitError, unknown
from toolkit.files.blocks import block_rows, side_by_side
from toolkit.files.column import Column
from toolkit.files.header import MOST_TITLES
from toolkit.files.numbers import is_missing, is_number
from toolkit.files.table import Table, listed
from toolkit.norms.choices import Choices
from toolkit.norms.names import KNOWN, REMARKS
from toolkit.norms.surveys import from_exemplar_columns

SAME_ITEMS = 0.8  # Categories share some members; groups of raters share nearly all.
_LIST = ["category", "exemplar"]


def lengthened(table: Table, choices: Choices) -> tuple[Table, Choices]:
    """The table with a row for each item, and the choices that still apply to it."""
    if choices.layout == "exemplar-columns":
        long = from_exemplar_columns(_headed(table), choices)
        return long, replace(choices, rating_column=None)
    if choices.layout:
        if choices.layout not in _LAYOUTS:
            raise unknown("layout", choices.layout, [*_LAYOUTS, "exemplar-columns"])
        return _LAYOUTS[choices.layout](table), choices
    if choices.category_column or choices.exemplar_column:
        return table, choices
    if blocks := _item_blocks(table):
        _check_items_differ(table, [block[0] for block in blocks])
        return _from_blocks(table, blocks), choices
    if not choices.category and _is_grid_of_words(table):
        _check_headed_by_categories(_headed(table))
        return _from_category_columns(table), choices
    return table, choices


def _headed(table: Table) -> Table:
    """Nothing marks a row of categories as a header, so it was taken for data."""
    if table.header:
        return table
    rows = table.body.head(MOST_TITLES)
    return table.under_row(next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), 0))


def _filled_columns(table: Table) -> list[Column]:
    return [c for c in table.columns if c.sample and not c.is_row_number and c.key not in REMARKS]


def _is_grid_of_words(table: Table) -> bool:
    """No usual names, no numbers, and no column that repeats itself as one of categories does."""
    may_be_headed = table.has_names if table.header else table.body.has_header is None
    if not may_be_headed or not any(table.body.widths()[:-1] > 1):
        return False
    columns = _filled_columns(_headed(table))
    is_other = (c.key in KNOWN or c.is_numeric or c.repeats for c in columns)
    return len(columns) > 1 and not any(is_other)


def _check_headed_by_categories(table: Table) -> None:
    """A full grid could as well be pairs of words, or have a category at the start of each row."""
    columns = _filled_columns(table)
    lengths = [sum(map(bool, column.cells)) for column in columns]
    are_lists = all(c.key and all(c.cells[:n]) for c, n in zip(columns, lengths, strict=True))
    # A few long rows that get shorter make ragged columns too.
    may_be_rows = lengths == sorted(lengths, reverse=True) and max(lengths) <= len(columns)
    is_ragged = 1 < min(lengths) < max(lengths) and not may_be_rows
    stands_out = all(c.name[0].isupper() and c.sample[0].islower() for c in columns)
    is_headed = len(columns) > 2 and (table.body.has_header or stands_out)
    if table.overlong_rows() or not (are_lists and (is_ragged or is_headed)):
        raise ToolkitError(
            f"{table.body} starts with {listed(columns)}, and could be read in several ways.\n"
            "If these are categories, add --layout category-columns. If each row starts with its "
            "category, add --layout category-rows. Otherwise give --category-column and "
            "--exemplar-column a name or a number."
        )


def _from_category_columns(table: Table) -> Table:
    table = _headed(table)
    table.check_row_lengths()
    if blocks := _item_blocks(table):
        return _from_blocks(table, blocks)
    columns = _filled_columns(table)
    words = [column for column in columns if column.is_text]
    numbers = [column for column in columns if column.is_numeric]
    if numbers and len(words) == 1:
        return _from_matrix(table, words[0], numbers)
    if numbers:
        raise ToolkitError(
            f"{table.body} has numbers in {listed(numbers)}, among columns of words.\n"
            'Follow the column of each category with one headed "rating", or leave them all out.'
        )
    _announce(table, words)
    rows = [(i, [c.heading, word]) for c in words for i, word in enumerate(c.cells) if word]
    return table.rebuilt(_LIST, rows)


def _from_matrix(table: Table, words: Column, categories: Sequence[Column]) -> Table:
    """Exemplars down the side, and their ratings under the categories that they belong to."""
    _announce(table, categories)
    rows = [
        (i, [column.heading, words.cells[i], rating])
        for column in categories
        for i, rating in enumerate(column.cells)
        if not is_missing(rating)
    ]
    return table.rebuilt([*_LIST, "rating"], rows)


def _announce(table: Table, categories: Sequence[Column]) -> None:
    if unnamed := [column for column in categories if not column.key]:
        raise ToolkitError(f"{table.body} has no heading over {unnamed[0]}. Write its category.")
    console.say(f"{table.body} has a column for each category: {listed(categories)}.")


def _from_category_rows(table: Table) -> Table:
    rows = []
    for index, cells in enumerate(table.body.head(len(table.body))):
        first, *words = filter(None, cells)
        category, _, word = first.partition(":")  # "bird: robin, emu"
        rows += [(index, [category.strip(), w]) for w in (word.strip(), *words) if w]
    if numbers := [(index, word) for index, (_, word) in rows if is_number(word)]:
        index, number = numbers[0]
        raise ToolkitError(
            f'{table.body.place(index)} has the number "{number}" among its words.\n'
            "With --layout category-rows, a row holds a category and its exemplars only."
        )
    return table.rebuilt(_LIST, rows)


def _item_blocks(table: Table) -> list[list[Column]]:
    """Blocks that start under one name, or else each under its category's."""
    blocks = side_by_side(table)
    starts = {block[0].key for block in blocks}
    return blocks if len(starts) == 1 or not starts & KNOWN else []


def _check_items_differ(table: Table, starts: Sequence[Column]) -> None:
    if starts[0].overlap(starts[1]) >= SAME_ITEMS:
        raise table.error(
            f"has the same words in {listed(starts[:2])}, as if for two groups of raters",
            "--exemplar-column and --rating-column, or add --layout category-columns",
        )


def _from_blocks(table: Table, blocks: Sequence[Sequence[Column]]) -> Table:
    table.check_row_lengths()
    header = [column.heading for column in blocks[0]]
    starts = [block[0] for block in blocks]
    if len({column.key for column in starts}) > 1:
        header[:2] = ["exemplar", header[1] or ("rating" if len(header) == 2 else "")]
    elif sum(map(bool, table.above)) == len(starts):
        starts = [replace(c, heading=table.above[c.index], is_repeated=False) for c in starts]
    else:
        return table.rebuilt(header, [row for block in blocks for row in block_rows(block)])
    _announce(table, starts)
    rows = [
        (index, [start.heading, *cells])
        for start, block in zip(starts, blocks, strict=True)
        for index, cells in block_rows(block)
    ]
    return table.rebuilt(["category", *header], rows)


_LAYOUTS: dict[str, Callable[[Table], Table]] = {
    "category-columns": _from_category_columns,
    "category-rows": _from_category_rows,
}
