"""A damaged file of the workspace is named, and the advice mends it."""

import re
import shlex
import shutil

import miniature
import pytest
from running import dump, one, tk

from toolkit import ToolkitError, Workspace
from toolkit.store.parts import Part


def blank(path, start, n_bytes):
    with path.open("rb+") as file:
        file.seek(start, 2 if start < 0 else 0)
        file.write(bytes(n_bytes))


def obey(workspace, message):
    tk(workspace, *shlex.split(re.search(r"`tk (remove .*?)`", message)[1]))


@pytest.mark.parametrize("table", ["token_embeddings", "scores", "occurrences", "senses"])
def test_a_truncated_part_is_named_and_the_advice_mends_it(scored, inputs, table):
    before = dump(scored, "(SELECT method, layer, round(spearman, 6) FROM evaluation)")
    part = next(scored.path.glob(f"runs/*/{table}.*.parquet"))
    part.write_bytes(part.read_bytes()[:-10])
    message = tk(scored, "sql", f"SELECT count(*) FROM {table}", ok=False).stderr
    assert part.name in message and f"tk remove run {part.parent.name}" in message
    tk(scored, "remove", "run", part.parent.name)
    scored.ingest_wordnet(inputs / "mini.xml")
    scored.sample(per_word=12)
    scored.embed()
    scored.score("frequency", "wnic", "wnic-nowsd", "avg", "mpro", "mpro+wnic")
    assert dump(scored, *before) == before


@pytest.mark.parametrize(("start", "n_bytes"), [(4, 400), (-4, 4)], ids=["rows", "footer"])
@pytest.mark.parametrize("command", [("sql", "FROM sentences"), ("sample", "robin")], ids=repr)
def test_a_part_of_the_right_size_that_cannot_be_read(ws, inputs, command, start, n_bytes):
    before = dump(ws, "sentences")
    part = next(ws.path.glob("runs/*/sentences.*.parquet"))
    blank(part, start, n_bytes)
    message = tk(ws, *command, ok=False).stderr
    assert str(part) in message
    obey(ws, message)
    ws.ingest_wikipedia(inputs / "articles.parquet")
    assert dump(ws, *before) == before


def test_a_part_that_a_function_cannot_read_is_named(scored):
    for part in scored.path.glob("runs/*/centroids.*.parquet"):
        blank(part, 4, 400)
    message = tk(scored, "sql", "SELECT maxsim('robin', 'bird', 2)", ok=False).stderr
    assert f"tk remove run {part.parent.name}" in message


def test_a_corpus_that_has_lost_its_first_run_can_be_removed(ws, tmp_path):
    first = next(ws.path.glob("runs/corpus-*"))
    ws.ingest_wikipedia(
        miniature.write_articles(tmp_path / "b.parquet", miniature.articles(2, 1, 99))
    )
    shutil.rmtree(first)
    obey(ws, tk(ws, "sql", "FROM sentences", ok=False).stderr)
    assert one(ws, "SELECT count(*) FROM all_sentences") == 0


@pytest.mark.parametrize("content", ['{"run_id": "no', "{}", "[]", ""])
def test_a_damaged_record_of_a_run(scored, tmp_path, content):
    before = dump(scored, "(SELECT * EXCLUDE (run_id) FROM scores)")
    run_id = one(scored, "SELECT DISTINCT run_id FROM scores WHERE method = 'frequency'")
    (scored.path / "runs" / run_id / "run.json").write_text(content)
    assert f"move the folder {run_id} out" in tk(scored, "status", ok=False).stderr
    (scored.path / "runs" / run_id).rename(tmp_path / run_id)
    scored.score("frequency")
    assert dump(scored, *before) == before


@pytest.mark.parametrize("content", ["", "{}"])
def test_a_damaged_format_marker(ws, content):
    (ws.path / "workspace.json").write_text(content)
    with pytest.raises(ToolkitError, match="Restore it") as caught:
        Workspace(ws.path)
    (ws.path / "workspace.json").write_text(re.search(r"\{.*\}$", str(caught.value))[0])
    assert one(Workspace(ws.path), "SELECT count(*) FROM norms") == 12


@pytest.mark.parametrize("name", ["0.done", "word_counts.0.parquet"])
def test_a_part_of_a_stopped_run_is_made_again_if_it_was_damaged(tmp_path, name):
    part = Part(tmp_path, "0")
    part.write("word_counts", {"word": ["robin"], "count": [1]})
    assert part.finish(words=1) == part.summary()
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-10])
    assert part.summary() is None
