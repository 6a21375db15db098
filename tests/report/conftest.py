import csv
import shutil

import pytest

from toolkit import Workspace

_AWKWARD = ["<script>alert(1)</script>", "o'clock", r"$\x$", "50%_off", "=1+1", "<!--"]


@pytest.fixture(scope="package")
def awkward():
    return _AWKWARD


@pytest.fixture(scope="package")
def varied(tmp_path_factory, scored_once):
    """`scored_once`, with awkward words under invented ratings, and a list with no ratings."""
    folder = tmp_path_factory.mktemp("varied")
    workspace = Workspace(shutil.copytree(scored_once.path, folder / "ws"))
    with (folder / "awkward.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [("</script>$a_$", word, n) for n, word in enumerate([*_AWKWARD, "robin", "bat"])]
        csv.writer(file).writerows([("category", "exemplar", "rating"), *rows])
    workspace.ingest_norms(folder / "awkward.csv", name="words", lower_is_typical=False)
    workspace.score("frequency", dataset="words")
    workspace.rank("bird", "robin", "penguin", "hammer", method="wnic", save="unrated")
    return workspace
