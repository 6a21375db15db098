import numpy as np
import pytest
from running import one, rows, tk
from scipy import stats

from toolkit.supersense.editions import stored_wordnet
from toolkit.supersense.instances import training_instances
from toolkit.supersense.splits import split

# Every spelling under which the corpus or the old edition has one of the new nouns.
TWINS = {"tong", "tongs", "gripper", "fish cake", "fishcake", "mouse", "mice", "noodle", "noodles"}


def divided(workspace):
    store = workspace._store
    wordnets = (stored_wordnet(store, name) for name in ("small:1", "small:2"))
    return store.transaction(lambda: split(store, store.log.provider("corpus"), *wordnets, 8, 0))


def test_the_new_nouns_are_those_that_occur_and_have_one_supersense(evaluated):
    query = "SELECT word, is_lower_case FROM supersense_test_nouns WHERE test_set = 'new'"
    common = ["llama", "hamster", "risotto", "lasagna", "screwdriver", "tongs", "fishcake", "mice"]
    others = ["police dog", "Sachertorte", "Noodles"]
    expected = dict.fromkeys(common, True) | dict.fromkeys(others, False)
    assert dict(evaluated.sql(query).fetchall()) == expected
    assert one(evaluated, "SELECT count(*) FROM supersense_test_nouns") == len(expected) + 8
    assert one(evaluated, "SELECT count FROM supersense_test_nouns WHERE word = 'llama'") == 2


def test_no_test_noun_is_trained_on_in_any_case_or_inflection(evaluated, parser):
    experiment = divided(evaluated)
    tested = {test.word.lower() for test in experiment.tests}
    banned = TWINS | tested | {f"{word}s" for word in tested}
    store, corpus = evaluated._store, experiment.corpus
    instances = list(training_instances(store, corpus, experiment.training, parser, 2_000_000))
    assert {instance.source for instance in instances} == {"corpus", "definition", "example"}
    for_perceptron = {noun.lower() for instance in instances for noun in instance.nouns}
    for_embeddings = {w.lower() for (w,) in evaluated.sql("FROM training_nouns").fetchall()}
    consulted = set(experiment.training.senses)
    for nouns in (for_perceptron, for_embeddings, consulted):
        assert len(nouns) > 35
        assert not nouns & banned
    assert all(i.nouns != ["crane"] for i in instances if i.source == "corpus")  # Two supersenses.


def test_both_classifiers_learn_what_the_baseline_cannot(evaluated):
    query = "SELECT system, type_accuracy FROM supersense_accuracy WHERE test_set = 'new'"
    accuracy = dict(evaluated.sql(f"{query} AND nouns = 'all'").fetchall())
    assert list(accuracy) == ["baseline", "AP-55", "AP-65", "AP-55+WN", "embeddings"]
    assert accuracy.pop("baseline") in (4 / 11, 5 / 11)  # There are 4 animals and 5 foods.
    assert min(accuracy.values()) > 0.75


def test_epochs_are_chosen_on_the_other_test_set(evaluated):
    passes = evaluated.sql(
        """SELECT system, trial, test_set, list(type_accuracy ORDER BY epoch) FROM supersense_passes
        WHERE is_averaged AND system LIKE 'AP%' GROUP BY ALL"""
    ).fetchall()
    other = {"new": "held-out", "held-out": "new"}
    best = {(system, n, other[name]): 1 + np.argmax(curve) for system, n, name, curve in passes}
    query = "SELECT system, trial, test_set, epochs FROM supersense_trials WHERE system LIKE 'AP%'"
    assert {row[:3]: row[3] for row in evaluated.sql(query).fetchall()} == best
    assert len(best) == 3 * 4 * 2


