"""After each fault: nothing finished is lost, nothing half done shows, and running again mends."""

import os
import random
import resource
import shutil
import signal
import time
from pathlib import Path

import miniature
import numpy as np
import pytest
from running import dump, one, start, tk

from toolkit import ToolkitError, Workspace
from toolkit.corpus import tabulating
from toolkit.functions import FUNCTIONS
from toolkit.models import clustering, embedding
from toolkit.store.udfs import Function

EXACT = ("sentences", "word_counts", "synsets", "ic", "norms", "occurrences")
KEYS = (
    "(SELECT * EXCLUDE (vector) FROM token_embeddings)",
    "(SELECT word, k, size FROM centroids)",
)


class Killed(BaseException):
    pass


def pipeline(workspace, inputs, files):
    yield lambda: workspace.ingest_wikipedia(files)
    yield lambda: workspace.ingest_wordnet(inputs / "mini.xml")
    yield lambda: workspace.ingest_norms(inputs / "ratings.csv", lower_is_typical=False)
    yield lambda: workspace.sample(per_word=4)
    yield lambda: workspace.embed(model=miniature.ENCODER, layer=1)
    yield lambda: workspace.cluster(max_k=2)
    yield lambda: workspace.score("mpro+wnic", "cosine", model=miniature.ENCODER)


def test_dying_before_every_single_rename_loses_nothing(tmp_path, inputs, monkeypatch):
    monkeypatch.setattr(tabulating, "_MIN_PART_BYTES", 1)
    monkeypatch.setattr(embedding, "SENTENCES_A_PART", 20)
    monkeypatch.setattr(clustering, "_VECTORS_A_PART", 20)
    rows = miniature.articles()
    files = [miniature.write_articles(tmp_path / f"{n}.parquet", rows[n : n + 35]) for n in (0, 25)]
    calm, troubled = (Workspace(tmp_path / name, workers=1) for name in ("calm", "troubled"))
    for step in pipeline(calm, inputs, files):
        step()
    renamed, finished_parts = set(), []

    def dying(rename):
        def die_the_first_time(source, target):
            if troubled.path in target.parents and target not in renamed:
                renamed.add(target)
                raise Killed
            finished_parts.extend([target] * (target.suffix == ".done"))
            return rename(source, target)

        return die_the_first_time

    monkeypatch.setattr(Path, "replace", dying(Path.replace))
    monkeypatch.setattr(Path, "rename", dying(Path.rename))
    for step in pipeline(troubled, inputs, files):
        while True:
            try:
                step()
                break
            except Killed:
                for view in ("all_sentences", "all_token_embeddings", "all_centroids"):
                    count = f"SELECT count(*) FROM {view}"
                    assert one(Workspace(troubled.path), count) in (0, one(calm, count))
    assert len(renamed) > 50 and len(finished_parts) == len(set(finished_parts)) > 6
    assert dump(troubled, *EXACT, *KEYS) == dump(calm, *EXACT, *KEYS)
    scores = [
        workspace.sql("SELECT score FROM rankings").fetchall() for workspace in (calm, troubled)
    ]
    np.testing.assert_allclose(*np.array(scores, float), atol=1e-4)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    for part in range(8):
        rows = miniature.articles(4000, seed=part, first_id=part * 10_000)
        rows = [row | {"title": os.urandom(70).hex()} for row in rows]  # so that a file is a part
        miniature.write_articles(folder / f"{part}.parquet", rows)
    undisturbed = Workspace(tmp_path_factory.mktemp("undisturbed"))
    undisturbed.ingest_wikipedia(folder)
    return folder, fingerprint(undisturbed)


def fingerprint(workspace):
    query = "SELECT count(*), bit_xor(hash(sentences)), (SELECT sum(count) FROM word_counts)"
    return workspace.sql(f"{query} FROM sentences").fetchall()


def wait_for(condition, process):
    deadline = time.monotonic() + 120
    while not condition() and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.005)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_an_ingest_survives_real_signals(tmp_path, large, how):
    folder, expected = large
    lots, n_stopped = random.Random(how), 0
    for n_parts in (0, 2, 5):
        process = start(tmp_path, "ingest", "wikipedia", folder, start_new_session=True)
        begun = lambda n=n_parts: len(list(tmp_path.glob("unfinished/*/*.done"))) >= n  # noqa: E731
        wait_for(lambda f=begun: (tmp_path / "unfinished").exists() and f(), process)
        time.sleep(lots.random() * 0.05)
        if process.poll() is None:
            os.kill(process.pid, how) if how == signal.SIGKILL else os.killpg(process.pid, how)
        errors = process.communicate(timeout=120)[1]
        n_stopped += process.returncode != 0
        assert "Traceback" not in errors
        assert fingerprint(Workspace(tmp_path)) in (expected, [(0, None, None)])
    tk(tmp_path, "ingest", "wikipedia", folder)
    assert n_stopped > 0 and fingerprint(Workspace(tmp_path)) == expected


