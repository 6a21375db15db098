"""What is current, what is kept, and what costs nothing."""

import json
import re
import shutil

import miniature
import pytest
from running import dump, one, rows, tk

from toolkit import ToolkitError, Workspace
from toolkit.store import schema
from toolkit.store.views import view_names

RESULTS = ("occurrences", "token_embeddings", "centroids", "scores", "evaluation")


def methods(workspace):
    return {method for (method,) in workspace.sql("SELECT method FROM evaluation").fetchall()}


def n_runs(workspace):
    return one(workspace, "SELECT count(*) FROM runs")


def active(workspace):
    return {row["kind"]: row["name"] for row in rows(workspace, "status") if row["active"]}


def test_every_view_opens_in_an_empty_workspace_and_nothing_is_written(tmp_path):
    workspace = Workspace(tmp_path / "ws")
    assert [view for view in view_names() if one(workspace, f"SELECT count(*) FROM {view}")] == []
    assert not workspace.path.exists()


def test_stored_parts_have_the_declared_columns(scored_once):
    for table, columns in schema.tables().items():
        described = scored_once.sql(f"DESCRIBE all_{table}").fetchall()
        assert {row[0]: row[1] for row in described} == columns | {"run_id": "VARCHAR"}


def test_asking_again_makes_no_run(scored, inputs):
    before = n_runs(scored)
    scored.ingest_wikipedia(inputs / "articles.parquet")
    scored.ingest_wordnet(inputs / "mini.xml")
    scored.ingest_norms(inputs / "ratings.csv", name="toy", lower_is_typical=False)
    scored.sample(per_word=12)
    scored.embed(layer=5)
    scored.cluster(max_k=4)
    scored.score("frequency", "mpro+wnic")
    assert n_runs(scored) == before


def test_adding_a_word_embeds_that_word_and_a_smaller_sample_embeds_nothing(scored):
    before = dump(scored, "scores")
    stored = one(scored, "SELECT count(*) FROM all_token_embeddings")
    assert len(scored.embed("river")) == 2 * 12
    assert dump(scored, "scores") == before
    scored.sample(per_word=5)
    assert methods(scored) == {"frequency", "wnic", "wnic-nowsd"}
    assert one(scored, "SELECT count(*) FROM centroids") == 0
    assert len(scored.embed("robin")) == 2 * 5
    assert one(scored, "SELECT count(*) FROM all_token_embeddings") == stored + 2 * 12


def test_a_new_corpus_hides_old_results_and_use_brings_them_back(scored, tmp_path):
    before = dump(scored, *RESULTS)
    other = miniature.write_articles(tmp_path / "b.parquet", miniature.articles(9, 1, 500))
    scored.ingest_wikipedia(other, name="second")
    assert all(rows == [] for rows in dump(scored, *RESULTS).values())
    assert one(scored, "SELECT count(*) FROM all_sentences") == 69 * 6
    assert one(scored, "SELECT count(*) FROM all_evaluation") == len(before["evaluation"])
    assert "tk score" in tk(scored, "evaluate").stderr
    scored.use("corpus", "wikipedia")
    assert dump(scored, *RESULTS) == before


def test_a_count_list_outranks_the_corpus_and_outdates_only_what_read_counts(scored, tmp_path):
    scored.ingest_counts(miniature.write_counts(tmp_path / "mine.csv", {"robin": 5, "bird": 9}))
    assert methods(scored) == {"avg", "mpro"}
    scored.ingest_wikipedia(
        miniature.write_articles(tmp_path / "b.parquet", miniature.articles(61))
    )
    assert active(scored)["counts"] == "mine"
    assert dict(scored.sql("FROM word_counts").fetchall()) == {"robin": 5, "bird": 9}
    scored.use("counts", "corpus")
    assert active(scored)["counts"] == "wikipedia"
    scored.use("counts", "wordfreq")
    assert one(scored, "SELECT sum(count) FROM word_counts") == pytest.approx(1e9, rel=0.02)


def test_rates_are_scaled_to_a_billion(ws, tmp_path):
    ws.ingest_counts(miniature.write_counts(tmp_path / "rates.csv", {"robin": 0.25, "bird": 0.75}))
    assert dict(ws.sql("FROM word_counts").fetchall()) == {"robin": 25e7, "bird": 75e7}


def test_replacing_norms_leaves_no_old_score_current(scored, tmp_path, inputs):
    scored.ingest_norms(inputs / "ratings.csv", name="toy", lower_is_typical=True)
    assert methods(scored) == set()
    scored.score("wnic")
    query = "SELECT spearman FROM all_evaluation WHERE method = 'wnic' ORDER BY 1"
    (low,), (high,) = scored.sql(query).fetchall()
    assert low == pytest.approx(-high)


def test_scores_say_what_they_rest_on(scored_once):
    query = """SELECT DISTINCT stage, name FROM evaluation JOIN provenance USING (run_id)
        WHERE method = 'mpro+wnic' AND stage IN ('corpus', 'wordnet', 'model', 'norms')"""
    assert dict(scored_once.sql(query).fetchall()) == {
        **{"corpus": "wikipedia", "wordnet": "mini:1", "model": miniature.ENCODER, "norms": "toy"}
    }


