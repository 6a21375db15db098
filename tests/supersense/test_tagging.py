import pytest
from running import one, rows, tk

from toolkit import Workspace
from toolkit.store.lock import WriterLock
from toolkit.supersense.hypernyms import suggest_hypernyms
from toolkit.supersense.settings import EMBEDDINGS, role_of


def test_nouns_are_tagged_in_the_order_given_and_kept(trained):
    found = rows(trained, "supersense", "tag", "lasagna", "donkey", "sledge hammer")
    assert [(r["word"], r["supersense"], r["n_occurrences"]) for r in found] == [
        ("lasagna", "noun.food", 2),
        ("donkey", "noun.animal", 3),
        ("sledge hammer", "noun.artifact", 0),
    ]
    assert all(1 / 3 < row["confidence"] <= 1 for row in found)
    kept = trained.sql("FROM supersenses")
    assert kept.columns[:5] == ["word", "classifier", "supersense", "confidence", "n_occurrences"]
    assert len(kept.fetchall()) == 3
    assert trained.sql("FROM sampled_words").fetchall() == []


def test_a_definition_decides_for_a_made_up_noun(trained):
    def label(word, **given):
        return trained.supersense.tag(word, **given).fetchall()[0][2]

    assert label("dax", definition="a metal tool for building work") == "noun.artifact"
    assert label("dax (a food that is cooked and eaten)") == "noun.food"
    assert label("dax", definition="a wild or tame animal that lives in fields") == "noun.animal"
    assert one(trained, "SELECT supersense FROM supersenses WHERE word = 'dax'") == "noun.animal"


def test_a_hint_stays_with_its_word(trained):
    words = ["bat (animal)", "bat (tool)", "bat"]
    assert [row["word"] for row in rows(trained, "supersense", "tag", *words)] == words
    assert one(trained, "SELECT list(word ORDER BY word) FROM supersenses") == sorted(words)


def test_the_first_hypernym_has_the_rows_supersense(trained):
    trained.supersense.tag("dog pie", "soup hammer", "cake fox", "axe (food)", "qq", "pie (tool)")
    trained.supersense.discover()
    query = """SELECT list(word) FILTER (answer.supersense <> synsets.supersense), count(*)
        FROM supersenses AS answer JOIN synsets ON synset_id = hypernym_ids[1]"""
    clashing, n_answers = trained.sql(query).fetchall()[0]
    assert not clashing and n_answers > 6


def test_a_sentence_takes_the_place_of_the_corpus(trained):
    sentences = [None, "A farmer fed the Donkeys in their pen.", "The donkey was served hot."]
    found = [trained.supersense.tag("donkey", sentence=s).fetchall()[0] for s in sentences]
    assert [row[4] for row in found] == [3, 1, 1]
    assert len({row[3] for row in found}) == 3


def test_words_come_from_a_file_while_another_process_writes(trained, tmp_path):
    (tmp_path / "words.csv").write_text("word;count\ndonkey;3\nlasagna;2\n")
    lock = WriterLock(trained.path)
    found = trained.supersense.tag(words_file=tmp_path / "words.csv").fetchall()
    lock.release()
    assert [row[2] for row in found] == ["noun.animal", "noun.food"]


def test_it_works_with_no_corpus(editions, small_models, tmp_path):
    workspace = Workspace(tmp_path)
    workspace.ingest_wordnet(editions / "old.xml")
    workspace.supersense.train(**small_models)
    assert workspace.supersense.tag("lemon cake").fetchall()[0][2] == "noun.food"
    assert "tk ingest wikipedia" in tk(workspace, "supersense", "discover", ok=False).stderr


def test_hypernyms_are_ready_only_for_the_wordnet_that_was_trained_on(trained):
    assert trained._store.log.provider(role_of(EMBEDDINGS))
    suggested = suggest_hypernyms(trained._store, ["donkey"])
    assert suggested["donkey"][0] == "small-animal-animal-n"
    trained.use("wordnet", "small:2")
    assert not trained._store.log.provider(role_of(EMBEDDINGS))


def test_the_perceptron_tags_too_and_parses_a_sentence_once(trained, parser):
    found = trained.supersense.tag("donkey", "goulash", "qq", classifier="perceptron").fetchall()
    assert [row[1:3] for row in found[:2]] == [
        ("perceptron", f"noun.{x}") for x in ("animal", "food")
    ]
    assert found[2][4] == 0
    trained.supersense.tag("donkey", classifier="perceptron")
    assert one(trained, "SELECT count(*) - count(DISTINCT text_hash) FROM parses") == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give the nouns to tag"),
        ([" "], "empty"),
        (["?!"], "no letter or digit"),
        (["a", "b", "--definition=c"], "describe one noun"),
        (["cat", "--sentence=The catalogue is here."], "not in the sentence"),
    ],
)
def test_mistakes_are_explained_before_any_training(fresh, arguments, message):
    assert message in tk(fresh, "supersense", "tag", *arguments, ok=False).stderr
    assert not fresh._store.log.provider(role_of(EMBEDDINGS))


def test_discover_lists_new_nouns_and_nothing_else(trained):
    found = rows(trained, "supersense", "discover")
    nouns = {row["word"]: row for row in found}
    assert [row["count"] for row in found] == sorted((row["count"] for row in found), reverse=True)
    assert (nouns["donkey"]["count"], nouns["goulash"]["count"]) == (15, 5)
    assert nouns["donkey"]["supersense"] == "noun.animal"
    assert nouns["donkey"]["hypernym"] == "animal.n.01"
    assert nouns["goulash"]["example"] == "The goulash was served hot for dinner."
    junk = {"donkeys": "plural", "geese": "plural", "foxes": "plural", "sausgae": "misspelling"}
    junk |= {"sheepdog": "variant spelling", "colspan": "markup", "Zanzibar": "name"}
    junk |= {"bluish": "not a noun", "the": "not a noun"}
    kinds = dict(trained.sql("SELECT word, kind FROM unknown_nouns").fetchall())
    assert {word: kinds[word] for word in junk} == junk
    assert not junk.keys() & nouns.keys()
    assert [r["word"] for r in rows(trained, "supersense", "discover", "--names")] == [
        "Andes",
        "Zanzibar",
    ]
