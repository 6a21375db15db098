"""All ratings here are synthetic."""

import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.norms.reader import read_norms

BODY = "bird,robin,1.5\nbird,null,2\nbird,sea hawk,NA\nfruit,piña,4\n"
PLAIN = "category,item,rating\n" + BODY
ITEMS = [
    ("bird", "robin", 1.5),
    ("bird", "null", 2),
    ("bird", "sea hawk", None),
    ("fruit", "piña", 4),
]


def rows(table, n_columns=None):
    return [tuple(row.values())[:n_columns] for row in table.to_pylist()]


@pytest.fixture
def read(tmp_path):
    def read(text, lower_is_typical=True, **options):
        (tmp_path / "r.csv").write_text(text, encoding="utf-8")
        return read_norms([tmp_path / "r.csv"], lower_is_typical=lower_is_typical, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        BODY,
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",NA", ""),
        "Typicality ratings, by category\nN,20\n\n" + PLAIN + "\nCollected in spring\n",
        "SEMANTIC_CATEGORY,Category.Member,Mean typicality (1-7)\n" + BODY,
        "Catégorie,Mot,Typicalité\n" + BODY + "Mean,,2.5\nNote: synthetic, all of it\n",
        "robin,bird,1.5\nnull,bird,2\nsea hawk,bird,NA\npiña,fruit,4\n",
        "1,bird,robin,1.5\n2,bird,null,2\n3,bird,sea hawk,NA\n4,fruit,piña,4\n",
        "category,item,rating\nbird,robin,1.5\n,null,2\n,sea hawk,\nfruit,piña,4\n",
        PLAIN + "category,item,rating\nBIRD , Robin,1.50\n",
        "category item rating\n1 bird robin 1.5\n2 bird null 2\n"
        '3 bird "sea hawk" NA\n4 fruit piña 4',
        json.dumps({"bird": {"robin": 1.5, "null": 2, "sea hawk": None}, "fruit": {"piña": 4}}),
    ],
)
def test_layouts(read, text):
    assert rows(read(text).items, 3) == ITEMS


