import csv
import json
import struct

import duckdb
import openpyxl
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook
from running import tk

from toolkit import console
from toolkit.errors import ToolkitError

TEXTS = ["=1+1", "@a", "-ish", "+x", "\t=1", " =1", "-3", "007", "o'clock", 'a,"b"', "a\rb", "é😀"]
TEXTS += ["http://example.org", "<r>x</r>", "null", "{=1}", "<script>", "50%_off", "a&b", "[x]"]
TEXTS += [r"\input{x}"]
NUMBERS = [0.1 + 0.2, -1 / 3, 5e-324, 1e300]


def read_delimited(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def read_excel(path):
    book = CalamineWorkbook.from_path(path)
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def read_duckdb(path, query="FROM result"):
    with duckdb.connect(str(path), read_only=True) as connection:
        return connection.sql(query).fetchall()


COLUMN_READERS = {
    "csv": lambda path: [row[0] for row in read_delimited(path)[1:]],
    "tsv": lambda path: [row[0] for row in read_delimited(path)[1:]],
    "jsonl": lambda path: [json.loads(line)["x"] for line in path.read_bytes().splitlines()],
    "parquet": lambda path: pq.read_table(path)["x"].to_pylist(),
    "duckdb": lambda path: [row[0] for row in read_duckdb(path)],
    "xlsx": lambda path: [row[0] for row in read_excel(path)[1:]],
}


def column(workspace, values, name="x"):
    return workspace.sql(f'SELECT unnest(?) AS "{name}"', [values])


@pytest.mark.parametrize("form", COLUMN_READERS)
def test_text_and_digits_come_back(ingested, tmp_path, form):
    read = COLUMN_READERS[form]
    assert read(ingested.export(column(ingested, TEXTS), tmp_path / f"t.{form}", raw=True)) == TEXTS
    numbers = read(ingested.export(column(ingested, NUMBERS), tmp_path / f"n.{form}"))
    assert list(map(float, numbers)) == NUMBERS
    assert read(ingested.export("SELECT 1 AS x WHERE false", tmp_path / f"none.{form}")) == []


@pytest.mark.parametrize("form", ["csv", "parquet", "duckdb"])
def test_more_rows_than_a_batch(ingested, tmp_path, form):
    path = ingested.export("FROM range(40000) AS t (x)", tmp_path / f"it's [a] file.{form}")
    assert list(map(int, COLUMN_READERS[form](path))) == list(range(40000))
    assert list(tmp_path.iterdir()) == [path]


def test_vectors_keep_their_values(scored_once, tmp_path):
    query = "SELECT vector AS x FROM token_embeddings ORDER BY word, sentence_id, layer LIMIT 3"
    vectors = COLUMN_READERS["parquet"](scored_once.export(query, tmp_path / "v.parquet"))
    cells = COLUMN_READERS["csv"](scored_once.export(query, tmp_path / "v.csv"))
    assert list(map(json.loads, cells)) == vectors


def test_json_has_no_nan_and_loses_no_column(ingested, tmp_path):
    path = ingested.export("SELECT 'nan'::DOUBLE AS a, 1.10 AS a, true AS b", tmp_path / "a.jsonl")
    assert json.loads(path.read_text()) == {"a": None, "a_1": 1.1, "b": True}


@pytest.mark.parametrize("form", ["csv", "tsv"])
def test_formulas_are_guarded_and_counted(ingested, tmp_path, form, capsys):
    path = ingested.export(column(ingested, TEXTS, "=head"), tmp_path / f"a.{form}")
    guarded = ["'=head", *(f"'{text}" for text in TEXTS[:6])]
    assert [row[0] for row in read_delimited(path)] == guarded + TEXTS[6:]
    assert "7 text cells" in capsys.readouterr().err


def test_only_text_is_guarded_and_raw_guards_nothing(ingested, tmp_path):
    query, path = "SELECT -1e-9 AS n, '-1e-9' AS text", tmp_path / "a.csv"
    assert "1 text cell " in tk(ingested, "export", query, path).stderr
    assert read_delimited(path)[1] == ["-1e-09", "'-1e-9"]
    assert "text cell" not in tk(ingested, "export", query, path, "--raw", "--force").stderr
    assert read_delimited(path)[1] == ["-1e-09", "-1e-9"]


@pytest.mark.parametrize("form", [*COLUMN_READERS, "tex"])
def test_no_format_overwrites(ingested, tmp_path, form):
    (path := tmp_path / f"a.{form}").write_text("mine")
    assert "--force" in tk(ingested, "export", "norms", path, ok=False).stderr
    assert path.read_text() == "mine"


def test_excel_cells_are_text(ingested, tmp_path):
    path = ingested.export(column(ingested, TEXTS), tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(path).active["A"]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    path = ingested.export("SELECT 9007199254740993 AS x", tmp_path / "b.xlsx")
    assert COLUMN_READERS["xlsx"](path) == ["9007199254740993"]


@pytest.mark.parametrize("query", ["FROM range(10000000000)", "SELECT repeat('a', 40000)"])
def test_too_much_for_excel_is_refused(ingested, tmp_path, query):
    with pytest.raises(ToolkitError, match=r"a\.xlsx: an Excel"):
        ingested.export(query, tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


def test_provenance_travels_with_the_rows(scored_once, tmp_path):
    def export(form):
        return scored_once.export("FROM scores WHERE method = 'wnic'", tmp_path / f"a.{form}")

    query = (
        "SELECT name FROM provenance SEMI JOIN (FROM scores WHERE method = 'wnic') USING (run_id)"
    )
    names = sorted(name for (name,) in scored_once.sql(query).fetchall())
    in_parquet = json.loads(pq.read_metadata(export("parquet")).metadata[b"provenance"])
    sheet = openpyxl.load_workbook(export("xlsx"))["provenance"]
    assert sorted(row["name"] for row in in_parquet) == names
    assert sorted(cell.value for cell in sheet["C"][1:]) == names
    assert sorted(row[2] for row in read_duckdb(export("duckdb"), "FROM provenance")) == names
    assert "rests on norms toy" in export("tex").read_text()


def test_all_results_in_a_file_for_duckdb_1(scored_once, tmp_path):
    path = tmp_path / "all.duckdb"
    tk(scored_once, "export", "all", path)
    assert struct.unpack("<4sQ", path.read_bytes()[8:20]) == (b"DUCK", 64)  # as DuckDB 1.0 writes
    for view in ("evaluation_intervals", "layer_k_grid", "rankings"):
        query = f"FROM {view} ORDER BY ALL"
        assert read_duckdb(path, query) == scored_once.sql(query).fetchall()
    assert read_duckdb(path, "FROM duckdb_views() WHERE NOT internal") == []


@pytest.mark.parametrize(("view", "value"), [("scores", "score"), ("rankings", "rank")])
def test_wide_has_a_column_for_each_method(scored_once, tmp_path, view, value):
    tk(scored_once, "export", view, tmp_path / "a.parquet", "--wide")
    wide = pq.read_table(tmp_path / "a.parquet").to_pydict()
    assert list(wide)[:6] == [
        *("dataset", "category", "exemplar", "avg layer 2", "avg layer 5", "frequency")
    ]
    long = scored_once.sql(
        f"SELECT exemplar, {value} FROM {view} WHERE method = 'avg' AND layer = 5"
    )
    assert sorted(zip(wide["exemplar"], wide["avg layer 5"], strict=True)) == sorted(
        long.fetchall()
    )
    assert b"provenance" in pq.read_metadata(tmp_path / "a.parquet").metadata


def test_wide_names_only_what_tells_methods_apart(ingested, tmp_path):
    rows = "('a', 'm1', 1, 1), ('a', 'm2', 1, 2), ('a', 'm2', 2, 3), ('b', 'm1', 7, 4)"
    query = f"FROM (VALUES {rows}) AS t (method, model, layer, x)"
    assert read_delimited(ingested.export(query, tmp_path / "a.csv", wide=True)) == [
        ["a m1", "a m2 layer 1", "a m2 layer 2", "b"],
        ["1", "2", "3", "4"],
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "a.csv"], 'Did you mean "scores"'),
        (["scores", "a.sav"], ".parquet"),
        (["all", "a.csv"], ".duckdb"),
        (["/* nothing */", "a.csv"], "empty"),
        (["norms", "a.csv", "--wide"], '"method"'),
        (["SELECT exemplar, method, score FROM scores", "a.csv", "--wide"], "2 rows in one cell"),
        (["SELECT if(x < 30000, x, error('late')) FROM range(40000) t(x)", "a.duckdb"], "late"),
    ],
)
def test_a_refusal_leaves_no_file(scored_once, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert message in tk(scored_once, "export", *arguments, ok=False).stderr
    assert not list(tmp_path.iterdir())


def test_nothing_is_overwritten_unasked(ingested, tmp_path, monkeypatch):
    path = tmp_path / "a.csv"
    path.write_text("mine")
    assert "--force" in tk(ingested, "export", "norms", path, ok=False).stderr
    tk(ingested, "export", "SELECT error('no')", path, "--force", ok=False)
    monkeypatch.setattr(console, "at_terminal", lambda: True)
    tk(ingested, "export", "norms", path, stdin="n\n", ok=False)
    assert path.read_text() == "mine"
    tk(ingested, "export", "norms", path, stdin="y\n")
    assert path.read_text().startswith("dataset,")


def test_the_workspaces_runs_are_not_written_to(ws):
    part = next(ws.path.glob("runs/*/norms.*.parquet"))
    with pytest.raises(ToolkitError, match="workspace's own files"):
        ws.export("norms", part, force=True)


def test_an_empty_list_gets_a_type_that_duckdb_1_knows(ingested, tmp_path):
    path = ingested.export("SELECT [] AS a, NULL AS b, {'c': [1.5]} AS c", tmp_path / "a.duckdb")
    types = [row[1] for row in read_duckdb(path, "DESCRIBE result")]
    assert types == ["VARCHAR[]", "VARCHAR", "STRUCT(c DECIMAL(2,1)[])"]
