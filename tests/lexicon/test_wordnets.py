import random

import pytest
from peers import nltk_ic, nltk_wordnet
from running import dump, one
from shared_data import shared

from toolkit import ToolkitError, Workspace


@pytest.fixture(scope="module")
def nltk(tmp_path_factory):
    return nltk_wordnet(tmp_path_factory.mktemp("nltk"))


@pytest.fixture(scope="module")
def pairs(nltk, wordnet_once):
    """Random pairs are nearly all far apart, so half of these are neighbours in the files."""
    lots, found = random.Random(0), [("plum.n.02", "cherry.n.03"), ("dog.n.01", "dog.n.01")]
    for pos in "nv":
        query = "SELECT name FROM synsets WHERE pos = ? ORDER BY synset_id"
        names = [name for (name,) in wordnet_once.sql(query, [pos]).fetchall()]
        for place in lots.sample(range(len(names) - 9), 250):
            found += [(names[place], names[place + lots.randrange(9)])]
            found += [(names[place], lots.choice(names))]
    return [tuple(map(nltk.synset, pair)) for pair in found]


def ours(workspace, function, pairs):
    names = [[synset.name() for synset in side] for side in zip(*pairs, strict=True)]
    query = f"SELECT {function}(a, b) FROM (SELECT unnest($1) AS a, unnest($2) AS b)"
    return [value for (value,) in workspace.sql(query, names).fetchall()]


def test_wordnet_3_has_its_published_size(wordnet_once):
    assert one(wordnet_once, "SELECT count(*) FROM synsets") == 117_659
    assert one(wordnet_once, "SELECT count(*) FROM synsets WHERE pos = 'n'") == 82_115
    query = "SELECT synset_id, supersense, definition[:26] FROM synsets WHERE name = 'bird.n.01'"
    assert wordnet_once.sql(query).fetchall() == [
        ("omw-en-01503061-n", "noun.animal", "warm-blooded egg-laying ve")
    ]
    assert one(wordnet_once, "SELECT count(*) FROM ic WHERE ic < 0 OR ic IS NULL") == 0
    instance = "SELECT is_instance FROM hypernyms JOIN synsets USING (synset_id) WHERE name = ?"
    assert one(wordnet_once, instance, "einstein.n.01")


@pytest.mark.parametrize(
    ("function", "theirs"),
    [("path_similarity", "path"), ("wu_palmer", "wup"), ("leacock_chodorow", "lch")],
)
def test_path_measures_equal_nltks(wordnet_once, pairs, function, theirs):
    expected = [getattr(a, f"{theirs}_similarity")(b) for a, b in pairs]
    assert ours(wordnet_once, function, pairs) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["ic-brown.dat", "ic-bnc-resnik-add1.dat"])
def test_measures_on_pedersens_files_equal_nltks(wordnet, pairs, name):
    path = shared(f"reference/{name}")
    wordnet.ingest_ic(path)
    ic = nltk_ic(path)
    for function, theirs in {"lin": "lin", "resnik": "res", "jiang_conrath": "jcn"}.items():
        expected = [getattr(a, f"{theirs}_similarity")(b, ic) for a, b in pairs]
        assert ours(wordnet, function, pairs) == pytest.approx(expected, abs=1e-9)


def test_wordnet_3_is_the_same_by_either_route(wordnet_once, tmp_path):
    lmf = Workspace(tmp_path)
    lmf.ingest_wordnet(shared("wordnets/omw-en.xml.gz"))
    views = ["(SELECT lexicon, synset_id, name, pos, supersense, ili FROM synsets)", "hypernyms"]
    views += ["(SELECT * EXCLUDE (tag_count) FROM senses)", "(FROM senses WHERE pos <> 'a')", "ic"]
    for view in views:
        a, b = (set(dump(workspace, view)[view]) for workspace in (lmf, wordnet_once))
        assert sorted(a ^ b)[:6] == []


def test_tag_counts_equal_those_of_the_sense_index(wordnet_once, nltk):
    expected = {}
    for line in nltk.open("index.sense"):
        key, offset, _, count = line.split()
        lemma, kind = key.replace("_", " ").split("%")
        expected[lemma, f"omw-en-{offset}-{'nvars'[int(kind[0]) - 1]}"] = int(count)
    rows = wordnet_once.sql("SELECT (lower(lemma), synset_id), tag_count FROM senses").fetchall()
    assert [row for row in rows if row[1] != expected[row[0]]] == []


def test_the_exception_lists_are_followed(wordnet_once):
    query = "SELECT word_path_similarity(?, ?)"
    assert one(wordnet_once, query, "genus", "genu") < 1
    assert one(wordnet_once, query, "Bolsheviki", "Bolshevik") == 1


def test_a_wordnet_with_no_links_borrows_them_through_the_ili(tmp_path):
    dutch = Workspace(tmp_path)
    dutch.ingest_wordnet(shared("wordnets/omw-nl.xml.gz"))
    ranked = dutch.rank("vogel", "mus", "hond", "tafel", method="wnsp").fetchall()
    assert [row[1] for row in ranked] == ["mus", "hond", "tafel"]
    assert one(dutch, "SELECT word FROM word_counts ORDER BY count DESC LIMIT 1") == "de"


@pytest.mark.parametrize(
    ("category", "given", "word", "note"),
    [
        ("bird", "Robins", "robin", None),
        ("bird", "GEESE", "goose", None),
        ("bird of prey", "birds of prey", "bird of prey", None),
        ("furniture", "rocking_chairs", "rocking chair", None),
        ("tool", "scissor", "scissors", None),
        ("toy", "doll house", "doll house", None),
        ("chemical", "oestradiol", "oestradiol", None),
        ("red vegetable", "tomatoes", "tomato", 'category taken as "vegetable"'),
    ],
)
def test_spellings_are_looked_up(wordnet, category, given, word, note):
    (row,) = wordnet.rank(category, given, method="wnsp", save="mine").to_dicts()
    assert row["score"] is not None and row["note"] == note
    assert wordnet.sql("SELECT exemplar, word FROM norms").fetchall() == [(given, word)]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("Turkey Honda robin hen", "Turkey Honda robin hen"),
        ("Turkey Zorble Robin hen mono/s FRANCE", "turkey zorble robin hen mono France"),
    ],
)
def test_a_capital_counts_unless_most_words_have_one(wordnet, given, words):
    wordnet.rank("bird", given.split(), method="wnsp", save="mine")
    assert [word for (word,) in wordnet.sql("SELECT word FROM norms").fetchall()] == words.split()


def test_a_sense_can_be_hinted_or_pinned(ingested):
    words = ["bat", "bat (animal)", "bat (tool)", "bat.n.02", "club (bat.n.02)"]
    scores = {row[1]: row[2] for row in ingested.rank("bird", words, method="wnsp").fetchall()}
    assert [1 / scores[word] - 1 for word in words] == pytest.approx([2, 2, 4, 4, 4])
    with pytest.raises(ToolkitError, match=r"bat\.n\.09"):
        ingested.rank("bird", "bat.n.09", method="wnsp")
