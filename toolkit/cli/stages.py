"""`tk sample`, `tk embed` and `tk cluster`."""

from typing import TYPE_CHECKING, Any

import click

from toolkit.cli import options
from toolkit.cli.options import acts, together
from toolkit.cli.parsing import Command

if TYPE_CHECKING:
    from toolkit import Workspace

_words = together(
    click.argument("words", metavar="[WORD]...", nargs=-1),
    click.option("--words", "words_file", type=click.Path(), help="A file of words."),
    options.worker_options,
)
_space = together(options.layer_option, options.model_option, options.device_option)


@click.command(cls=Command)
@_words
@click.option("--per-word", default=300, show_default=True, help="Sentences for each word.")
@click.option("--seed", default=0, show_default=True)
@click.option("--singular-only", is_flag=True, help="Do not fill up with plurals, as in the paper.")
@acts
def sample(workspace: "Workspace", words: tuple[str, ...], **arguments: Any) -> None:
    """Draw sentences for words from the corpus.

    With no words: those of all datasets, and those sampled before.
    """
    workspace.sample(words, **arguments)


@click.command(cls=Command)
@_words
@_space
@options.precision_option
@acts
def embed(workspace: "Workspace", words: tuple[str, ...], **arguments: Any) -> None:
    """Store a contextual vector for each sampled occurrence.

    The model is bert-base-uncased and the layer 10, until you name others.
    """
    _check_for_layers(words, arguments["layer"])
    workspace.embed(words, **arguments)


@click.command(cls=Command)
@_words
@click.option("--max-k", default=15, show_default=True)
@_space
@acts
def cluster(workspace: "Workspace", words: tuple[str, ...], **arguments: Any) -> None:
    """Store each embedded word's k-means centroids, for every k."""
    _check_for_layers(words, arguments["layer"])
    workspace.cluster(words, **arguments)


def _check_for_layers(words: tuple[str, ...], layer: str | None) -> None:
    if layer and words and all(word.strip(",").isdecimal() for word in words):
        meant = ",".join(part.strip(",") for part in (layer, *words))
        raise click.UsageError(f"For several layers, write --layer {meant} with no spaces.")
