"""Files as statistics programs, spreadsheets and surveys save them. All ratings are synthetic."""

import io
import json

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from running import tk

from toolkit.errors import ToolkitError
from toolkit.norms.reader import read_norms

ITEMS = [("bird", "robin", 1.5), ("bird", "emu", 6), ("fruit", "fig", 2), ("fruit", "lime", 3)]
BIRDS = ITEMS[:2]
LIST = [(category, word, None) for category, word, _ in ITEMS]
FRAME = pd.DataFrame(ITEMS, columns=["category", "item", "rating"], index=[2, 5, 6, 9])
UNNAMED = pd.DataFrame(ITEMS)
SUMMARY = FRAME.groupby(["category", "item"], sort=False).agg({"rating": ["count", "std", "mean"]})
QUALTRICS = (
    "StartDate,Progress,ResponseId,Q1_1,Q1_2,Q2_1,Q2_2,Q3\n"
    "Start Date,Progress,Response ID,Typical of a bird? - robin,Typical of a bird? - emu,"
    "Typical of a fruit? - fig,Typical of a fruit? - lime,Timing - Page Submit\n"
    + ",".join(['"{""ImportId"":""x""}"'] * 8)
    + "\n2024-01-01 10:00,100,R_1,1 - very typical,5,2,3,8.5"
    + "\n2024-01-01 11:00,80,R_2,2,7 - very atypical,2,,9.1\n"
)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append([cell or None for cell in line.split(",")])
    book.save(saved)
    return saved.getvalue()


def excel(frame):
    frame.to_excel(saved := io.BytesIO())
    return saved.getvalue()


def birds(header, robin, emu):
    return f"{header}\nbird,robin,{robin}\nbird,emu,{emu}\n"


GROUPS = workbook(young="item,rating\nrobin,1.5\nemu,6", older="item,rating\nrobin,2\nemu,5")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "norms"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        items = read_norms([path], lower_is_typical=True, **options).items
        return [tuple(row.values())[:3] for row in items.to_pylist()]

    return read


SAVED = {
    "pandas": (FRAME.to_csv(), ITEMS),
    "pandas, no names": (UNNAMED.to_csv(), ITEMS),
    "pandas, no names or index": (UNNAMED.to_csv(index=False), ITEMS),
    "pandas, filtered list": (FRAME[["category", "item"]].to_csv(), LIST),
    "pandas, aggregated": (SUMMARY.to_csv(), ITEMS),
    "pandas, aggregated, Excel": (excel(SUMMARY), ITEMS),
    "pandas, printed": (FRAME.to_string(), ITEMS),
    "R, no names": (birds('"V1","V2","V3"', 1.5, 6), BIRDS),
    "R, write.csv2": ('"";"category";"item";"rating"\n"3";"bird";"robin";1,5', ITEMS[:1]),
    "R, write.table": ('"category" "item"\n"1" "bird" "robin"\n"2" "bird" "emu"\n', LIST[:2]),
    "SPSS": (birds("category,item,rating", 1.5, "#NULL!"), [ITEMS[0], LIST[1]]),
    "Markdown": ("|category|item|rating|\n|---|---|--:|\n|bird|robin|1.5|\n|bird|emu|6|", BIRDS),
    "groups over the header": (
        workbook(
            a=birds(",,Familiarity,,Typicality\nCategory,Item,Rating,SD,M", "7,1,1.5", "2,1,6")
        ),
        BIRDS,
    ),
    "groups in the header": (birds("Category,Item,Typicality,\n,,N,Mean", "20,1.5", "20,6"), BIRDS),
    "raters under a heading": (birds("Category,Item,Rating,\n,,1,2", "1,2", "5,7"), BIRDS),
    "scale under the header": (birds("Category,Item,Rating\n,,(1-7)", 1.5, 6), BIRDS),
    "dashes under the header": (birds("Category,Item,Rating\n,,-", 1.5, 6), BIRDS),
    "one heading over all": (
        birds("Details,,Values,\ncategory,item,rating,n", "1.5,9", "6,9"),
        BIRDS,
    ),
    "mean and deviation": (birds("Category,Item,Typicality M (SD)", "1.5 (.4)", "6 (1)"), BIRDS),
    "title of two cells": ("Study,Pilot\ncategory,item\nbird,robin\nbird,emu\n", LIST[:2]),
    "unknown names": ("Oberbegriff,Begriff\n" + "".join(f"{c},{w}\n" for c, w, _ in LIST), LIST),
    "category's mean": (birds("category,item,rating", 1.5, 6) + "bird,Mean,3.8\nbird,SD,3", BIRDS),
    "the word mean": (
        birds("category,item,rating", 1.5, 6) + "bird,Mean,7",
        [*BIRDS, ("bird", "Mean", 7)],
    ),
    "side by side": (
        "category,item,rating,,category,item,rating\n"
        "bird,robin,1.5,,fruit,fig,2\nbird,emu,6,,fruit,lime,3",
        ITEMS,
    ),
    "pairs of columns": ("bird,rating,fruit,rating\nrobin,1.5,fig,2\nemu,6,,", ITEMS[:3]),
    "pairs under categories": (
        workbook(a="bird,,fruit\nitem,rating,item,rating\nrobin,1.5,fig,2\nemu,6,lime,3"),
        ITEMS,
    ),
    "ragged columns": (
        "Stimuli\n\nbird,fruit,Remarks\nrobin,fig,ok\nemu,lime,ok\n,pear\n",
        [*LIST, ("fruit", "pear", None)],
    ),
    "object of lists": (
        json.dumps({"bird": ["robin", "emu"], "fruit": ["fig", "lime"], "tool": ["saw", "awl"]}),
        [*LIST, ("tool", "saw", None), ("tool", "awl", None)],
    ),
}


