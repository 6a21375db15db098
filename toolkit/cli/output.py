"""`tk export` and `tk report`."""

from typing import TYPE_CHECKING, Any

import click

from toolkit.cli.options import acts
from toolkit.cli.parsing import Command

if TYPE_CHECKING:
    from toolkit import Workspace

_force = click.option("--force", is_flag=True, help="Replace files that exist.")


@click.command(cls=Command)
@click.argument("source", metavar="TABLE|QUERY")
@click.argument("file", metavar="PATH", type=click.Path())
@click.option("--wide", is_flag=True, help="A column for each method.")
@click.option(
    "--raw", is_flag=True, help="Do not guard CSV and TSV text that looks like a formula."
)
@_force
@acts
def export(workspace: "Workspace", file: str, **arguments: Any) -> None:
    """Save a table or a query as a file.

    PATH ends in .csv, .tsv, .parquet, .jsonl, .xlsx, .tex or .duckdb. The TABLE `all` puts every
    table of results in one .duckdb or .xlsx file. A QUERY may be the name of a .sql file.
    """
    workspace.export(path=file, **arguments)


@click.command(cls=Command)
@click.argument("file", metavar="[PATH.html]", type=click.Path(), default="report.html")
@click.option("--dataset", multiple=True, help="May be repeated.  [default: all]")
@click.option("--figures", metavar="FOLDER", type=click.Path(), help="Also save the figures here.")
@click.option(
    "--figure-format",
    type=click.Choice(["pdf", "svg", "png"], case_sensitive=False),
    multiple=True,
    help="May be repeated.  [default: all three]",
)
@_force
@acts
def report(workspace: "Workspace", file: str, **arguments: Any) -> None:
    """Write the results as one HTML file that needs no network.

    With no PATH: report.html.
    """
    workspace.report(file, **arguments)