def test_a_file_or_a_sheet_for_each_category(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["These ratings were made up for a test."])
    for name in ("bird", "fruit"):
        table = [("item", "rating"), *(item[1:] for item in ITEMS if item[0] == name)]
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append(row)
        with (tmp_path / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(table)
    book.save(tmp_path / "all.xlsx")
    for paths in ([tmp_path / "all.xlsx"], sorted(tmp_path.glob("*.csv"))):
        assert rows(read_norms(paths, lower_is_typical=True).items, 3) == ITEMS


def test_one_category_given_by_name(read):
    assert rows(read("robin\ntrue\n", category="bird").items, 2) == [
        ("bird", "robin"),
        ("bird", "true"),
    ]


def test_direction_decides_typicality_and_the_check(read):
    lower, higher = read(PLAIN), read(PLAIN, lower_is_typical=False)
    assert lower.items["typicality"].to_pylist() == [-1.5, -2, None, -4]
    assert higher.items["typicality"].to_pylist() == [1.5, 2, None, 4]
    assert "most typical: robin (1.5)\n  least typical: null (2)" in lower.describe()
    assert "most typical: null (2)" in higher.describe()
    assert lower.columns == {"category": "category", "exemplar": "item", "rating": "rating"}


def test_a_name_never_settles_the_direction(read, monkeypatch):
    text = PLAIN.replace("rating", "typicality")
    with pytest.raises(ToolkitError, match="--lower-is-typical or --higher-is-typical"):
        read(text, lower_is_typical=None)
    monkeypatch.setattr(console, "at_terminal", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("lower\n"))
    assert read(text, lower_is_typical=None).lower_is_typical is True


def test_a_stimulus_list_needs_no_direction(read):
    norms = read("ID,category,word,exemplar_synset\n7,tool,saw,saw.n.02\n", lower_is_typical=None)
    assert rows(norms.items) == [("tool", "saw", None, None, None, None, None, "saw.n.02")]
    unrated = read("category,word,aoa\ntool,saw,5\n", rating_column="none")
    assert (unrated.lower_is_typical, unrated.items["rating"].to_pylist()) == (None, [None])


def test_both_decimal_marks_on_one_short_scale(read):
    norms = read("category;item;rating\nx;a;1,5\nx;b;3.125\nx;c;2,125\n")
    assert norms.items["rating"].to_pylist() == [1.5, 3.125, 2.125]


def test_other_columns_become_variables(read):
    norms = read("category;item;rating;AoA;note\nbird;robin;1,5;4,125;red\nbird;emu;6;NA;\n")
    assert rows(norms.variables) == [
        ("bird", "robin", "AoA", 4.125, "4,125"),
        ("bird", "robin", "note", None, "red"),
    ]
    assert norms.ratings.num_rows == 0


@pytest.mark.parametrize("wanted", [None, "P*", "p1, P2,P3"])
def test_a_column_for_each_rater(read, wanted):
    text = "category,item,POS,P1,P2,P3\nbird,robin,N,1,2,6\nbird,emu,N,5,NA,6\n"
    norms = read(text, rating_column=wanted)
    assert norms.items["rating"].to_pylist() == [3, 5.5]
    assert rows(norms.ratings)[-2:] == [("bird", "emu", "P1", 5), ("bird", "emu", "P3", 6)]


def test_a_row_for_each_rater(read):
    norms = read("participant,category,item,rating,rt\n1,bird,emu,4,810\n2,bird,emu,7,650\n")
    assert rows(norms.items, 3) == [("bird", "emu", 5.5)]
    assert rows(norms.ratings) == [("bird", "emu", "1", 4), ("bird", "emu", "2", 7)]
    assert norms.variables.num_rows == 0


def test_two_groups_of_raters_load_one_at_a_time(read):
    text = "category,item,typicality_young,typicality_old\nbird,emu,3,5\n"
    with pytest.raises(ToolkitError, match="--rating-column"):
        read(text)
    assert read(text, rating_column="Typicality old").items["rating"].to_pylist() == [5]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (PLAIN + "\nbird,emu,n/a?\n", {}, r'r.csv, row 7: "n/a\?" in column "rating" is not a'),
        (PLAIN + "Bird,robin,3\n", {}, r"twice, with 1.5 \(.*row 2\) and 3.0 \(.*row 6\)"),
        (PLAIN + "bird,emu,5,5\n", {}, "row 6 has 4 cells"),
        (PLAIN + "bird,emu,-99\n", {}, "row 6.* code for a missing rating"),
        (PLAIN + "bird,,3\n", {}, "row 6 has a rating but no word"),
        (PLAIN + ",emu,3\n", {}, "row 6 has no category"),
        ("category item rating\nx a 1\nx route 66 2\nx b 3\n", {}, "row 3 has 4 cells"),
        ("category,item,familiarity\n" + BODY, {}, "no column that is clearly the rating"),
        ("category,item,rating,rating\nbird,emu,1,2\n", {}, "no clear rating column"),
        ("category,item,word,rating\nbird,a1,emu,2\n", {}, "--exemplar-column"),
        ("bird,fruit\nemu,fig\nowl,\nhen,\n", {}, "--exemplar-column"),
        ('[{"category": "bird", "items": ["emu", "owl"]}]', {}, "holds a list"),
        ('{"emu": {"rating": 1}, "owl": {"rating": 2}}', {}, "no category column"),
        ("category\titem\trating\nx\ta\t1,234\nx\tb\t850\n", {}, "could be 1.234 or 1234"),
        ("item,rating\nemu,2\n", {}, "--category"),
        ("category,item,rating\n", {}, "no rows"),
        (PLAIN, {"rating_column": "ratting"}, 'no column called "ratting"'),
        (PLAIN, {"exemplar_column": "category"}, "one column for two"),
        (PLAIN, {"category": "bird"}, "Leave out --category"),
    ],
)
def test_what_could_be_misread_is_refused(read, text, options, message):
    with pytest.raises(ToolkitError, match=message):
        read(text, **options)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.dictionaries(
        st.tuples(
            st.sampled_from(["bird", "bird of prey", "class"]),
            st.sampled_from(["nan", "NA", "true", "item", "mean", "o'clock", "a, b", "=x", "ñu"]),
        ),
        st.none() | st.integers(-3000, 7000).map(lambda n: n / 1000),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from([[], [["Made-up ratings"], []]]),
)
def test_saved_ratings_come_back(tmp_path_factory, ratings, separator, mark, title):
    path = tmp_path_factory.getbasetemp() / "saved.csv"
    body = [[*key, "" if r is None else str(r).replace(".", mark)] for key, r in ratings.items()]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows(
            [*title, ["Category", "Word", "Rating"], *body]
        )
    items = read_norms([path], lower_is_typical=False).items
    assert rows(items, 3) == [(*key, rating) for key, rating in ratings.items()]
