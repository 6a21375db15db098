from xml.etree import ElementTree

import miniature
import pytest
from running import tk

from toolkit.report.labels import without_folders
from toolkit.report.results import Results
from toolkit.report.sections import comparisons


def test_an_unrated_list_still_gets_a_report(varied, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tk(varied, "report", "--dataset", "unrated")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(f'<section id="{name}"' in page for name in ("ranks", "provenance"))
    assert not any(
        f'<section id="{name}"' in page for name in ("methods", "paired-tests", "layers")
    )
    assert "--force" in tk(varied, "report", "--dataset", "unrated", ok=False).stderr


def test_a_local_model_is_named_without_its_folder(ws, tmp_path):
    from transformers import AutoModel, AutoTokenizer

    folder = tmp_path / "private" / "my-encoder"
    for kind in (AutoModel, AutoTokenizer):
        kind.from_pretrained(miniature.ENCODER).save_pretrained(folder)
    ws.sample(per_word=2)
    ws.score("avg", model=str(folder), layer=1)
    page = ws.report(tmp_path / "a.html").read_text(encoding="utf-8")
    assert "my-encoder" in page
    assert "private" not in page
    assert str(tmp_path.parent) not in page


def test_the_best_method_is_tested_against_the_next_best(scored_once):
    (dataset,) = Results(scored_once._store.db, ["toy"]).each
    text, table = comparisons.blocks(dataset)
    best, *rivals = dataset.shown[:6]
    assert best.label in text.text
    assert [row["rival"] for row in table.rows] == [rival.label for rival in rivals]
    query = """SELECT method_a, layer_a, method_b, layer_b, difference, p_value
        FROM method_comparisons"""
    tests = {row[:4]: row[4:] for row in scored_once.sql(query).fetchall()}
    for row, rival in zip(table.rows, rivals, strict=True):
        expected = tests[best.method, best.layer, rival.method, rival.layer]
        assert (row["difference"], row["p_value"]) == expected


def test_only_paths_are_shortened():
    assert without_folders(r"/home/me/a+org/b+C:\Users\me\c") == "a+org/b+c"


def test_figures_keep_words_as_text(varied, tmp_path):
    varied.report(tmp_path / "a.html", dataset="words", figures=tmp_path / "figures")
    (svg,) = tmp_path.glob("figures/words-ranks-*.svg")
    texts = list(ElementTree.parse(svg).getroot().itertext())
    assert any(text.startswith("</script>$a_$: frequency") for text in texts)
    assert "robin" in texts
    assert svg.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    assert svg.with_suffix(".png").read_bytes().startswith(b"\x89PNG")


def test_every_figure_is_saved(scored_once, tmp_path):
    tk(scored_once, "report", tmp_path / "a.html", "--figures", tmp_path, "--figure-format", "svg")
    names = {"methods", "ranks-bird", "ranks-fruit", "layers", "layer-k-all-minilm-l6-v2"}
    assert {path.name for path in tmp_path.glob("toy-*")} == {f"toy-{n}.svg" for n in names}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.pdf"], ".html"),
        (["--dataset", "tyo"], "toy"),
        (["--figure-format", "png"], "--figures"),
    ],
)
def test_refusals(scored_once, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert message in tk(scored_once, "report", *arguments, ok=False).stderr
    assert not list(tmp_path.iterdir())


def test_an_empty_workspace_names_the_next_step(tmp_path):
    assert "tk score" in tk(tmp_path / "ws", "report", tmp_path / "a.html", ok=False).stderr
