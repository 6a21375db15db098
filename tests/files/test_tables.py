import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit.errors import ToolkitError
from toolkit.files.formats import read_sheets
from toolkit.files.numbers import readings
from toolkit.files.text import decode

ROWS = [["item", "rating"], ["piña", "1.5"], ["null", "2"], ["true", ""]]
CSV = "item,rating\npiña,1.5\nnull,2\ntrue,\n"
RECORDS = [{"item": "piña", "rating": 1.5}, {"item": "null", "rating": 2}, {"item": "true"}]


def saved(folder, content):
    path = folder / "table"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def cells(folder, content):
    [sheet] = read_sheets(saved(folder, content))
    return sheet.rows.to_pylist()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "ñu\n", "Möhre;Gemüse;1,5\r\n", "“œuf” – 5 €", "½×÷§¶±"])
def test_short_western_european_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")))
def test_valid_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace(",", "\t"),
        CSV.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CSV.replace(",", "|").replace("\n", "\r").encode("utf-16"),
        "sep=;\n" + CSV.replace(",", ";") + ";\n\x1a",
        "# A comment, with commas, of course\n" + CSV.replace("ñ", "n\u0303"),
        '"item" , "rating"\n "piña",\u00a01.5\n\n"null","2"\ntrue,""',
        gzip.compress(CSV.encode()),
        bz2.compress(CSV.encode()),
        lzma.compress(CSV.encode()),
        json.dumps(RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps({"version": 2, "authors": ["A"], "items": RECORDS}),
        json.dumps({"columns": ROWS[0], "data": ROWS[1:]}),
        json.dumps({"item": ["piña", "null", True], "rating": [1.5, 2.0, None]}),
        json.dumps(ROWS),
        "// Made up\n/* all\nof it */\n# really\n" + json.dumps(RECORDS),
        f"Here it is:\n```json\n{json.dumps(RECORDS, indent=1)}\n```\nThat is all.",
        f"```csv\n{CSV}```\n",
    ],
    ids=range(18),
)
def test_every_form_gives_the_same_cells(tmp_path, content):
    assert cells(tmp_path, content) == ROWS


