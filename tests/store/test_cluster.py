"""A real Ray cluster of two nodes, on loopback."""

import os
import subprocess
import sys
import time

import miniature
import numpy as np
import pytest
from huggingface_hub import constants, snapshot_download
from running import dump, start, tk

from toolkit import Workspace

pytest.importorskip("ray")

CLUSTER = """
import sys
from ray.cluster_utils import Cluster

node = {"num_cpus": 1, "object_store_memory": 100_000_000, "include_dashboard": False}
cluster = Cluster(initialize_head=True, head_node_args=node)
cluster.add_node(**node)
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # Even with usage statistics off, Ray asks which cloud it is on unless it finds this file.
    home = tmp_path_factory.mktemp("home")
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    environment = os.environ | {"HOME": str(home), "HF_HOME": constants.HF_HOME}
    environment |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], env=environment, **pipes) as process:
        address = process.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        yield address, environment, process.pid


def kill_a_busy_worker(cluster_pid, driver):
    import ray  # noqa: F401  (it ships psutil)
    import psutil  # isort: skip

    while driver.poll() is None:
        for child in psutil.Process(cluster_pid).children(recursive=True):
            try:
                if "ray::_call" in "".join(child.cmdline()[:1]):
                    child.kill()
                    return True
            except psutil.Error:
                continue
        time.sleep(0.02)
    return False


def test_tables_equal_the_local_runs_though_workers_are_killed(tmp_path, inputs, cluster):
    address, environment, pid = cluster
    for part in range(4):
        rows = miniature.articles(4000, seed=part, first_id=part * 3000)
        rows = [row | {"title": f"{row['id']} {os.urandom(70).hex()}"} for row in rows]
        miniature.write_articles(tmp_path / f"{part}.parquet", rows)
    snapshot_download(miniature.ENCODER, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    local, remote = Workspace(tmp_path / "local"), Workspace(tmp_path / "remote")
    for workspace in (local, remote):
        workspace.ingest_wordnet(inputs / "mini.xml")
    for command in (
        ["ingest", "wikipedia", *sorted(tmp_path.glob("*.parquet"))],
        ["sample", "robin", "barn owl", "plum", "--per-word", "20"],
        ["embed", "--model", miniature.ENCODER, "--layer", "2"],
    ):
        tk(local, *command)
        driver = start(remote.path, *command, "--ray", address, env=environment)
        assert kill_a_busy_worker(pid, driver) or command[0] == "sample"  # It may be too quick.
        errors = driver.communicate(timeout=300)[1]
        assert driver.returncode == 0, errors
    views = ("sentences", "word_counts", "ic", "occurrences")
    assert dump(remote, *views) == dump(local, *views)
    query = "SELECT vector FROM token_embeddings ORDER BY word, sentence_id"
    ours, theirs = (np.array(workspace.sql(query).fetchall()) for workspace in (local, remote))
    assert ours.shape == (60, 1, 384) and np.allclose(ours, theirs, atol=1e-4)


def test_a_wrong_address_is_refused_at_once(tmp_path, inputs):
    from loopback import closed_port

    with closed_port() as url:
        command = ["ingest", "wikipedia", inputs / "articles.parquet", "--ray", url[7:]]
        assert "ray start --head" in tk(tmp_path, *command, ok=False).stderr
