"""A workspace of format version 1 must open whole in every later version."""

import json
import shutil
from pathlib import Path

import miniature
import pytest
from running import one

from toolkit import Workspace

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(FIXTURES / "workspace-v1.zip", tmp_path)
    return Workspace(tmp_path)


def test_each_view_holds_what_it_held(old):
    held = json.loads((FIXTURES / "workspace-v1.json").read_text("utf-8"))
    for query, expected in held.items():
        rows = old.sql(f"{query} ORDER BY ALL").fetchall()
        assert len(rows) == len(expected) > 0
        for row, values in zip(rows, expected, strict=True):
            assert list(row) == pytest.approx(values, abs=1e-6), query


def test_its_results_are_reused_and_added_to(old):
    n_vectors = one(old, "SELECT count(*) FROM all_token_embeddings")
    old.embed(model=miniature.ENCODER, layer=5)
    old.score("mpro+wnic", "wnsp")
    assert one(old, "SELECT count(*) FROM all_token_embeddings") == n_vectors
    assert one(old, "SELECT n FROM evaluation WHERE method = 'wnsp'") == 11
