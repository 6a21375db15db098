import shutil

import pytest
from miniature import ENCODER, write_articles
from supersense import small_wordnet

from toolkit import Workspace


@pytest.fixture(scope="session")
def small_models():
    return dict.fromkeys(("model", "name_model", "gloss_model"), ENCODER)


@pytest.fixture(scope="session")
def parser():
    spacy = pytest.importorskip("spacy")
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("needs the parser: python -m spacy download en_core_web_sm")
    return "en_core_web_sm"


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    small_wordnet.write(folder / "old.xml", "1", small_wordnet.OLD)
    small_wordnet.write(folder / "new.xml", "2", small_wordnet.OLD + small_wordnet.ADDED)
    write_articles(folder / "articles.parquet", small_wordnet.articles())
    return folder


@pytest.fixture(scope="session")
def untrained(tmp_path_factory, editions):
    """The corpus and both editions. The old one is active."""
    workspace = Workspace(tmp_path_factory.mktemp("untrained"))
    workspace.ingest_wikipedia(editions / "articles.parquet")
    workspace.ingest_wordnet(editions / "new.xml")
    workspace.ingest_wordnet(editions / "old.xml")
    return workspace


@pytest.fixture(scope="session")
def trained_once(tmp_path_factory, untrained, small_models):
    workspace = Workspace(shutil.copytree(untrained.path, tmp_path_factory.mktemp("trained") / "w"))
    workspace.supersense.train(**small_models)
    return workspace


@pytest.fixture
def fresh(untrained, tmp_path):
    return Workspace(shutil.copytree(untrained.path, tmp_path / "fresh"))


@pytest.fixture
def trained(trained_once, tmp_path):
    return Workspace(shutil.copytree(trained_once.path, tmp_path / "trained"))


@pytest.fixture(scope="session")
def evaluated(tmp_path_factory, untrained, editions, small_models, parser):
    """An experiment with both classifiers, made while the new edition is the active one."""
    folder = shutil.copytree(untrained.path, tmp_path_factory.mktemp("evaluated") / "w")
    workspace = Workspace(folder)
    workspace.use("wordnet", "small:2")
    options = {"trials": 4, "epochs": 3, "held_out": 8, **small_models}
    workspace.supersense.evaluate(editions / "old.xml", "small:2", **options)
    return workspace
