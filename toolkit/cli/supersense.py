"""`tk supersense` and `tk reproduce supersense`."""

from typing import TYPE_CHECKING, Any

import click

from toolkit.cli import options
from toolkit.cli.options import Decorator, acts, prints_rows, together
from toolkit.cli.parsing import Command, Group
from toolkit.supersense.settings import (
    CLASSIFIERS,
    EMBEDDINGS,
    EmbeddingSettings,
    ExperimentSettings,
    PerceptronSettings,
    flag,
)

if TYPE_CHECKING:
    from toolkit import Workspace
    from toolkit.store.connection import Relation


def _setting(settings: type, name: str, text: str) -> Decorator:
    default = getattr(settings, name)
    return click.option(flag(name), type=type(default), help=f"{text}  [default: {default}]")


_classifier = click.option(
    "--classifier", type=click.Choice(CLASSIFIERS), default=EMBEDDINGS, show_default=True
)
_running = together(options.device_option, options.worker_options)
_training = together(
    _setting(EmbeddingSettings, "model", "The encoder of contexts."),
    _setting(EmbeddingSettings, "name_model", "The sentence encoder of bare nouns."),
    _setting(EmbeddingSettings, "gloss_model", "The sentence encoder of definitions."),
    _setting(EmbeddingSettings, "max_nouns", "Nouns to train on."),
    _setting(EmbeddingSettings, "max_contexts", "Contexts to embed for training."),
    _setting(PerceptronSettings, "parser", "The perceptron's spaCy pipeline: a name or a folder."),
    _setting(PerceptronSettings, "max_words", "Words of the corpus to parse for the perceptron."),
    _setting(PerceptronSettings, "epochs", "The perceptron's passes; in an experiment, the most."),
    _setting(EmbeddingSettings, "seed", "For the samples and the order of training."),
    _running,
)
_experiment = together(
    click.option(
        "--classifier", type=click.Choice(CLASSIFIERS), multiple=True, help="[default: both]"
    ),
    _setting(ExperimentSettings, "trials", "Of each perceptron."),
    _setting(ExperimentSettings, "held_out", "Old nouns to hold out."),
    _setting(ExperimentSettings, "contexts", "Occurrences of each test noun."),
    _training,
)


@click.group(cls=Group)
def supersense() -> None:
    """Say what kind of thing a noun is that the wordnet lacks."""


@supersense.command()
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--words", "words_file", type=click.Path(), help="A file of nouns.")
@click.option("--sentence", help="A sentence with the noun, to use instead of the corpus's.")
@click.option("--definition", help="What the noun means.")
@_classifier
@_running
@prints_rows
def tag(workspace: "Workspace", words: tuple[str, ...], **arguments: Any) -> "Relation":
    """Give nouns a supersense, a confidence and likely hypernyms.

    The first use trains the classifier, which takes minutes.
    """
    return workspace.supersense.tag(words, **arguments)


@supersense.command()
@_classifier
@_training
@acts
def train(workspace: "Workspace", **arguments: Any) -> None:
    """Train a classifier on the active wordnet and corpus."""
    workspace.supersense.train(**arguments)


@supersense.command()
@click.option("--limit", type=click.IntRange(1), default=100, show_default=True, help="Rows.")
@click.option("--min-count", type=click.IntRange(1), default=5, show_default=True)
@click.option("--names", is_flag=True, help="List proper names instead of common nouns.")
@_running
@prints_rows
def discover(workspace: "Workspace", **arguments: Any) -> "Relation":
    """List the corpus's nouns that the wordnet lacks.

    Save the list with `tk export discovered_nouns list.xlsx`, write "yes" under accept, and give
    it to `tk supersense export`.
    """
    return workspace.supersense.discover(**arguments)


@supersense.command()
@click.argument("edited", metavar="LIST", type=click.Path())
@click.argument("path", metavar="PATH.xml", type=click.Path())
@click.option("--id", help="The extension's id.  [default: the wordnet's, with -new]")
@click.option("--version", help="[default: 1]")
@click.option("--label", help="Its title.")
@click.option("--email", help="Its maintainer.")
@click.option("--license", help="[default: CC BY-SA 4.0, as for sentences from Wikipedia]")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@acts
def export(workspace: "Workspace", **arguments: Any) -> None:
    """Write a list's accepted rows as a WN-LMF extension."""
    workspace.supersense.export(**arguments)


@supersense.command()
@click.option("--old", required=True, help="The wordnet to train on: a stored name, path or id.")
@click.option("--new", required=True, help="The later one, whose added nouns are the test.")
@_experiment
@prints_rows
def evaluate(workspace: "Workspace", **arguments: Any) -> "Relation":
    """Train on one wordnet and test on a later one."""
    return workspace.supersense.evaluate(**arguments)


@click.command("supersense", cls=Command)
@click.option("--paper-only", is_flag=True, help="Leave out WordNet 3.0 → 2024.")
@_experiment
@prints_rows
def reproduce_supersense(workspace: "Workspace", **arguments: Any) -> "Relation":
    """Repeat the experiments of Ciaramita and Johnson (2003)."""
    return workspace.supersense.reproduce(**arguments)