def test_windows_1252_is_announced_with_a_word_to_check(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("TK_QUIET", raising=False)
    cells(tmp_path, CSV)
    assert not capsys.readouterr().err
    cells(tmp_path, CSV.encode("mac-roman"))
    assert '"pi–a"' in capsys.readouterr().err


def test_parquet(tmp_path):
    table = pa.table({"item": ["a", "nan"], "rating": pa.array([1.1, None], pa.float32())})
    pq.write_table(table, tmp_path / "t")
    assert read_sheets(tmp_path / "t")[0].head(9) == [["item", "rating"], ["a", "1.1"], ["nan", ""]]


def test_a_workbook_keeps_row_numbers_and_leaves_out_hidden_sheets(tmp_path):
    book = openpyxl.Workbook()
    for row in [[], ["item", "rating"], ["piña", 1.5], [], ["null", 2], [True]]:
        book.active.append(row)
    book.create_sheet("empty")
    book.create_sheet("old").append(["item"])
    book["old"].sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    [sheet] = read_sheets(tmp_path / "t.xlsx")
    assert (sheet.head(9), list(sheet.row_numbers)) == (ROWS, [2, 3, 5, 6])


def test_an_error_cell_is_not_taken_for_an_empty_one(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["emu", "#REF!"])
    book.save(tmp_path / "t.xlsx")
    assert read_sheets(tmp_path / "t.xlsx")[0].head(9) == [["emu", "#REF!"]]


def test_a_cell_in_the_far_corner_is_over_the_limit(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD4000"] = "emu"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ToolkitError, match="over the limit"):
        read_sheets(tmp_path / "t.xlsx")


def test_an_excel_97_workbook():
    [sheet] = read_sheets(Path(__file__).with_name("synthetic.xls"))
    assert sheet.head(9) == ROWS


def test_an_opendocument_spreadsheet(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in ROWS[:3]]
    sheet = f'<table:table table:name="fruit">{"".join(rows)}</table:table>'
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    [sheet] = read_sheets(tmp_path / "t.ods")
    assert (sheet.name, sheet.head(9)) == ("fruit", ROWS[:3])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("p,a,b\n1,1,6\n2,2,7\n", [["p", "a", "b"], ["1", "1", "6"], ["2", "2", "7"]]),
        ("a 1,5\nb 1,234,567\n", [["a", "1,5"], ["b", "1,234,567"]]),
        ("a;1,5\nb;2,5\n", [["a", "1,5"], ["b", "2,5"]]),
        ("w,note\na,x;y\nb,x;z\n", [["w", "note"], ["a", "x;y"], ["b", "x;z"]]),
        ("w n\na  1 2\n b 3\n", [["w", "n"], ["a", "1", "2"], ["b", "3"]]),
        ("sea lion  1\nseal      2\n", [["sea lion", "1"], ["seal", "2"]]),
        ("sea lion\nbald eagle\n", [["sea lion"], ["bald eagle"]]),
        ('",9\nof,8\ninch",7\n', [['"', "9"], ["of", "8"], ['inch"', "7"]]),
        ('a,"one\ntwo"\nb,"x ""y"""\n', [["a", "one\ntwo"], ["b", 'x "y"']]),
    ],
)
def test_separators_and_quotes(tmp_path, content, expected):
    assert cells(tmp_path, content) == expected


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(*[st.from_regex(r'[aé"][aé,;"\' ]{0,5}[bß]', fullmatch=True)] * 2), min_size=1
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_the_csv_module_writes_comes_back(tmp_path_factory, rows, sign, quoting, encoding):
    rows, text = [["x", "y"], *map(list, rows)], io.StringIO()
    csv.writer(text, delimiter=sign, quoting=quoting).writerows(rows)
    assert cells(tmp_path_factory.getbasetemp(), text.getvalue().encode(encoding)) == rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,5", {1.5}),
        ("0,125", {0.125}),
        ("−.5", {-0.5}),
        ("1e3", {1000}),
        ("1.234,5", {1234.5}),
        ("1\u202f234", {1234}),
        ("1,234,567", {1234567}),
        ("1,234", {1.234, 1234}),
        *[(text, set()) for text in ["nan", "inf", "1e999", "1_000", "1,2,3", "2024-01-05", "3 4"]],
    ],
)
def test_the_values_that_a_cell_could_have(text, expected):
    assert set(readings(text).values()) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (" \n,,\n", "is empty"),
        (CSV.encode("utf-16-le"), "byte-order mark"),
        (b"\x81\x8d\x8f", "not text"),
        (gzip.compress(CSV.encode())[:-9], "cannot be read"),
        (b"PK\x03\x04 cut off", "cannot be read"),
        (b"\xd0\xcf\x11\xe0 cut off", "cannot be read"),
        (b"PAR1 cut off", "cannot be read"),
        ('[{"item": "a"},\n{"item"', "line 2"),
        ('{"robin": 1, "robin": 2}', '"robin" is given twice'),
        ("[" * 100_000, "cannot be read"),
        ('See:\n```json\n[{"item": "a"},\n{"item"}]\n```', "line 4"),
    ],
    ids=range(12),
)
def test_a_file_that_is_no_table(tmp_path, content, message):
    with pytest.raises(ToolkitError, match=message) as raised:
        read_sheets(saved(tmp_path, content))
    assert str(tmp_path) in str(raised.value)


def test_the_size_limit_is_on_the_uncompressed_data(tmp_path, monkeypatch):
    monkeypatch.setattr("toolkit.files.limits.MAX_BYTES", 10_000)
    with pytest.raises(ToolkitError, match="over the limit"):
        read_sheets(saved(tmp_path, gzip.compress(b"a,1\n" * 5000)))