def test_remove_deletes_only_what_it_names(scored):
    before = dump(scored, "all_scores", "all_token_embeddings", "synsets")
    assert "score run" in tk(scored, "remove", "corpus", "wikipedia").stderr
    assert one(scored, "SELECT count(*) FROM all_sentences") == 0
    assert dump(scored, *before) == before
    scored.remove("outdated")
    assert one(scored, "SELECT count(*) FROM all_scores") == 0
    assert one(scored, "SELECT count(*) FROM all_norms") == 12


def test_a_run_that_a_corpus_builds_on_is_not_removed(ws, tmp_path):
    first = one(ws, "SELECT run_id FROM runs WHERE stage = 'corpus'")
    ws.ingest_wikipedia(
        miniature.write_articles(tmp_path / "b.parquet", miniature.articles(2, 1, 99))
    )
    with pytest.raises(ToolkitError, match="tk remove corpus"):
        ws.remove("run", first)
    ws.remove("outdated")
    assert one(ws, "SELECT count(*) FROM sentences") == 62 * 6


@pytest.mark.parametrize("name", ['it\'s a "[copy]" *?', "layer=3/run_id=x"])
def test_a_moved_workspace_works_whatever_its_path(scored_once, tmp_path, name):
    moved = Workspace(shutil.copytree(scored_once.path, tmp_path / name))
    assert dump(moved, *RESULTS) == dump(scored_once, *RESULTS)
    moved.ingest_wikipedia(
        miniature.write_articles(tmp_path / "b.parquet", miniature.articles(61, 3))
    )
    moved.score("frequency")
    assert one(moved, "SELECT count(*) FROM articles") == 61


def test_a_relation_outlives_its_workspace_and_later_writes(scored):
    import gc

    relation = Workspace(scored.path).sql("SELECT word_lin('robin', 'bird'), count(*) FROM scores")
    before = relation.fetchall()
    scored.score("wnsp")
    gc.collect()
    assert relation.fetchall() == before


def test_a_newer_format_is_refused_and_left_alone(ws):
    (ws.path / "workspace.json").write_text(json.dumps({"format_version": 2}))
    assert "Upgrade tk" in tk(ws.path, "status", ok=False).stderr


def test_someone_elses_runs_folder_is_left_alone(tmp_path):
    (tmp_path / "runs" / "experiment").mkdir(parents=True)
    assert "not a workspace" in tk(tmp_path, "remove", "outdated", ok=False).stderr


def test_evaluate_looks_at_each_dataset_by_itself(ws, inputs):
    ws.ingest_norms(inputs / "ratings.csv", name="other", lower_is_typical=False)
    ws.score("wnsp")
    ws.ingest_norms(inputs / "ratings.csv", name="other", lower_is_typical=True)
    assert "tk score wnsp --dataset other" in tk(ws, "evaluate").stderr
    assert [row["dataset"] for row in rows(ws, "evaluate", "WNSP")] == ["other", "toy"]


def test_a_count_list_may_have_the_name_of_the_corpus(ws, tmp_path):
    ws.ingest_counts(miniature.write_counts(tmp_path / "wikipedia.csv", {"robin": 99, "bird": 9}))
    ws.use("counts", "corpus")
    ws.use("counts", "wikipedia")
    assert one(ws, "SELECT count FROM word_counts WHERE word = 'robin'") == 99


def test_an_edited_text_is_not_counted_twice(ws, tmp_path):
    (tmp_path / "mine.txt").write_text("The robin sang all the dya long.")
    ws.ingest_text(tmp_path / "mine.txt", name="mine")
    (tmp_path / "mine.txt").write_text("The robin sang all the day long.")
    assert "--name" in tk(ws, "ingest", "text", tmp_path / "mine.txt", ok=False).stderr
    assert one(ws, "SELECT count FROM word_counts WHERE word = 'robin'") == 1


def test_vectors_are_stored_once_whatever_happens_to_their_model(scored):
    before = dump(scored, "scores", "(SELECT count(*) FROM all_token_embeddings)")
    scored.rank("bird", "robin", method="mpro", precision="float32")  # as it has been
    assert dump(scored, *before) == before
    scored.remove("model", miniature.ENCODER)
    scored.embed(layer=[2, 5])
    assert dump(scored, *before) == before
    said = tk(scored, "embed", "robin", "--precision", "bfloat16").stderr
    assert methods(scored) == {"frequency", "wnic", "wnic-nowsd"}
    scored.use("run", re.search(r"tk use run ([\w-]+)", said)[1])
    scored.use("model", miniature.ENCODER)
    assert dump(scored, "scores")["scores"] == before["scores"]


def test_removing_vectors_names_the_scores_and_leaves_every_view_working(scored):
    query = "SELECT DISTINCT details ->> 'precision' FROM provenance WHERE stage = 'embed'"
    assert one(scored, query) == "float32"
    assert "6 score runs" in tk(scored, "remove", "embeddings", miniature.ENCODER).stderr
    assert one(scored, "SELECT count(*) FROM layer_k_grid") == 0
