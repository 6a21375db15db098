"""Lists of words to sample or embed."""

from pathlib import Path

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.layout import find_tables
from toolkit.files.table import Table, listed
from toolkit.norms.names import EXEMPLAR, KNOWN


def read_words(path: Path) -> list[str]:
    """The words of a bare list, or of a table's word column: as spelt, in order, each once."""
    tables = find_tables(path, KNOWN)
    words = (" ".join(cell.split()) for table in tables for cell in _cells(table))
    return list(dict.fromkeys(filter(None, words)))


def _cells(table: Table) -> list[str]:
    if table.header is None and not any(column.is_numeric for column in table.columns):
        return [cell for row in table.body.head(len(table.body)) for cell in row]
    table.check_row_lengths()
    texts = [column for column in table.columns if column.is_text]
    named = ([column for column in texts if column.key in names] for names in EXEMPLAR)
    found = next(filter(None, named), texts)
    if len(found) != 1:
        raise ToolkitError(
            f"{table.body} has no clear column of words among {listed(table.columns)}.\n"
            'Head that column "word", or save it alone with one word a line.'
        )
    console.say(f"{table.body}: words from {found[0]}.")
    return found[0].cells