def test_a_full_disk_is_said_and_survived(tmp_path, large):
    folder, expected = large
    small = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))  # noqa: E731
    process = start(tmp_path, "ingest", "wikipedia", folder, preexec_fn=small)
    errors = process.communicate(timeout=120)[1]
    assert process.returncode == 1 and "disk is full" in errors and "Traceback" not in errors
    assert one(Workspace(tmp_path), "SELECT count(*) FROM runs") == 0
    tk(tmp_path, "ingest", "wikipedia", folder)
    assert fingerprint(Workspace(tmp_path)) == expected


def test_a_read_only_workspace_can_be_read(scored):
    is_root = os.geteuid() == 0
    if is_root and not shutil.which("setpriv"):
        pytest.skip("root can write anywhere")
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if is_root else []
    for path in [scored.path, *scored.path.rglob("*")]:
        path.chmod(0o555)
    reader = start(scored.path, "rank", "bird", "robin", "--method", "mpro", before=unprivileged)
    writer = start(scored.path, "score", "wnsp", before=unprivileged)
    assert "robin" in reader.communicate(timeout=120)[0]
    assert "Cannot write to the workspace" in writer.communicate(timeout=120)[1]


def test_no_network_is_a_clear_error(ws):
    from loopback import closed_port

    with closed_port() as url:
        offline = os.environ | {"HF_ENDPOINT": url}
        process = start(ws.path, "embed", "--model", "someone/no-such-model", env=offline)
        errors = process.communicate(timeout=120)[1]
    assert "Cannot get the model" in errors and "Traceback" not in errors


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layer": 7}, "layers are 0 .* to 6"),
        ({"layer": "ten"}, 'no layer "ten"'),
        ({"layer": -1}, 'no layer "-1"'),
        ({"layer": 1, "device": "tpu"}, '"tpu" is not available'),
        ({"model": "./no/such/folder"}, "Cannot get the model"),
    ],
)
def test_a_misspelling_changes_nothing(scored, options, message):
    before = dump(scored, "runs")
    with pytest.raises(ToolkitError, match=message):
        scored.embed(**options)
    assert dump(scored, "runs") == before


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("score wnsp mrpo", 'Did you mean "mpro"'),
        ("score wnsp+wnci", 'Did you mean "wnic"'),
        ("score wnsp --dataset tyo", "toy"),
        ("remove corpus wikipeda", 'Did you mean "wikipedia"'),
        ("remove outdated scores", "takes no name"),
        ("remove unfinished embed", "takes no name"),
    ],
)
def test_a_misspelt_command_changes_nothing(scored, command, message):
    before = dump(scored, "runs")
    assert message in tk(scored, *command.split(), ok=False).stderr
    assert dump(scored, "runs") == before


def test_a_run_is_on_disk_before_it_is_visible(tmp_path, inputs, monkeypatch):
    synced, sync, rename = [], os.fsync, Path.rename

    def checked_rename(draft, target):
        assert {path.stat().st_ino for path in draft.iterdir()} <= set(synced)
        assert synced[-1] == draft.stat().st_ino
        return rename(draft, target)

    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append(os.fstat(file).st_ino) or sync(file)
    )
    monkeypatch.setattr(Path, "rename", checked_rename)
    Workspace(tmp_path, workers=1).ingest_wikipedia(inputs / "articles.parquet")
    assert synced[-1] == (tmp_path / "runs").stat().st_ino


def test_ctrl_c_inside_a_sql_function_is_no_error(ws, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setitem(FUNCTIONS, "slow", Function(lambda _: interrupted, ["INTEGER"]))
    assert tk(ws, "sql", "SELECT slow(1)", ok=False).exit_code == 130


def test_a_stopped_removal_is_finished_by_the_next_writer(scored, monkeypatch):
    def die(*_, **__):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(shutil, "rmtree", die)
        scored.remove("scores", "wnic")
    assert "unfinished" not in tk(scored, "status").stdout
    scored.score("wnic")
    assert not list(scored.path.glob("runs/.*"))
