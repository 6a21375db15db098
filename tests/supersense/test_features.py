import pytest

from toolkit.supersense import features, patterns
from toolkit.supersense.contexts import Context
from toolkit.supersense.evidence import Evidence, Query
from toolkit.supersense.features import Instance
from toolkit.supersense.nouns import Nouns
from toolkit.supersense.parses import Parse

TEXT = "The art students , nine teenagers , read the book"
PARSE = Parse(
    TEXT,
    starts=[0, 4, 8, 17, 19, 24, 34, 36, 41, 45],
    forms=TEXT.split(),
    lemmas=["the", "art", "student", ",", "nine", "teenager", ",", "read", "the", "book"],
    tags=["DT", "NN", "NNS", ",", "CD", "NNS", ",", "VBD", "DT", "NN"],
    heads=[2, 2, 7, 2, 5, 2, 2, 7, 9, 7],
    relations="det compound nsubj punct nummod appos punct ROOT det dobj".split(),  # noqa: SIM905
)


@pytest.fixture(scope="module")
def nouns(untrained):
    store = untrained._store
    return Nouns.load(store.db, store.log.provider("wordnet"))


def test_the_seven_groups_for_a_phrase():
    phrase = Instance.at("art student", PARSE, 4, 16)
    assert features.parts_of_speech(phrase) == ["P0=NNS", "P-2=#", "P-1=DT", "P+1=,", "P+2=CD"]
    words = {f for f in features.features(phrase) if f.startswith("C=")}
    assert words == {"C=the", "C=nine", "C=teenager", "C=read", "C=book"}
    assert {"C-1,+1=the_,", "C+1,+3=,_nine_teenager"} < set(features.ngrams(phrase))
    assert list(features.governed(phrase)) == ["G:det=the"]
    assert list(features.governing(phrase)) == ["S=nsubj", "S:nsubj=read"]
    assert features.coordinates(phrase) == ["CO=teenager"]
    assert {"MP=ar", "MS=ent", "MC=art", "MH=student"} < set(features.spelling("art student"))


def test_an_appositive_points_back():
    assert features.coordinates(Instance.at("teenager", PARSE, 24, 33)) == ["CO=student"]


def test_the_reduced_set_has_context_words_and_the_spelling_of_all_synonyms():
    found = features.reduced_features(["pet"], ["ox", "Ab"])
    assert found == ["C=pet", "MP=o", "MS=x", "MX=a", "MP=a", "MS=b", "MX=Aa"]


@pytest.mark.parametrize(
    ("definition", "genus"),
    [
        ("a large guard dog of the Alps", "guard dog"),
        ("a kind of cheese made from goat milk", "cheese"),
        ("(cookery) any of several thick soups", "soup"),
        ("small tool used by a horse", "tool"),
        ("very strange", None),
    ],
)
def test_the_genus_of_a_definition(nouns, definition, genus):
    assert patterns.genus(nouns, definition) == genus


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("He ate X and other stews.", ["stew"]),
        ("She likes cheeses such as X.", ["cheese"]),
        ("We saw the X, a small deer, today.", ["deer"]),
        ("The X ate a cake.", []),
    ],
)
def test_patterns_around_an_occurrence(nouns, text, named):
    context = Context(text, text.index("X"), text.index("X") + 1)
    assert list(patterns.classes_named(nouns, context)) == named


def test_the_head_of_a_compound(nouns):
    head = Evidence(nouns).head
    assert head("old guard dog") == "guard dog"
    assert head("cheesecake") == head("cake of soap") == head("tea-cakes") == "cake"
    assert head("cake") is None


def test_a_nouns_own_entry_gives_no_clue(nouns):
    with_entry, without = Evidence(nouns), Evidence(nouns.without(["apple pie"]))
    query = Query("apple pie")
    assert with_entry.clues(query).any()
    assert with_entry.clues(query).tolist() == without.clues(query).tolist()


def test_a_window_keeps_its_noun():
    window = Context("a b c (big cat), d e f", 7, 14).window(1)
    assert (window.text, window.text[window.start : window.end]) == ("c (big cat), d", "big cat")
