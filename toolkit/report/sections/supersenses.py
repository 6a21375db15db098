"""The supersense experiments: the tables and figures of Ciaramita and Johnson (2003)."""

from collections.abc import Iterator
from functools import partial

from toolkit.report.blocks import Block, Column, Plot, Table, Text
from toolkit.report.results import Results
from toolkit.report.sections import supersense_figures as figures
from toolkit.supersense.paper import published_accuracies

_MENUS = [Column("experiment", "Wordnets", menu=True), Column("test_set", "Test nouns", menu=True)]
_GROUP = Column("nouns", "Among them", menu=True)
_SYSTEM, _TYPES = Column("system", "System", "name"), Column("n_types", "Types", "count")
_ACCURACY = [
    *(*_MENUS, _GROUP, _SYSTEM),
    Column("token_accuracy", "Token accuracy", "percent"),
    Column("type_accuracy", "Type accuracy", "percent"),
    Column("type_sd", "Its SD", "percent"),
    Column("n_tokens", "Tokens", "count"),
    _TYPES,
    Column("n_trials", "Trials", "count"),
    Column("epochs", "Epochs", "rank"),
]
_T_TESTS = [
    *(*_MENUS, Column("measure", "Accuracy"), _SYSTEM, Column("against", "Against", "name")),
    Column("difference", "Difference", "percent"),
    Column("t", "t", "decimal"),
    Column("p_value", "p", "p"),
]
_CONFUSIONS = [
    *(*_MENUS, _GROUP, Column("system", "System", menu=True)),
    Column("supersense", "Supersense"),
    Column("predicted", "Taken for"),
    Column("n_types", "Types", "rank"),
    Column("share", "Share of its types", "percent"),
]
_HYPERNYMS = [
    *(*_MENUS, Column("nouns", "Among them"), _TYPES),
    Column("first", "First", "percent"),
    Column("in_top_3", "In the top 3", "percent"),
    Column("in_top_10", "In the top 10", "percent"),
    Column("mean_reciprocal_rank", "Mean reciprocal rank", "decimal"),
]
_PLOTS = {
    "epochs": ("AP-55+WN after each epoch, averaged and plain.", figures.draw_epochs),
    "learning_curve": ("The perceptron by the amount of training data.", figures.draw_curve),
    "frequency_bins": ("Accuracy by the frequency of the test nouns.", figures.draw_bins),
    "distribution": ("How the tokens are spread over the supersenses.", figures.draw_spread),
    "calibration": ("The default classifier's confidence and accuracy.", figures.draw_calibration),
}


def blocks(results: Results) -> Iterator[Block]:
    if not (accuracy := results.view("supersense_accuracy")):
        return
    yield Text(_introduction(results))
    yield Table(_ACCURACY, accuracy)
    folded = [
        Table(_T_TESTS, results.view("supersense_t_tests"), "Paired t-tests over the trials"),
        Table(_CONFUSIONS, results.rows("confusions"), "The commonest confusions"),
        Table(
            _HYPERNYMS,
            results.view("supersense_hypernyms"),
            "How often a direct hypernym is suggested",
        ),
    ]
    yield from (table for table in folded if table.rows)
    for view, (description, draw) in _PLOTS.items():
        if rows := results.view(f"supersense_{view}"):
            yield Text(description)
            yield Plot(f"supersense {view}", description, partial(figures.panels, draw, rows))


def _introduction(results: Results) -> str:
    corpus = results.db.log.provider("corpus")
    return (
        "Each system is trained on the earlier wordnet, and tested on the nouns that the later one "
        "adds and on held-out old nouns. AP is the averaged perceptron, on 55% or 65% of the "
        "instances from the corpus; +WN adds the glosses. The default classifier is embeddings, "
        f'whose encoders met these words in pretraining. The corpus "{corpus and corpus.name}" '
        "stands in for the paper's BLLIP, so the test nouns differ from those behind the published "
        f"type accuracies for WordNet 1.7.1: {published_accuracies()}."
    )
