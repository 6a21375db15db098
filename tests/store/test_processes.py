"""Writers, readers and workers beside each other."""

import os
import signal
import subprocess
import sys

import miniature
import pytest
from running import dump, one, start

from toolkit import ToolkitError, Workspace
from toolkit.corpus import tabulating
from toolkit.store.folder import Draft
from toolkit.store.lock import WriterLock


def test_a_second_writer_is_told_who_writes_and_readers_go_on(scored):
    lock = WriterLock(scored.path)
    process = start(scored.path, "score", "wnsp")
    assert f"process {os.getpid()}" in process.communicate(timeout=120)[1]
    assert len(scored.evaluate()) == 9
    scored.score("wnic")
    ranked = scored.rank("bird", "robin", "hammer", method="cosine", model=miniature.ENCODER)
    assert [row[1] for row in ranked.fetchall()] == ["robin", "hammer"]
    lock.release()
    scored.score("wnsp")


def test_a_writer_that_was_overtaken_does_not_store_things_twice(ws, monkeypatch):
    rival, lock = Workspace(ws.path), ws._store.lock

    def after_the_rival():
        monkeypatch.undo()
        rival.embed("robin", model=miniature.ENCODER, layer=1)
        lock()

    ws.sample("robin", "plum", per_word=3)
    monkeypatch.setattr(ws._store, "lock", after_the_rival)
    ws.embed("robin", "plum", model=miniature.ENCODER, layer=1)
    assert one(ws, "SELECT count(*) FROM all_token_embeddings") == 6


def test_a_reader_sees_nothing_of_a_run_until_all_of_it(scored, monkeypatch):
    before, seen, seal = dump(scored, "scores", "runs"), [], Draft.seal

    def then_read(*arguments):
        seal(*arguments)
        seen.append(dump(Workspace(scored.path), *before))

    monkeypatch.setattr(Draft, "seal", then_read)
    scored.score("wnsp")
    assert seen == [before] and dump(scored, *before) != before


def test_a_reader_is_told_of_a_run_that_was_removed_under_it(scored):
    earlier = Workspace(scored.path)._store.db
    scored.remove("scores", "wnic")
    with pytest.raises(ToolkitError, match="removed while it was read"):
        earlier.sql("FROM scores")


def test_an_ingest_goes_on_after_a_worker_has_died(tmp_path, ingested, monkeypatch):
    rows, write_part = miniature.articles(), tabulating._write_part
    files = [miniature.write_articles(tmp_path / f"{n}.parquet", rows[n::3]) for n in range(3)]

    def die_at_the_last(job):
        if job[0].name == "000002":
            os.kill(os.getpid(), signal.SIGKILL)
        return write_part(job)

    monkeypatch.setattr(tabulating, "_MIN_PART_BYTES", 1)
    workspace = Workspace(tmp_path / "ws", workers=2)
    with monkeypatch.context() as patch, pytest.raises(ToolkitError, match="run the command again"):
        patch.setattr(tabulating, "_write_part", die_at_the_last)
        workspace.ingest_wikipedia(files)
    assert one(workspace, "SELECT count(*) FROM all_sentences") == 0
    Workspace(workspace.path, workers=1).ingest_wikipedia(files)
    assert dump(workspace, "sentences") == dump(ingested, "sentences")


def python(script):
    """Returns only when every process that has inherited the pipes has ended."""
    line = [sys.executable, "-c", f"import os, signal, time\n{script}"]
    return subprocess.run(line, capture_output=True, text=True, timeout=120, start_new_session=True)


def test_workers_end_with_their_parent():
    script = """
from toolkit.store.workers import Workers
for _ in Workers(2).map(time.sleep, [0, 200, 200], "python"):
    os.kill(os.getpid(), signal.SIGKILL)"""
    assert python(script).returncode == -signal.SIGKILL


def test_ctrl_c_does_not_break_into_a_worker_that_is_starting():
    script = """
from toolkit.store.workers import Workers
def jobs():
    for n in range(4):
        yield -n
        time.sleep(0.03)
        os.killpg(0, signal.SIGINT)
signal.signal(signal.SIGINT, lambda *_: None)
print(*Workers(2).map(abs, jobs(), "python"))"""
    done = python(script)
    assert (done.stdout, done.stderr) == ("0 1 2 3\n", "")


def test_a_ctrl_c_that_lands_in_a_finaliser_is_not_lost():
    script = """
import weakref
from toolkit.cli.main import main, tk
signal.signal(signal.SIGINT, signal.default_int_handler)
@tk.result_callback()
def work(*_):
    weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
    for _ in range(6000):
        time.sleep(0.01)
tk.command("nothing")(lambda: None)
os.sys.argv[1:] = ["nothing"]
main()"""
    done = python(script)
    assert done.returncode == 130 and "Traceback" not in done.stderr
