"""The evaluation views against scipy, on the stored scores."""

import miniature
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import one, rows, tk
from scipy import stats

from toolkit import resources
from toolkit.typicality import statistics

pytestmark = pytest.mark.filterwarnings("ignore::scipy.stats.ConstantInputWarning")


def table(workspace, method, category, layer=None):
    """Scores and ratings of the scored items, in a fixed order."""
    query = """SELECT exemplar, score, typicality
        FROM scores JOIN norms USING (dataset, category, exemplar)
        WHERE method = ? AND category = ? AND layer IS NOT DISTINCT FROM ? AND score IS NOT NULL
        AND dataset = 'toy' ORDER BY 1"""
    return list(zip(*workspace.sql(query, [method, category, layer]).fetchall(), strict=True))


def rho(workspace, method, category, layer=None):
    return stats.spearmanr(*table(workspace, method, category, layer)[1:]).statistic


def row(workspace, view, where):
    (found,) = workspace.sql(f"FROM {view} WHERE {where}").to_dicts()
    return found


def test_evaluation_is_the_mean_of_scipys_correlations(scored_once):
    for found in scored_once.evaluate().to_dicts():
        each = [rho(scored_once, found["method"], c, found["layer"]) for c in miniature.RATINGS]
        n = 12 if found["method"] == "frequency" else 11
        assert found["spearman"] == pytest.approx(np.mean(each))
        assert (found["n"], found["n_categories"], found["coverage"]) == (
            n,
            2,
            pytest.approx(n / 12),
        )


def test_both_ranks_are_average_ranks_over_the_same_items(ws, tmp_path):
    ratings = {"bird": miniature.RATINGS["bird"] | {"seabird": "NA"}}
    ws.ingest_norms(
        miniature.write_norms(tmp_path / "r.csv", ratings), name="toy", lower_is_typical=True
    )
    ws.score("wnsp")
    found = ws.sql("FROM rankings JOIN norms USING (exemplar) WHERE rank IS NOT NULL").to_dicts()
    assert len(found) == 7
    assert [r["rank"] for r in found] == stats.rankdata([-r["score"] for r in found]).tolist()
    assert [r["human_rank"] for r in found] == stats.rankdata([r["rating"] for r in found]).tolist()
    unrated = row(ws, "rankings", "exemplar = 'seabird'")
    assert (unrated["rank"], unrated["human_rank"], unrated["list_rank"]) == (None, None, 3.5)


def test_an_undefined_correlation_is_null_and_left_out_of_the_mean(ws, tmp_path):
    ratings = {
        "bird": {"robin": 1, "goose": 2},
        "fruit": {"plum": 2, "hammer": 1},
        "tool": {"bat": 1},
    }
    ws.ingest_norms(
        miniature.write_norms(tmp_path / "r.csv", ratings), name="toy", lower_is_typical=False
    )
    by_category = rows(ws, "evaluate", "wnsp", "--by-category")
    assert [r["spearman"] for r in by_category] == [None, 1, None]
    (mean,) = rows(ws, "evaluate", "--intervals")
    assert (mean["spearman"], mean["n_categories"]) == (1, 1)


def test_items_can_be_shared_and_categories_filtered(scored_once):
    def frequency(*options):
        return next(
            r for r in rows(scored_once, "evaluate", *options) if r["method"] == "frequency"
        )

    words, scores, ratings = (column[:-1] for column in table(scored_once, "frequency", "bird"))
    assert "zorble" not in words
    shared = frequency("--shared", "--min-items", 5)
    assert (shared["n"], shared["n_categories"]) == (7, 1)
    assert shared["spearman"] == pytest.approx(stats.spearmanr(scores, ratings).statistic)
    assert frequency("frequency", "--shared")["n"] == 12
    assert frequency("--preprocess", "paper", "--min-items", 0)["n"] == 10  # nor "barn owl"
    assert frequency()["n"] == 12


