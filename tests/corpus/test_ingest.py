import json
import os
import re
import signal
from collections import Counter

import dumps
import miniature
import pytest
from running import dump, one, tk
from shared_data import SHARED, shared

from toolkit import ToolkitError, Workspace
from toolkit.corpus import tabulating
from toolkit.store.workers import Workers

CORPUS = ("sentences", "word_counts")


def write(folder, name, rows):
    return miniature.write_articles(folder / f"{name}.parquet", rows)


def test_counts_are_those_of_the_text(ingested):
    text = " ".join(row["text"] for row in miniature.articles()).lower()
    expected = Counter(re.findall("[a-z]+", text)) + Counter({"barn owl": text.count("barn owl")})
    assert dict(ingested.sql("FROM word_counts").fetchall()) == expected
    assert one(ingested, "SELECT count(DISTINCT sentence_id) FROM sentences") == 60 * 6


def test_tables_do_not_depend_on_workers_parts_or_order(tmp_path, ingested, inputs, monkeypatch):
    monkeypatch.setattr(tabulating, "_MIN_PART_BYTES", 1)
    rows = miniature.articles()[::-1]
    files = [write(tmp_path, start, rows[start : start + 25]) for start in (0, 20, 35)]
    other = Workspace(tmp_path / "other", workers=2)
    other.ingest_wordnet(inputs / "mini.xml")
    other.ingest_wikipedia(files[1:])
    other.ingest_wikipedia(files[0])
    whole = Workspace(tmp_path / "whole", workers=1)
    whole.ingest_wikipedia(inputs / "articles.parquet")
    whole.ingest_wordnet(inputs / "mini.xml")
    for workspace in (other, whole):
        workspace.sample("robin", "barn owl", "plum", per_word=7)
    assert dump(other, *CORPUS, "occurrences", "ic") == dump(whole, *CORPUS, "occurrences", "ic")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_later_revision_of_an_article_wins(tmp_path, order):
    page = (
        "<mediawiki xml:lang='en'><page><title>A</title><ns>0</ns><id>1</id><revision><id>{}</id>"
    )
    page += "<text>{}</text></revision></page></mediawiki>"
    workspace = Workspace(tmp_path / "ws")
    for index in order:
        (tmp_path / f"{index}.xml").write_text(
            page.format(index + 1, ["Old text.", "New text."][index])
        )
        workspace.ingest_wikipedia(tmp_path / f"{index}.xml")
    assert workspace.sql("SELECT text FROM sentences").fetchall() == [("New text.",)]
    assert dict(workspace.sql("FROM word_counts").fetchall()) == {"new": 1, "text": 1}


def test_a_cap_takes_the_first_articles_and_the_rest_can_follow(tmp_path, inputs):
    workspace = Workspace(tmp_path)
    workspace.ingest_wikipedia(inputs / "articles.parquet", max_articles=7)
    titles = workspace.sql("SELECT DISTINCT title FROM sentences ORDER BY 1").fetchall()
    assert titles == [(f"Page {page}",) for page in range(1, 8)]
    assert one(workspace, "SELECT count FROM word_counts WHERE word = 'the'") < 7 * 6 * 4
    workspace.ingest_wikipedia(inputs / "articles.parquet")
    assert one(workspace, "SELECT count(*) FROM sentences") == 60 * 6


def test_a_cut_off_file_keeps_what_was_whole_and_fails(tmp_path):
    whole = dumps.xml([dumps.Page(n, f"Page {n}", f"This is page number {n}.") for n in (1, 2, 3)])
    whole = whole if isinstance(whole, bytes) else whole.encode()
    (tmp_path / "cut.xml").write_bytes(whole[: whole.rindex(b"number 3")])
    for _ in range(2):
        result = tk(tmp_path / "ws", "ingest", "wikipedia", tmp_path / "cut.xml", ok=False)
        assert "cut.xml" in result.stderr and "kept" in result.stderr
    assert one(Workspace(tmp_path / "ws"), "SELECT count(*) FROM sentences") == 2


def test_a_dead_worker_is_an_error_not_a_hang():
    with pytest.raises(ToolkitError, match="worker process died"):
        list(Workers(2).map(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(4), "python"))


@pytest.mark.parametrize(
    "path", sorted((SHARED / "wikipedia-dumps").glob("*")), ids=lambda p: p.name
)
def test_every_real_dump_ingests(path, tmp_path):
    if "index" in path.name:
        path = path.with_name(path.name.replace("-index.txt", ".xml"))
    tk(tmp_path, "ingest", "wikipedia", path, "--workers", 1, ok="cut-off" not in path.name)
    n_sentences = one(Workspace(tmp_path), "SELECT count(*) FROM sentences")
    assert (n_sentences > 0) == ("content-export" not in path.name)  # It has no article.


def test_one_article_in_two_formats_counts_once(tmp_path):
    workspace = Workspace(tmp_path, workers=1)
    workspace.ingest_wikipedia(shared("wikipedia-dumps/wikiextractor-doc-wiki_00"))
    workspace.ingest_wikipedia(shared("wikipedia-dumps/wikiextractor-json-wiki_00"))
    assert one(workspace, "SELECT count(*) FROM articles WHERE title = 'Anarchism'") == 1
    assert one(workspace, "SELECT count(*) - count(DISTINCT sentence_id) FROM sentences") == 0


def test_a_dump_is_downloaded_through_faults_and_recorded(tmp_path, monkeypatch):
    import hashlib

    import loopback

    monkeypatch.setenv("TK_CACHE", str(tmp_path / "cache"))
    files, listed = {}, {}
    for part in (1, 2):
        name = f"enwiki-20240601-pages-articles-multistream{part}.xml-p{part}0p{part}9.bz2"
        pages = [dumps.Page(10 * part + n, f"Page {n}", "Some text is here.") for n in range(5)]
        dumps.write_multistream(tmp_path / name, pages)
        url, data = f"/enwiki/20240601/{name}", (tmp_path / name).read_bytes()
        files[url] = data
        listed[name] = {"url": url, "size": len(data), "sha1": hashlib.sha1(data).hexdigest()}
    jobs = {"articlesmultistreamdump": {"status": "done", "files": listed}}
    status = {"/enwiki/20240601/dumpstatus.json": json.dumps({"jobs": jobs}).encode()}
    workspace = Workspace(tmp_path / "ws")
    with loopback.serve(files | status) as server:
        server.fail(next(iter(files)), loopback.drop(50), loopback.refuse(429, "0"))
        where = ["--wiki", "enwiki", "--date", "20240601", "--mirror", server.url]
        tk(workspace, "ingest", "wikipedia", *where, "--max-articles", 3)
        assert len(list((tmp_path / "cache").rglob("*.bz2"))) == 1
        assert one(workspace, "SELECT count(*) FROM articles") == 3
        tk(workspace, "ingest", "wikipedia", *where)
    assert one(workspace, "SELECT count(*) FROM articles") == 10
    query = "SELECT details ->> 'date' FROM runs WHERE stage = 'corpus' AND is_current"
    assert one(workspace, query) == "20240601"


def test_files_with_no_prose_change_nothing(ws, tmp_path):
    before = dump(ws, "runs")
    (tmp_path / "empty.txt").write_text("")
    assert (
        "nothing was stored"
        in tk(ws, "ingest", "text", tmp_path / "empty.txt", "--name", "e").stderr
    )
    (tmp_path / "words.csv").write_text("a,b\n1,2\n")
    tk(ws, "ingest", "wikipedia", tmp_path / "words.csv", ok=False)
    assert dump(ws, "runs") == before and "unfinished" not in tk(ws, "status").stdout
