import hashlib
import shutil
from dataclasses import replace

import pytest
from loopback import serve
from shared_data import shared

from toolkit.errors import ToolkitError
from toolkit.norms import catalogue
from toolkit.norms.reader import read_norms


def copy_of(name):
    return shared(f"norms/{catalogue.sources()[name].url.rpartition('/')[2]}")


@pytest.mark.parametrize(
    ("name", "n_items", "n_rated", "first"),
    [
        ("rosch1975", 565, 565, ("toy", "doll", -1.41)),
        # Of 6,448 rows, two differ only in a trailing space.
        ("banks2023", 6447, 2234, ("academic subject", "accounting", 3.583333333)),
        ("schroeder2012", 824, 824, ("Tier", "Ameise", -2.75)),
        ("izura2005", 499, 499, ("inteligencia", "Abundante", 2.76)),
        ("hyperlex", 2616, 2616, ("disagreement", "conflict", 5.2)),
        ("simlex999", 999, 999, ("new", "old", 1.58)),
    ],
)
def test_a_copy_is_recognised_by_its_hash(tmp_path, name, n_items, n_rated, first):
    norms = read_norms([shutil.copyfile(copy_of(name), tmp_path / "renamed")])
    items, source = norms.items.to_pydict(), norms.source
    assert (source.name, len(items["rating"])) == (name, n_items)
    assert n_items - items["rating"].count(None) == n_rated
    assert (items["category"][0], items["exemplar"][0], items["typicality"][0]) == first
    assert not source.categories or set(items["category"]) == set(source.categories.values())
    assert ("pos" in norms.variables["variable"].to_pylist()) == (source.kind == "pairs")


def test_a_direction_against_the_catalogue_is_refused():
    with pytest.raises(ToolkitError, match="Leave out --higher-is-typical"):
        read_norms([copy_of("rosch1975")], lower_is_typical=False)


def test_the_catalogue_does_not_know_the_direction_of_other_columns():
    with pytest.raises(ToolkitError, match="--lower-is-typical"):
        read_norms([copy_of("schroeder2012")], rating_column="FAMILIARITY_MEAN")


def test_datasets_with_different_scales_are_not_mixed():
    with pytest.raises(ToolkitError, match="alone"):
        read_norms([copy_of("rosch1975"), copy_of("izura2005")])


def test_misra_s_sentences_come_with_their_items():
    path = shared("reference/misra-2021-bert-base-uncased.csv")
    items = read_norms([path], rating_column="rank", lower_is_typical=True).items.to_pylist()
    assert (len(items), items[0]["preamble"], items[0]["stimulus"]) == (
        565,
        "A gun is a",
        "weapon.",
    )


def test_fetch_verifies_and_caches(tmp_path, monkeypatch):
    monkeypatch.setenv("TK_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serve({"/toy.csv": b"item"}) as server:
        pinned = {"url": f"{server.url}/toy.csv", "sha256": hashlib.sha256(b"item").hexdigest()}
        toy = replace(catalogue.sources()["rosch1975"], name="toy", size=4, **pinned)
        monkeypatch.setattr(catalogue, "sources", lambda: {"toy": toy})
        assert catalogue.fetch("toy") == catalogue.fetch("toy") == tmp_path / "norms/toy/toy.csv"
        assert len(server.requests) == 1
        with pytest.raises(ToolkitError, match='Did you mean "toy"'):
            catalogue.fetch("toys")
