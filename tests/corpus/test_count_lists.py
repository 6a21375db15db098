import miniature
import pandas as pd
import pytest
from shared_data import shared

from toolkit import Workspace
from toolkit.corpus.count_lists import read_counts
from toolkit.errors import ToolkitError


def as_dict(table):
    return dict(zip(table["word"].to_pylist(), table["count"].to_pylist(), strict=True))


@pytest.fixture
def counts(tmp_path):
    def read(text, **options):
        (tmp_path / "counts.txt").write_text(text, encoding="utf-8")
        return as_dict(read_counts(tmp_path / "counts.txt", **options))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "word,9000\nnull,70\nice cream,5\n",
        "9000\tword\n70\tnull\n5\tice_cream\n",
        "word 9000\nnull 70\nice cream 5\n",
        "   9000 word\n     70 null\n      5 ice cream\n",
        "1;word;9000\n2;null;70\n3;ice cream;5\n",
        "Rank,Word,Zipf,FREQcount\n1,word,6.5,9000\n2,null,4.1,70\n2,ice cream,3,5\n",
        "Counts, 2020\n\nterme,effectif\nword,9000\nnull,70\nice cream,5\nTotal,9075\n",
        'word,count\nWord,"8,000"\nWORD,1000\n,12\nnull,70\nnan,NA\nice  cream,5\n',
        "word: 9000\nnull: 70\nice cream: 5\n",
        ",0,1\n0,word,9000\n1,null,70\n2,ice cream,5\n",
        '"","x"\n"word",9000\n"null",70\n"ice cream",5\n',
        '"x"\n"word" 9000\n"null" 70\n"ice cream" 5\n',
        "#Word Types: 3\n#Word Tokens: 9075\n1\t9000\tword\t\n2\t70\tnull\t\n3\t5\tice cream\t\n",
        "1 9000 word nn1\n2 70 null nn1\n3 5 ice_cream nn1\n",
        "Word\tFreq. count\t\tWord\tFreq. count\nword\t9000\t\tice cream\t5\nnull\t70\t\t\t\n",
        '{"word": 9000, "null": 70, "ice cream": 5}',
    ],
)
def test_layouts(counts, text):
    assert counts(text) == {"word": 9000, "null": 70, "ice cream": 5}


def test_signs_are_words(counts):
    text = 'the;9\n";8\n;;7\nr&amp;b;6\n";5\n#;4\nof;3\n2010;2\ntotal;1\n'
    expected = {"the": 9, '"': 13, ";": 7, "r&amp;b": 6, "#": 4, "of": 3, "2010": 2, "total": 1}
    assert counts(text) == expected


def test_case_and_composition_are_folded_as_a_corpus_is(counts):
    assert counts("CAFE\u0301\t1\ncafé\t2\nΟΔΟΣ\t4\n") == {"café": 3, "οδοσ": 4}


def test_one_clear_number_settles_the_others(counts):
    assert counts("der;1.234.567\nHund;1.234\n") == {"der": 1234567, "hund": 1234}
    assert counts("der;12,5\nHund;1,234\n") == {"der": 12.5, "hund": 1.234}


def test_a_sorted_list_may_start_with_many_numbers(counts):
    words = [*map(str, range(1500)), *(f"w{n}" for n in range(4000))]
    assert counts("".join(f"{word}\t7\n" for word in words)) == dict.fromkeys(words, 7)


def test_one_sheet_of_several(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "counts.xlsx") as book:
        pd.Series({"the": 9, "er": 7}).to_excel(book, sheet_name="spoken")
        pd.Series({"the": 8, "thus": 2}).to_excel(book, sheet_name="written")
    with pytest.raises(ToolkitError, match="Choose one with --sheet"):
        read_counts(path)
    assert as_dict(read_counts(path, sheet="written")) == {"the": 8, "thus": 2}


def test_columns_by_name_or_number(counts):
    text = "a,b,spoken,written\nruns,run,3,40\nran,run,5,20\n"
    assert counts(text, word_column="b", count_column="4") == {"run": 60}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,spoken,written\na,3,40\nb,1,2\n", "--count-column"),
        ("word,Zipf\na,3.5\nb,1.5\n", "--count-column"),
        ("word,length\nthe,3\nnull,4\n", "--count-column"),
        ("word,n,word,n\nthe,9,the,7\nof,5,in,4\n", "--word-column"),
        ("a\t1\nb\t2\nc\t3\n", "--count-column"),
        ("a\t1.234\nb\t56\n", r'row 1: "1.234" .* could be 1.234 or 1234'),
        ("word,count\nthe,1,234\nof,56\n", "row 2 has 3 cells"),
        ("the 1 234\nof 56\nin 7\n", "row 1 has 3 cells"),
        ("a,5\nb,many\nc,7\n", r'row 2: "many" .* is not a number'),
        ("a,5\nb,-7\n", "row 2.* is negative"),
    ],
)
def test_what_could_be_misread_is_refused(counts, text, message):
    with pytest.raises(ToolkitError, match=message):
        counts(text)


def test_the_counts_of_all_wikipedia():
    table = read_counts(shared("wikipedia-word-counts.gz"))
    assert table.num_rows > 829_000
    top = as_dict(table[:60_000])
    assert (top["the"], top["r&amp;b"], top['scope="row']) == (175007854, 56393, 15474)
    assert "" not in top


@pytest.mark.parametrize(("language", "word"), [("tr", "İzmir"), ("el", "ΟΔΟΣ")])
def test_a_word_is_lowered_as_its_count_was(tmp_path, language, word):
    workspace = Workspace(tmp_path / "ws")
    (tmp_path / "text.txt").write_text(f"{word} 1. Ve {word} 2.", "utf-8")
    (tmp_path / "counts.csv").write_text(f"word,count\n{word},7\nve,9\n", "utf-8")
    for ingest, name, count in (("text", "text.txt", 2), ("counts", "counts.csv", 7)):
        getattr(workspace, f"ingest_{ingest}")(tmp_path / name, language=language)
        (row,) = workspace.rank("ve", word, method="frequency", language=language).to_dicts()
        assert row["score"] == count


def test_a_wordnets_variety_finds_its_languages_counts(tmp_path):
    workspace = Workspace(tmp_path / "ws")
    for code, commonest in (("zsm", "yang"), ("hr", "je")):
        workspace.ingest_wordnet(miniature.write_wordnet(tmp_path / "w.xml", language=code))
        query = "SELECT arg_max(word, count) FROM word_counts"
        assert workspace.sql(query).fetchall() == [(commonest,)]
