import csv
import io
import sys

from running import rows, tk

from toolkit.cli.printing import print_rows


def test_csv_on_stdout_has_the_cells_of_a_raw_export(ingested, tmp_path):
    query = """SELECT ['o''clock', 'é'] AS words, [0.5, NULL] AS numbers, {'a': [1]} AS struct,
        true AS truth, NULL AS nothing, '=1+1' AS formula, 'a' || chr(13) || 'b' AS lines"""
    printed = tk(ingested, "sql", query, "--format", "csv").stdout_bytes
    assert printed == ingested.export(query, tmp_path / "a.csv", raw=True).read_bytes()
    _, row = csv.reader(io.StringIO(printed.decode(), newline=""))
    assert row[:4] == ["""["o'clock", "é"]""", "[0.5, null]", '{"a": [1]}', "true"]


def test_json_on_stdout_has_no_nan_and_loses_no_column(ingested):
    query = "SELECT 1 AS a, 2 AS a, {'x': 'nan'::DOUBLE} AS b"
    assert rows(ingested, "sql", query) == [{"a": 1, "a_1": 2, "b": {"x": None}}]


def test_csv_at_a_terminal_shows_control_characters(ingested, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_rows(ingested.sql("SELECT chr(27) || '[2J' AS word"), "csv")
    assert capsys.readouterr().out == "word\n\\x1b[2J\n"
