"""`tk score`, `tk evaluate`, `tk rank`, `tk explain` and `tk reproduce`."""

from typing import TYPE_CHECKING, Any

import click

from toolkit.cli import options
from toolkit.cli.options import acts, prints_rows, together
from toolkit.cli.parsing import Command, Group

if TYPE_CHECKING:
    from toolkit import Workspace
    from toolkit.store.connection import Relation

_methods = together(
    click.argument("methods", metavar="[METHOD]...", nargs=-1),
    click.option("--dataset", multiple=True, help="May be repeated.  [default: all]"),
)
_one_method = together(
    click.option("--method", default="default", show_default=True, help="See `tk methods`."),
    options.language_option,
)
_layerless_options = together(
    options.model_option,
    click.option("--contexts", type=int, help="Sentences a category, for mlm and sentemb."),
    click.option("--preset", type=click.Choice(["paper"]), help="10,000 contexts, and --literal."),
    click.option("--vectors", type=click.Path(), help="A word2vec or GloVe file, for word2vec."),
    click.option(
        "--place-unknown",
        is_flag=True,
        help="Place nouns that the wordnet lacks under their likeliest hypernym.",
    ),
    options.device_option,
    options.precision_option,
)
_method_options = together(
    options.layer_option,
    click.option("--literal", is_flag=True, help='"A(n) X is a(n) Y." whatever the grammar.'),
    _layerless_options,
)


@click.command(cls=Command)
@_methods
@_method_options
@options.worker_options
@acts
def score(workspace: "Workspace", methods: tuple[str, ...], **arguments: Any) -> None:
    """Score the datasets' items. See `tk methods`.

    With no METHOD: default. With no --layer: those that you embedded, else the paper's.
    """
    workspace.score(methods, **arguments)


@click.command(cls=Command)
@_methods
@click.option("--by-category", is_flag=True, help="A row for each category.")
@click.option("--shared", is_flag=True, help="Only the items that every method scores.")
@click.option("--min-items", type=click.IntRange(0), help="Only categories with this many.")
@click.option(
    "--preprocess",
    type=click.Choice(["paper"]),
    help="The paper's: single words in the wordnet, --shared and --min-items 20.",
)
@click.option("--intervals", is_flag=True, help="Add 95% bootstrap intervals and p-values.")
@click.option("--paired", is_flag=True, help="Test the difference between each two methods.")
@click.option("--control", metavar="VARIABLE", help="Partial out log_frequency or a norms column.")
@prints_rows
def evaluate(workspace: "Workspace", methods: tuple[str, ...], **arguments: Any) -> "Relation":
    """Correlate the scores with human ratings."""
    return workspace.evaluate(methods, **arguments)


@click.command(cls=Command)
@click.argument("category")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--words", "words_file", type=click.Path(), help="A file of words.")
@click.option("--save", metavar="NAME", help="Keep the list and its scores as a dataset.")
@_one_method
@_method_options
@prints_rows
def rank(
    workspace: "Workspace", category: str, words: tuple[str, ...], **arguments: Any
) -> "Relation":
    """Rank words by how typical they are of a category.

    With no WORD: the category's familiar members in the wordnet. Pick a sense as in
    "bat (animal)" or bat.n.01.
    """
    return workspace.rank(category, words, **arguments)


@click.command(cls=Command)
@click.argument("category")
@click.argument("word")
@_one_method
@_method_options
@prints_rows
def explain(workspace: "Workspace", **arguments: Any) -> "Relation":
    """Show why a word gets its score in a category."""
    return workspace.explain(**arguments)


@click.group(cls=Group)
def reproduce() -> None:
    """Repeat a paper's experiments, and print its figures beside ours."""


@reproduce.command("typicality")
@click.option("--all-layers", is_flag=True, help="Also score every layer, for the layer plots.")
@_layerless_options
@options.worker_options
@prints_rows
def reproduce_typicality(workspace: "Workspace", **arguments: Any) -> "Relation":
    """Table 1 of Renner et al. (2023), on the active corpus. It resumes if it is stopped."""
    return workspace.reproduce_typicality(**arguments)
