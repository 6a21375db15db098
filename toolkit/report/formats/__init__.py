"""The formats of `tk export`. A new one is a function, and a line here."""

from collections.abc import Callable
from pathlib import Path

from toolkit.report.formats import columnar, excel, latex, text
from toolkit.report.formats.excel import TooLarge
from toolkit.report.rows import Export

__all__ = ["FORMATS", "MANY_TABLES", "TooLarge"]

FORMATS: dict[str, Callable[[Export, Path], None]] = {
    ".csv": text.write_csv,
    ".tsv": text.write_tsv,
    ".parquet": columnar.write_parquet,
    ".jsonl": text.write_json_lines,
    ".xlsx": excel.write,
    ".tex": latex.write,
    ".duckdb": columnar.write_duckdb,
}
MANY_TABLES = (".duckdb", ".xlsx")