@pytest.mark.parametrize(("content", "expected"), SAVED.values(), ids=SAVED)
def test_files_as_they_are_saved(read, content, expected):
    assert read(content) == expected


@pytest.mark.parametrize(
    ("content", "layout", "expected"),
    [
        ("bird,fruit\nrobin,fig\nemu,lime\n", "category-columns", LIST),
        ("item,bird,fruit\nrobin,1.5,\nemu,6,NA\nfig,,2\nlime,,3\n", "category-columns", ITEMS),
        ("bird,robin,emu\nfruit,fig,lime\n", "category-rows", LIST),
        ("bird: robin, emu\nfruit: fig, lime\n", "category-rows", LIST),
        (QUALTRICS, "exemplar-columns", ITEMS),
    ],
)
def test_a_wide_table_stops_until_its_layout_is_named(read, content, layout, expected):
    with pytest.raises(ToolkitError, match=f"--layout {layout}"):
        read(content)
    assert read(content, layout=layout) == expected


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        ("Timestamp,Typical? [robin],Typical? [emu]\n1/2/24 10:00,1,5\n1/2/24 10:05,2,7\n", None),
        ("participant,robin,emu\n1,1,5\n2,2,7\n", None),
        ("participant,age,robin,emu\n1,20,1,5\n2,31,2,7\n", "robin,emu"),
        (QUALTRICS, "*bird*"),
    ],
)
def test_a_survey_of_one_category(read, content, wanted):
    assert read(content, layout="exemplar-columns", category="bird", rating_column=wanted) == BIRDS


def test_means_under_the_items_of_one_category(read):
    text = "item,P1,P2\nrobin,1,2\nemu,5,7\nMean,3,4.5\nSD,2.8,3.5\n"
    assert read(text, category="bird") == BIRDS


def test_sheets_by_name(read):
    assert read(GROUPS, sheets=["Young"], category="bird") == BIRDS
    assert [row[0] for row in read(GROUPS, sheets=["young", "older"])[1:3]] == ["young", "older"]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1250", "utf-16-le"])
def test_a_named_encoding(read, encoding):
    content = "category,item\nVögel,Möwe\n".encode(encoding)
    assert read(content, encoding=encoding) == [("Vögel", "Möwe", None)]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (GROUPS, {}, "rate the same items"),
        (GROUPS, {"sheets": ["old"]}, 'one of "young", "older"'),
        (GROUPS, {"sheets": ["young"]}, "--category"),
        (workbook(a="category,item\nbird,emu", b="name,sex\nAnn,f\nBo,f"), {}, "--sheet"),
        (FRAME.to_csv(), {"sheets": ["a"]}, "Leave out --sheet"),
        (FRAME.to_csv(), {"encoding": "mac os"}, "no encoding"),
        (FRAME.to_csv(), {"layout": "wide"}, "no layout"),
        ("young,,older\nitem,rating,item,rating\nemu,1,emu,2\nowl,3,owl,4", {}, "two groups"),
        ("category,item,rating\n1,robin,1.5\n1,emu,6\n", {}, "has codes"),
        ('"category" "rating"\n"robin" "bird" 1.5\n"emu" "bird" 6\n', {}, "row names"),
        (birds("Category,Item,Typicality,\n,,young,older", "1,2", "5,6"), {}, "Typicality older"),
        (birds("category,item,rating", 1.5, "6 (7)") + "bird,owl,2", {}, "not a number"),
        ("participant,age,emu\n1,20,5\n", {"layout": "exemplar-columns"}, "which of its columns"),
        (QUALTRICS, {"layout": "exemplar-columns", "category": "bird"}, "several questions"),
        (
            "bird,emu,owl,hen\nfruit,fig,lime,pear\nfish,cod,eel,ray\ntool,saw,awl",
            {},
            "several ways",
        ),
        ("bird,robin,1.5\nbird,emu,6\n", {"layout": "category-rows"}, "among its words"),
    ],
    ids=range(16),
)
def test_what_could_be_misread_is_refused(read, content, options, message):
    with pytest.raises(ToolkitError, match=message):
        read(content, **options)


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.from_pandas, pa.table])
def test_a_data_frame(ws, convert):
    ws.ingest_norms(convert(FRAME), name="frame", lower_is_typical=True)
    query = "SELECT category, exemplar, rating FROM norms WHERE dataset = 'frame' ORDER BY 1, 2"
    assert ws.sql(query).fetchall() == sorted(ITEMS)
    assert ws.sql("FROM norm_variables WHERE dataset = 'frame'").fetchall() == []


def test_each_sheet_is_a_dataset_of_its_own(ws, tmp_path):
    (path := tmp_path / "ages.xlsx").write_bytes(GROUPS)
    options = ["--category", "bird", "--lower-is-typical"]
    tk(ws, "ingest", "norms", str(path), "--sheet", "young", *options)
    ws.ingest_norms(path, sheet="older", category="bird", lower_is_typical=True)
    query = "SELECT dataset, rating FROM norms WHERE exemplar = 'emu' AND dataset LIKE 'ages%'"
    assert sorted(ws.sql(query).fetchall()) == [("ages-older", 5), ("ages-young", 6)]
