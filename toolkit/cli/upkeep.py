"""`tk status`, `tk methods`, `tk use` and `tk remove`."""

from typing import TYPE_CHECKING

import click

from toolkit.cli.options import acts, prints_rows
from toolkit.cli.parsing import Command

if TYPE_CHECKING:
    from toolkit import Workspace
    from toolkit.store.connection import Relation


@click.command(cls=Command)
@prints_rows
def status(workspace: "Workspace") -> "Relation":
    """Show what the workspace holds, and what is active."""
    return workspace.status()


@click.command(cls=Command)
@prints_rows
def methods(workspace: "Workspace") -> "Relation":
    """List the methods that predict typicality."""
    return workspace.methods()


@click.command(cls=Command)
@click.argument("kind")
@click.argument("name")
@acts
def use(workspace: "Workspace", kind: str, name: str) -> None:
    """Switch to another corpus, count list or wordnet.

    KIND is corpus, counts, wordnet, ic, model or run. Counts may also be named corpus or wordfreq,
    and `tk use ic counts` leaves an IC file.
    """
    workspace.use(kind, name)


@click.command(cls=Command)
@click.argument("kind")
@click.argument("name", required=False)
@acts
def remove(workspace: "Workspace", kind: str, name: str | None) -> None:
    """Delete what you name, and nothing else.

    KIND is corpus, counts, wordnet, ic, dataset, scores (of a method), embeddings (of a model) or
    run, with a NAME; or outdated or unfinished, with none.
    """
    workspace.remove(kind, name)
