import gzip
import math
import shutil
from collections import Counter

import numpy as np
import pytest
from gensim.models import KeyedVectors
from running import dump, one

from toolkit import ToolkitError, Workspace
from toolkit.corpus.subsample import WordStream, word_stream
from toolkit.models.ppmi import cooccurrences, ppmi, truncated_svd


def test_ppmi_is_as_defined():
    sentences = [[0, 1, -1, 2, 0], [2, 2, 1], [3, 0]]
    stream = WordStream(list("abcd"), np.concatenate(sentences), np.array([5, 3, 2]))
    pairs = Counter(
        (a, b)
        for sentence in sentences
        for i, a in enumerate(sentence)
        for j, b in enumerate(sentence)
        if 0 < abs(i - j) <= 2 and min(a, b) >= 0
    )
    totals = [sum(n for (a, _), n in pairs.items() if a == word) for word in range(4)]
    expected = np.zeros((4, 4))
    for (a, b), n in pairs.items():
        context = totals[b] ** 0.75 / sum(total**0.75 for total in totals)
        expected[a, b] = max(0, math.log(n / totals[a] / context))
    matrix = ppmi(cooccurrences(stream, 2))
    assert matrix.toarray() == pytest.approx(expected, abs=1e-6)
    left, values = truncated_svd(matrix, 2, seed=0)
    u, s, _ = np.linalg.svd(expected)
    assert values == pytest.approx(s[:2], abs=1e-5)
    assert abs(left) == pytest.approx(abs(u[:, :2]), abs=1e-4)


def test_a_large_corpus_is_subsampled(ingested):
    store = ingested._store
    corpus = store.log.provider("corpus")
    half = word_stream(store, corpus, corpus.details["words"] // 2, 1, seed=0)
    assert 0.35 < len(half.ids) / corpus.details["words"] < 0.65


@pytest.mark.parametrize("method", ["ppmi-svd", "word2vec"])
def test_trained_vectors_are_repeatable_and_give_cosines(ws, tmp_path, method):
    twin = Workspace(shutil.copytree(ws.path, tmp_path / "twin"))
    for workspace in (ws, twin):
        workspace.score(method)
    assert dump(ws, "scores") == dump(twin, "scores")
    a, b = (
        np.array(one(ws, "SELECT vector FROM word_vectors WHERE word = ?", w))
        for w in ("bird", "bat")
    )
    scores = {
        row[0]: row[1:] for row in ws.sql("SELECT exemplar, score, reason FROM scores").fetchall()
    }
    assert scores["bat"][0] == pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b))
    assert scores["zorble"] == (None, "the exemplar has no vector")


@pytest.mark.parametrize("form", ["binary", "text", "glove", "gzip"])
def test_a_users_vectors_are_read_in_each_format(ws, tmp_path, form):
    vectors = KeyedVectors(5)
    words = ["the", "Robin", "robin", "barn_owl", "bird"]
    vectors.add_vectors(words, np.random.default_rng(0).normal(size=(5, 5)))
    path = tmp_path / "vectors"
    vectors.save_word2vec_format(
        path, binary=form in ("binary", "gzip"), write_header=form != "glove"
    )
    if form == "gzip":
        path.write_bytes(gzip.compress(path.read_bytes()))
    rows = ws.rank("bird", "robin", "barn owl", "goose", method="word2vec", vectors=path).fetchall()
    expected = {
        word: vectors.similarity("bird", word.replace(" ", "_")) for word in ("robin", "barn owl")
    }
    assert {row[1]: row[2] for row in rows} == pytest.approx(expected | {"goose": None}, abs=1e-6)
    path.write_bytes(path.read_bytes()[:-18])
    with pytest.raises(ToolkitError, match="Cannot read word vectors"):
        ws.rank("bird", "robin", method="word2vec", vectors=path)
