import pytest
import wn
from running import tk
from wn import lmf, validate

LIST = """accept;word;supersense;hypernym;definition;example
yes;donkey;noun.animal;animal.n.01;a <woolly> & "tame" animal;'=The donkey\x07 grazed.
;sausgae;nonsense;nonsense;;
X;crème brûlée;Food;pudding;;
TRUE;jib;;crane.n.02;;
no;goulash;noun.food;food.n.01;;
"""


def exported(workspace, folder, text=LIST, *options, ok=True):
    (folder / "list.csv").write_text(text, encoding="utf-8")
    line = ["supersense", "export", folder / "list.csv", folder / "out.xml", *options]
    return tk(workspace, *line, ok=ok)


def test_wn_loads_the_accepted_rows(untrained, editions, tmp_path):
    exported(untrained, tmp_path)
    before, wn.config.data_directory = wn.config.data_directory, tmp_path
    try:
        for path in (editions / "old.xml", tmp_path / "out.xml"):
            wn.add(path, progress_handler=None)
        both = wn.Wordnet("small:1 small-new:1")
        added = {word.lemma() for word in wn.Wordnet("small-new:1").words()}
        assert added == {"donkey", "crème brûlée", "jib"}
        (donkey,) = both.synsets("donkey")
        assert donkey.definition() == 'a <woolly> & "tame" animal'
        assert donkey.examples() == ["=The donkey grazed."]
        assert [parent.lemmas() for parent in donkey.hypernyms()] == [["animal"]]
        assert [s.lemmas() for s in both.synsets("pudding")[0].hyponyms()] == [["crème brûlée"]]
        assert both.synsets("jib")[0].lexfile() == "noun.artifact"
    finally:
        wn.config.data_directory = before


def test_the_validator_finds_nothing_in_the_extended_wordnet(untrained, editions, tmp_path):
    """It skips an extension on its own, so the two are merged, and compared with the base alone."""
    exported(untrained, tmp_path)
    paths = editions / "old.xml", tmp_path / "out.xml"
    base, extension = (lmf.load(path, progress_handler=None)["lexicons"][0] for path in paths)
    alone = validate.validate(base, progress_handler=None)
    synsets = {synset["id"]: synset for synset in base["synsets"]}
    for synset in extension["synsets"]:
        if synset.get("external"):
            synsets[synset["id"]].setdefault("relations", []).extend(synset["relations"])
        else:
            base["synsets"].append(synset)
    base["entries"] += extension["entries"]
    merged = validate.validate(base, progress_handler=None)
    assert {code: set(check["items"]) for code, check in merged.items()} == {
        code: set(check["items"]) for code, check in alone.items()
    }
    assert len(base["synsets"]) == len(synsets) + 3


def test_a_list_from_discover_goes_through_a_spreadsheet(trained, tmp_path):
    trained.supersense.discover(limit=50)
    edited = "SELECT * REPLACE (word = 'donkey' AS accept) FROM discovered_nouns"
    trained.export(edited, tmp_path / "list.xlsx")
    written = trained.supersense.export(tmp_path / "list.xlsx", tmp_path / "out.xml", id="mine")
    ((word, key, *rest),) = written.fetchall()
    assert (word, key[:5], *rest) == ("donkey", "mine-", "noun.animal", "animal.n.01")


def test_a_file_is_not_replaced_unasked(untrained, tmp_path):
    (tmp_path / "out.xml").write_text("mine")
    assert "--force" in exported(untrained, tmp_path, ok=False).stderr
    assert (tmp_path / "out.xml").read_text() == "mine"
    exported(untrained, tmp_path, LIST, "--force")
    assert "donkey" in (tmp_path / "out.xml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("X;", "maybe;", 'row 4: "maybe" under "accept" is unclear'),
        ("Food", "noun.fod", 'row 4: There is no supersense "noun.fod". Did you mean "noun.food"'),
        ("crane.n.02", "crane", 'row 5: the hypernym "crane" has several senses'),
        ("crane.n.02", "boom", 'row 5: the wordnet has no noun "boom"'),
        ("crane.n.02", "", 'row 5: "jib" has no supersense and no hypernym'),
        ("accept;", "keep;", 'needs one column headed "accept"'),
    ],
)
def test_a_mistake_is_named_with_its_row(untrained, tmp_path, old, new, message):
    assert message in exported(untrained, tmp_path, LIST.replace(old, new), ok=False).stderr
    assert not (tmp_path / "out.xml").exists()