def test_pairs_are_one_list_and_may_be_verbs(ws, tmp_path):
    lines = (
        "category,exemplar,pos,rating\nbird,robin,N,3\nfruit,hammer,N,1\nmove,fly,V,4\ntool,bat,N,2"
    )
    (tmp_path / "pairs.csv").write_text(lines)
    ws.ingest_norms(tmp_path / "pairs.csv", pairs=True, lower_is_typical=False)
    (found,) = ws.evaluate("wnsp", dataset="pairs").to_dicts()
    expected = stats.spearmanr([1 / 2, 1 / 5, 1 / 2, 1 / 2], [3, 1, 4, 2]).statistic
    assert (found["spearman"], found["n"], found["n_categories"]) == (pytest.approx(expected), 4, 1)


def test_agreement_and_gain(scored_once):
    pair = "method_a = 'mpro' AND layer_a = 5 AND method_b = 'wnic' AND category = 'bird'"
    found = row(scored_once, "method_agreement", pair)
    (words, a, _), (_, b, _) = (
        table(scored_once, "mpro", "bird", 5),
        table(scored_once, "wnic", "bird"),
    )
    alone = rho(scored_once, "mpro", "bird", 5), rho(scored_once, "wnic", "bird")
    assert found["agreement"] == pytest.approx(stats.spearmanr(a, b).statistic)
    assert found["gain"] == pytest.approx(rho(scored_once, "mpro+wnic", "bird", 5) - np.mean(alone))
    query = f"SELECT difference FROM rank_differences WHERE {pair} ORDER BY exemplar"
    differences = [difference for (difference,) in scored_once.sql(query).fetchall()]
    assert differences == abs(stats.rankdata(a) - stats.rankdata(b)).tolist() and len(words) == 7


def test_layers_are_chosen_without_the_category_that_is_scored(scored_once):
    held_out = [
        rho(
            scored_once,
            "avg",
            own,
            max((2, 5), key=lambda n: round(rho(scored_once, "avg", other, n), 9)),
        )
        for own, other in (("bird", "fruit"), ("fruit", "bird"))
    ]
    assert row(scored_once, "best_layer", "method = 'avg'")["spearman"] == pytest.approx(
        np.mean(held_out)
    )
    corner = row(scored_once, "layer_k_grid", "layer = 2 AND k = 1")["spearman"]
    assert corner == pytest.approx(
        row(scored_once, "layer_curve", "method = 'avg' AND layer = 2")["spearman"]
    )


def test_polysemy_beside_the_gain(scored_once):
    found = row(scored_once, "polysemy_gain", "method = 'wnic' AND category = 'bird'")
    gain = rho(scored_once, "wnic", "bird") - rho(scored_once, "wnic-nowsd", "bird")
    assert [
        found[name] for name in ("gain", "category_senses", "exemplar_senses")
    ] == pytest.approx([gain, 1, 9 / 7])


def test_datasets_agree_on_shared_words_whatever_their_number(ws, tmp_path):
    other = {"Birds": {"Robins": 1, "geese": 3, "penguin": 2, "seabird": 4}}
    ws.ingest_norms(miniature.write_norms(tmp_path / "other.csv", other), lower_is_typical=True)
    found = row(ws, "dataset_agreement", "dataset_a = 'toy'")
    assert (found["category"], found["spearman"], found["n"]) == ("bird", 0.5, 3)
    assert row(ws, "dataset_sizes", "category = 'bird'")["n_plain"] == 6


def test_partial_correlation_is_that_of_the_residual_ranks(scored, tmp_path):
    ages = dict(zip(miniature.RATINGS["bird"], (4, 9, 3, 8, 7, 5, 2, 6), strict=True))
    lines = [
        f"bird,{word},{rating},{ages[word]}" for word, rating in miniature.RATINGS["bird"].items()
    ]
    (tmp_path / "r.csv").write_text("\n".join(["category,exemplar,rating,aoa", *lines]))
    scored.ingest_norms(tmp_path / "r.csv", name="toy", lower_is_typical=False)
    (found,) = rows(scored, "evaluate", "wnic", "--control", "aoa")
    words, *columns = table(scored, "wnic", "bird")
    z = stats.rankdata([ages[word] for word in words])
    residuals = [(r := stats.rankdata(c)) - np.polyval(np.polyfit(z, r, 1), z) for c in columns]
    assert found["partial_spearman"] == pytest.approx(stats.pearsonr(*residuals).statistic)
    assert "log_frequency" in tk(scored, "evaluate", "--control", "colour", ok=False).stderr


