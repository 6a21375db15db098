"""Word-frequency lists."""

import re
import unicodedata
from itertools import combinations
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from toolkit import console
from toolkit.corpus.case import lower
from toolkit.errors import ToolkitError
from toolkit.files.blocks import block_rows, side_by_side
from toolkit.files.column import Column
from toolkit.files.header import name_keys
from toolkit.files.layout import find_tables
from toolkit.files.selection import sheet_names
from toolkit.files.table import Table

_WORD = [
    name_keys("word words wordform spelling ortho wort woord palabra mot parola"),
    name_keys("token form term ngram phrase string"),
    name_keys("lemma lemme type item"),
]
_COUNT = [
    name_keys(
        "count counts freqcount wffreqcount wcount wordcount rawfrequency rawfreq "
        "absolutefrequency occurrences anzahl"
    ),
    name_keys("frequency freq wordfrequency häufigkeit frequenz frecuencia fréquence frequentie"),
    name_keys("n f total tokens"),
]
_RANK = name_keys("rank ranking rang position")
_OTHER_MEASURES = name_keys("length len letters nletters syllables nsyll aoa rating year")
_STRAY_REPEATS = 0.01
_LOGARITHM = re.compile("zipf|(?<!b)log|^lg|lg10")


def read_counts(
    path: Path,
    *,
    word_column: str | None = None,
    count_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pa.Table:
    """Columns word and count, most frequent first. Words that differ only in case are summed."""
    table = _one_table(path, [word_column, count_column], sheet, encoding)
    table = _with_whole_words(table if word_column else _in_one_list(table), word_column)
    words, counts = _word_column(table, word_column), _count_column(table, count_column)
    console.say(f"{table.body}: words from {words}, counts from {counts}.")
    rows = pa.table({"word": _folded(words.array), "count": _counts(table, counts)})
    rows = rows.filter((pc.field("word") != "") & pc.field("count").is_valid())
    if n_dropped := len(table.body) - rows.num_rows:
        console.say(f"Left out {console.plural(n_dropped, 'row')} with no word or no count.")
    if not rows.num_rows:
        raise table.error(f"has no counts in column {counts}", "--count-column")
    summed = rows.group_by("word", use_threads=False).aggregate([("count", "sum")])
    return summed.rename_columns({"count_sum": "count"}).sort_by([("count", "descending")])


def _one_table(
    path: Path, named: list[str | None], sheet: str | None, encoding: str | None
) -> Table:
    known = _RANK.union(*_WORD, *_COUNT)
    tables = find_tables(path, known, named, sheets=[sheet] if sheet else [], encoding=encoding)
    if len(tables) > 1:
        names = sheet_names(table.body for table in tables)
        raise ToolkitError(f"{path} has several sheets: {names}. Choose one with --sheet.")
    return tables[0]


def _in_one_list(table: Table) -> Table:
    """A list that goes on in further columns, as SUBTLEX-ESP does. Two lists share their words."""
    blocks = side_by_side(table)
    starts = [block[0] for block in blocks]
    if len({column.key for column in starts}) != 1 or table.above:
        return table
    if any(one.overlap(other) > _STRAY_REPEATS for one, other in combinations(starts, 2)):
        return table
    table.check_row_lengths()
    rows = [row for block in blocks for row in block_rows(block)]
    return table.rebuilt([column.heading for column in blocks[0]], rows)


def _word_column(table: Table, name: str | None) -> Column:
    if name:
        return table.named(name, "--word-column")
    if column := table.recognised(_WORD, "--word-column"):
        return column
    # Beside the words, a column of tags has few different values.
    n_different = {c: len(set(c.sample)) for c in table.columns if c.is_text}
    varied = [c for c, n in n_different.items() if 2 * n > max(n_different.values())]
    return table.only(varied, "--word-column")


def _count_column(table: Table, name: str | None) -> Column:
    if name:
        return table.named(name, "--count-column")
    numeric = [column for column in table.columns if column.is_numeric]
    for names in _COUNT:
        if found := [column for column in numeric if column.key in names]:
            return table.only(found, "--count-column")
    return table.only([column for column in numeric if _may_be_count(column)], "--count-column")


def _may_be_count(column: Column) -> bool:
    is_rank = column.key in _RANK or column.is_row_number or column.counts_up
    return not (is_rank or column.key in _OTHER_MEASURES or _LOGARITHM.search(column.key))


def _with_whole_words(table: Table, word_column: str | None) -> Table:
    """Lists are seldom quoted, so a word may hold the separator: `r&amp;b;56393`."""
    if (table.body.separator or "").strip() in ("", ","):
        for index, row in table.overlong_rows().items():
            if sum(map(str.isdigit, row)) > sum(column.is_numeric for column in table.columns):
                raise table.overlong_error(index)  # `the,1,234` is not the word "the,1".
    return table.joining_surplus(_word_column(table, word_column))


def _counts(table: Table, column: Column) -> pa.DoubleArray:
    mark = table.decimal_mark(column) or ("." if table.body.separator == "," else "")
    counts = table.numbers(column, mark, "--count-column")
    if (index := pc.index(pc.less(counts, 0), True).as_py()) >= 0:
        raise ToolkitError(
            f'{table.body.place(index)}: "{column.cells[index]}" in column {column} is negative.\n'
            "Choose a column of counts, not of their logarithms, with --count-column."
        )
    return counts


def _folded(words: pa.StringArray) -> pa.StringArray:
    """Arrow does the plain words. It lowers "Σ" and "İ" otherwise than Python does."""
    is_plain = pc.and_(
        pc.ascii_is_printable(words), pc.invert(pc.match_substring_regex(words, "[_ ]"))
    )
    others = [_fold(word) for word in words.filter(pc.invert(is_plain)).to_pylist()]
    lowered = pc.ascii_lower(words)
    return pc.replace_with_mask(lowered, pc.invert(is_plain), pa.array(others, pa.string()))


def _fold(word: str) -> str:
    return unicodedata.normalize("NFC", " ".join(lower(word).replace("_", " ").split()))
