import shutil

import miniature
import pytest
from hypothesis import settings

from toolkit import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    miniature.write_wordnet(folder / "mini.xml")
    miniature.write_articles(folder / "articles.parquet", miniature.articles())
    miniature.write_norms(folder / "ratings.csv")
    return folder


@pytest.fixture(scope="session")
def ingested(tmp_path_factory, inputs):
    """The miniature inputs, ingested. Tests that write take the copy `ws`."""
    workspace = Workspace(tmp_path_factory.mktemp("ingested"))
    workspace.ingest_wikipedia(inputs / "articles.parquet")
    workspace.ingest_wordnet(inputs / "mini.xml")
    workspace.ingest_norms(inputs / "ratings.csv", name="toy", lower_is_typical=False)
    return workspace


@pytest.fixture
def ws(ingested, tmp_path):
    return Workspace(shutil.copytree(ingested.path, tmp_path / "ws"))


@pytest.fixture(scope="session")
def scored_once(tmp_path_factory, ingested):
    """The same, embedded at two layers and scored. Tests that write take the copy `scored`."""
    workspace = Workspace(shutil.copytree(ingested.path, tmp_path_factory.mktemp("scored") / "ws"))
    workspace.sample(per_word=12)
    workspace.embed(model=miniature.ENCODER, layer=[2, 5])
    workspace.cluster(max_k=4)
    workspace.score("frequency", "wnic", "wnic-nowsd", "avg", "mpro", "mpro+wnic")
    return workspace


@pytest.fixture
def scored(scored_once, tmp_path):
    return Workspace(shutil.copytree(scored_once.path, tmp_path / "scored"))


@pytest.fixture(scope="session")
def wordnet_once(tmp_path_factory):
    """The real WordNet 3.0, by the route that users get."""
    workspace = Workspace(tmp_path_factory.mktemp("wordnet"))
    workspace.ingest_wordnet()
    return workspace


@pytest.fixture
def wordnet(wordnet_once, tmp_path):
    return Workspace(shutil.copytree(wordnet_once.path, tmp_path / "wordnet"))
