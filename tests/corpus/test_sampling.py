import miniature
import pytest
from running import dump, one, tk

from toolkit import ToolkitError, Workspace


@pytest.fixture
def sample(tmp_path, inputs):
    def draw(texts, *words, **options):
        template = miniature.articles(len(texts))
        rows = [row | {"text": text} for row, text in zip(template, texts, strict=True)]
        workspace = Workspace(tmp_path / "ws")
        workspace.ingest_wikipedia(miniature.write_articles(tmp_path / "a.parquet", rows))
        workspace.ingest_wordnet(inputs / "mini.xml")
        workspace.sample(words, **options)
        query = "SELECT form, text, title FROM occurrences ORDER BY word, draw"
        return workspace.sql(query).fetchall()

    return draw


def test_offsets_point_at_the_form_and_no_word_has_too_many(scored_once):
    wrong = "SELECT count(*) FROM occurrences WHERE text[char_start + 1 : char_end] <> form"
    assert one(scored_once, wrong) == 0
    assert one(scored_once, "SELECT max(n_contexts) FROM sampled_words") == 12
    assert one(scored_once, "SELECT n_contexts FROM sampled_words WHERE word = 'zorble'") == 0


def test_singulars_come_before_plurals_and_names_are_left_out(sample):
    texts = ["Two geese flew over the hill.", "Mother Goose told a long tale."]
    found = sample([*texts, "The café’s goose chased two geese."], "Geese")
    assert [form for form, _, _ in found] == ["goose", "geese"]


def test_the_paper_takes_singulars_only(sample):
    assert sample(["Two robins flew over the hill."], "robin", singular_only=True) == []


def test_short_long_repeated_and_damaged_sentences_are_left_out(sample):
    good = "A robin sat on it."
    texts = ["A robin sat down.", f"A robin{' flew' * 199}.", good, good]
    texts += ["The robin weighs formula_1 on average.", "The robin weighs , on most days."]
    assert [text for _, text, _ in sample(texts, "robin")] == [good]


def test_other_articles_come_before_more_of_one(sample):
    many = " ".join(f"The robin sang on day {n}." for n in range(50))
    found = sample(
        [many, "One robin was here today.", "No robin was here then."], "robin", per_word=4
    )
    assert sorted(title for _, _, title in found) == ["Page 1", "Page 1", "Page 2", "Page 3"]


def test_a_sample_depends_on_its_word_and_seed_alone(ws):
    def drawn():
        query = "SELECT sentence_id FROM occurrences WHERE word = 'robin' ORDER BY draw"
        return ws.sql(query).fetchall()

    ws.sample("robin", per_word=5)
    alone = drawn()
    ws.sample(per_word=9)
    assert drawn()[:5] == alone
    ws.sample(per_word=5, seed=1)
    assert drawn() != alone


def test_early_parts_do_not_bar_better_sentences_of_later_ones(tmp_path, inputs, monkeypatch):
    from toolkit.corpus import drawing, tabulating

    rows = miniature.articles(300)
    whole, split = Workspace(tmp_path / "whole"), Workspace(tmp_path / "split", workers=1)
    whole.ingest_wikipedia(miniature.write_articles(tmp_path / "all.parquet", rows))
    monkeypatch.setattr(tabulating, "_MIN_PART_BYTES", 1)
    monkeypatch.setattr(drawing, "_MIN_POOL", 0)
    parts = (tmp_path / f"{start}.parquet" for start in range(10))
    split.ingest_wikipedia(miniature.write_articles(p, rows[int(p.stem) :: 10]) for p in parts)
    for workspace in (whole, split):
        workspace.ingest_wordnet(inputs / "mini.xml")
        workspace.sample("robin", "plum", "bird", per_word=6)
    assert dump(whole, "occurrences") == dump(split, "occurrences")


def test_a_file_can_name_the_words(ws, tmp_path):
    ws.sample("robin", per_word=3)
    (tmp_path / "words.txt").write_text("Plums\nzorble\n")
    assert (
        "with no sentence: 1"
        in tk(ws, "sample", "--per-word", 3, "--words", tmp_path / "words.txt").stderr
    )
    sizes = ws.sql("SELECT word, n_contexts FROM sampled_words").fetchall()
    assert dict(sizes) == {"robin": 3, "plum": 3, "zorble": 0}


def test_no_corpus_is_picked_unasked(tmp_path):
    for verb in (Workspace.sample, Workspace.embed, lambda ws: ws.score("mpro")):
        with pytest.raises(ToolkitError, match="tk ingest wikipedia"):
            verb(Workspace(tmp_path / "ws"))
    assert not (tmp_path / "ws").exists()


def test_with_no_dataset_the_papers_categories_stand_in(wordnet, inputs):
    wordnet.ingest_wikipedia(inputs / "articles.parquet")
    assert "no dataset" in tk(wordnet, "sample", "--per-word", 2).stderr
    words = {word for (word,) in wordnet.sql("SELECT word FROM sampled_words").fetchall()}
    assert {"bird", "eagle", "furniture", "chair", "weapon", "rifle"} <= words