def test_split_half_reliability_of_two_raters_is_their_correlation(ws, tmp_path):
    first, second = [7, 5, 4, 2, 1], [6, 7, 2, 3, 1]
    lines = [f"bird,{w},{a},{b}" for w, a, b in zip("abcde", first, second, strict=True)]
    (tmp_path / "raters.csv").write_text("\n".join(["category,exemplar,P1,P2", *lines]))
    ws.ingest_norms(tmp_path / "raters.csv", rating_column="P*", lower_is_typical=False)
    half = stats.spearmanr(first, second).statistic
    assert one(ws, "SELECT reliability FROM norm_reliability") == pytest.approx(
        2 * half / (1 + half)
    )


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=2, max_size=12))
def test_a_weighted_resample_is_the_resample_written_out(items):
    x, y, times = np.array(items).T
    expected = (
        stats.spearmanr(np.repeat(x, times), np.repeat(y, times)).statistic
        if times.sum() > 1
        else np.nan
    )
    found = statistics._spearman(x, y, times[None].astype(float))[0]
    assert found == pytest.approx(expected, nan_ok=True)


def test_intervals_and_p_values_agree_with_scipy():
    lots = np.random.default_rng(0)
    human, noise, more = lots.normal(size=(3, 80))
    a, b = human + noise, human + 2 * more

    def difference(h, x, y):
        return stats.spearmanr(h, x).statistic - stats.spearmanr(h, y).statistic

    theirs = stats.bootstrap(
        (human, a, b), difference, paired=True, n_resamples=800, method="BCa", rng=0
    )
    low, high, _ = statistics.bootstrap(["one"] * 80, human, a, b)
    assert (low, high) == pytest.approx(theirs.confidence_interval, abs=0.03)
    result = stats.spearmanr(human, b)
    assert statistics.p_value([result.statistic], [80]) == pytest.approx(result.pvalue)
    shuffled = np.array(
        [[stats.spearmanr(human[:n], lots.permutation(n))[0] for n in (10, 30)] for _ in range(600)]
    )
    bar = np.quantile(abs(shuffled.mean(axis=1)), 0.9)
    assert statistics.p_value([bar, bar], [10, 30]) == pytest.approx(0.1, abs=0.04)


def test_the_views_of_intervals_and_tests(scored_once):
    found = row(
        scored_once, "evaluation_intervals_by_category", "method = 'wnic' AND category = 'bird'"
    )
    assert found["p_value"] == pytest.approx(
        stats.spearmanr(*table(scored_once, "wnic", "bird")[1:]).pvalue
    )
    assert found["ci_low"] < found["spearman"] < found["ci_high"]
    (forth,) = rows(scored_once, "evaluate", "wnic", "wnic-nowsd", "--paired")
    back = row(scored_once, "method_comparisons", "method_a = 'wnic-nowsd' AND method_b = 'wnic'")
    assert (forth["difference"], forth["ci_low"]) == pytest.approx(
        (-back["difference"], -back["ci_high"])
    )


def test_reproduce_prints_every_row_of_table_1(ws, tmp_path, monkeypatch):
    from toolkit.typicality import evaluating

    monkeypatch.setattr(evaluating, "PAPER_MIN_ITEMS", 4)
    for name in ("rosch1975", "morrow2005-old"):
        ws.ingest_norms(
            miniature.write_norms(tmp_path / "r.csv"), name=name, lower_is_typical=False
        )
    ws.sample("bird", per_word=3)
    options = ["--model", "distilbert/distilbert-base-uncased", "--contexts", 2]
    found = rows(ws, "reproduce", "typicality", *options)
    published = resources.data("renner2023")["table1"]
    assert [(r["method"], r["paper"]) for r in found] == [
        (method, figures[column]) for column in (1, 2) for method, figures in published.items()
    ]
    assert {r["n"] for r in found} == {10}
    assert all(r["difference"] == pytest.approx(r["ours"] - r["paper"]) for r in found)


def test_a_word_that_the_corpus_lacks_is_controlled_for_too(scored):
    (found,) = rows(scored, "evaluate", "frequency", "--control", "log_frequency")
    assert (found["n"], found["coverage"]) == (12, 1)