def test_the_t_test_agrees_with_scipy(fresh):
    from toolkit import resources

    a, b = [0.52, 0.55, 0.51, 0.56, 0.54], [0.50, 0.51, 0.52, 0.50, 0.49]
    listed = ", ".join(
        f"('e', 'new', 'all', '{system}', {trial}, {value}::DOUBLE, {value}::DOUBLE)"
        for system, values in (("AP-65", a), ("AP-55", b))
        for trial, value in enumerate(values)
    )
    columns = "experiment, test_set, nouns, system, trial, token_accuracy, type_accuracy"
    trials = f"WITH supersense_trials ({columns}) AS (VALUES {listed})"
    view = resources.sql("views/supersense_t_tests")
    found = fresh.sql(f"{trials} SELECT t, p_value FROM ({view})").fetchall()[0]
    assert found == pytest.approx(tuple(stats.ttest_rel(a, b)), rel=1e-5)


def test_the_views_add_up(evaluated):
    where = "WHERE test_set = 'new' AND nouns = 'all' AND system"
    for view in ("supersense_confusions", "supersense_frequency_bins"):
        total = one(evaluated, f"SELECT sum(n_types) FROM {view} {where} = 'AP-55'")
        assert total == pytest.approx(11)
    query = f"SELECT sum(n_types) FROM supersense_calibration {where} = 'embeddings'"
    assert one(evaluated, query) == 11
    tops = evaluated.sql("SELECT source, max(cumulative) FROM supersense_distribution GROUP BY 1")
    assert dict(tops.fetchall()) == {"new": 1, "held-out": 1, "training": 1}
    assert one(evaluated, "SELECT count(*) FROM supersense_learning_curve") == 2 * 2 * 5
    assert one(evaluated, "SELECT count(*) FROM supersense_epochs") == 2 * 3 * 2 * 3
    assert one(evaluated, f"SELECT in_top_10 FROM supersense_hypernyms {where} <> ''") > 0.7


def test_an_experiment_leaves_the_users_choices_alone(evaluated):
    log = evaluated._store.log
    assert log.provider("wordnet").name == "small:2"
    assert not log.of_stage("sample")
    assert log.value("encoder") is None
    assert log.provider("tagger:embeddings") is None


def test_asking_again_costs_nothing(evaluated, small_models):
    before = one(evaluated, "SELECT count(*) FROM runs")
    models = [f"--{key.replace('_', '-')}={name}" for key, name in small_models.items()]
    sizes = ["--trials=4", "--epochs=3", "--held-out=8"]
    found = rows(evaluated, "supersense", "evaluate", "--old=1", "--new=2", *sizes, *models)
    assert len(found) == 2 * 2 * 5
    assert one(evaluated, "SELECT count(*) FROM runs") == before


def test_case_is_taken_from_the_corpus_for_a_wordnet_without_it(fresh, editions, tmp_path):
    lowered = tmp_path / "lower.xml"
    text = (editions / "new.xml").read_text().replace('version="2"', 'version="3"')
    lowered.write_text(text.replace("Sachertorte", "sachertorte").replace("Noodles", "noodles"))
    store = fresh._store
    wordnets = [stored_wordnet(store, name) for name in ("small:1", str(lowered))]
    experiment = split(store, store.log.provider("corpus"), *wordnets, 8, 0)
    assert {"Sachertorte", "llama"} < {test.word for test in experiment.tests}
    assert store.log.provider("wordnet").name == "small:1"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--old=small:2", "--new=small:1"], "Check that --old is the earlier wordnet"),
        (["--old=small", "--new=small:2"], "may be small:1 or small:2"),
        (["--old=small:1", "--new=small:1"], "Give two wordnets"),
        (["--old=small:1", "--new=small:2", "--trials=0"], "--trials cannot be 0"),
        (["--old=small:1", "--new=small:2", "--parser=nonesuch"], "spaCy"),
    ],
)
def test_mistakes_are_explained(fresh, arguments, message):
    assert message in tk(fresh, "supersense", "evaluate", *arguments, ok=False).stderr


def test_the_report_has_the_experiment(evaluated, tmp_path):
    evaluated.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "small:1 → small:2" in page
    assert "AP-55+WN" in page
    assert "BLLIP" in page
