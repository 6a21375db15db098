"""The report as its reader sees it, in Chromium with no network."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
QUIET += ["--disable-component-update", "--no-first-run"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=QUIET, chromium_sandbox=not is_root
        )


@pytest.fixture(scope="module")
def address(varied, tmp_path_factory):
    return varied.report(tmp_path_factory.mktemp("report") / "report.html").as_uri()


@pytest.fixture
def page(browser, address):
    page, trouble = browser.new_page(offline=True), []
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda r: r.url == address or r.url[:5] == "data:" or trouble.append(r.url))
    page.goto(address)
    yield page
    page.close()
    assert not trouble


def table(page, section):
    return page.locator(f"#{section} .table:visible").first


def cells(box, number):
    return box.locator(f"tbody tr:visible td:nth-child({number})").all_text_contents()


def test_methods_are_shown_once_at_their_best_layer(page, varied):
    box = table(page, "methods")
    shown = {row[0]: row[1:] for row in zip(*(cells(box, n) for n in (1, 3, 4, 5)), strict=True)}
    assert len(cells(box, 1)) == len(shown) == 6
    query = """
        SELECT method, layer, evaluation.spearman, best_layer.spearman
        FROM best_layer JOIN evaluation USING (dataset, method, model, layer)
    """
    for method, layer, spearman, held_out in varied.sql(query).fetchall():
        assert shown[method] == (f"{layer} (best of 2)", f"{spearman:.3f}", f"{held_out:.3f}")


def test_sorting_is_by_value_with_empty_cells_last(page):
    box = table(page, "ranks")
    for reverse in (False, True):
        box.get_by_role("button", name="Score").click()
        *scores, unscored = cells(box, 4)
        assert (scores, unscored) == (sorted(scores, key=float, reverse=reverse), "")
    box.get_by_role("button", name="Item").click()
    assert cells(box, 1) == sorted(cells(box, 1))


def test_filtering(page):
    box = table(page, "methods")
    box.get_by_role("searchbox").fill("WNIC nowsd")
    assert cells(box, 1) == ["wnic-nowsd"]
    assert box.locator("output").inner_text() == "1 of 6 rows"


@pytest.mark.parametrize("layer", [2, 5])
def test_every_layers_ranks_are_those_of_the_view(page, varied, layer):
    box = table(page, "ranks")
    box.locator("[name=category]").select_option(label="fruit")
    box.locator("[name=method]").select_option(label=f"mpro, layer {layer}")
    query = f"""
        SELECT exemplar, human_rank, rank FROM rankings
        WHERE category = 'fruit' AND method = 'mpro' AND layer = {layer} ORDER BY human_rank
    """
    shown = zip(cells(box, 1), map(float, cells(box, 2)), map(float, cells(box, 3)), strict=True)
    assert list(shown) == varied.sql(query).fetchall()


def test_clusters_mark_the_word(page):
    box = table(page, "sense-clusters")
    box.locator("select").first.select_option("crane")
    assert set(box.locator("mark:visible").all_text_contents()) <= {"crane", "cranes"}
    assert sum(map(int, cells(box, 1))) == 12
    assert len(cells(box, 1)) == 3


def test_disagreements_unscored_items_and_plots(page):
    differences = list(map(float, cells(table(page, "disagreements"), 5)))
    assert differences == sorted(differences, reverse=True) != []
    assert "zorble" in cells(table(page, "unscored-items"), 2)
    assert page.evaluate("[...document.images].map((i) => i.naturalWidth > 0)") == [True, True]


def test_awkward_words_stay_text(page, awkward):
    page.select_option("#dataset", "words")
    box = table(page, "ranks")
    assert set(awkward) < set(cells(box, 1))
    assert box.locator("[name=category]").text_content() == "</script>$a_$"


def test_an_unrated_list_is_ranked(page):
    page.select_option("#dataset", "unrated")
    assert cells(table(page, "ranks"), 3) == ["1", "2", "3"]
    assert not page.locator("nav").get_by_text("Methods").is_visible()
