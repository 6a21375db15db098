"""`tk ingest`."""

from typing import TYPE_CHECKING, Any

import click

from toolkit.cli.options import acts, language_option, together, worker_options
from toolkit.cli.parsing import Group

if TYPE_CHECKING:
    from toolkit import Workspace

_corpus_options = together(
    click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(readable=False)),
    click.option("--name", help="The corpus to start or add to.  [default: the active one]"),
    click.option("--max-articles", type=click.IntRange(1), help="Stop after this many."),
    language_option,
    worker_options,
)
_encoding_option = click.option(
    "--encoding", help="Of a text file, such as mac-roman or cp1250.  [default: UTF or cp1252]"
)


@click.group(cls=Group)
def ingest() -> None:
    """Store a corpus, counts, a wordnet or human ratings."""


@ingest.command()
@_corpus_options
@click.option("--wiki", help="Download this wiki, such as simplewiki, enwiki or nlwiki.")
@click.option("--date", metavar="YYYYMMDD", help="Of the dump.  [default: the newest complete one]")
@click.option(
    "--source",
    type=click.Choice(["dumps", "exports", "huggingface"]),
    default="dumps",
    help="The XML dumps, the content exports that succeed them, or pinned Parquet files.",
)
@click.option("--mirror", metavar="URL", help="In place of the source's own site.")
@acts
def wikipedia(workspace: "Workspace", paths: tuple[str, ...], **options: Any) -> None:
    """Wikipedia articles, from files and folders or by download."""
    workspace.ingest_wikipedia(paths, **options)


@ingest.command()
@_corpus_options
@click.option("--wordnet-glosses", is_flag=True, help="The wordnet's definitions and examples.")
@click.option("--text-column", help="The column of a table that holds the text.")
@acts
def text(workspace: "Workspace", paths: tuple[str, ...], **options: Any) -> None:
    """Your own corpus: text files, folders or tables."""
    workspace.ingest_text(paths, **options)


@ingest.command()
@click.argument("path", type=click.Path())
@click.option("--name", help="[default: the file's name]")
@click.option("--word-column")
@click.option("--count-column")
@click.option("--sheet", help="The sheet of a workbook to read.")
@_encoding_option
@language_option
@acts
def counts(workspace: "Workspace", **arguments: Any) -> None:
    """A word-frequency list."""
    workspace.ingest_counts(**arguments)


@ingest.command()
@click.argument("source", metavar="[ID|PATH]", required=False, type=click.Path())
@worker_options
@acts
def wordnet(workspace: "Workspace", source: str | None) -> None:
    """A wn id, WN-LMF file or WNDB folder; else WordNet 3.0."""
    workspace.ingest_wordnet(source)


@ingest.command()
@click.argument("path", type=click.Path())
@acts
def ic(workspace: "Workspace", path: str) -> None:
    """One of Pedersen's information-content files."""
    workspace.ingest_ic(path)


@ingest.command()
@click.argument("sources", metavar="NAME|PATH...", nargs=-1, required=True, type=click.Path())
@click.option("--name", help="Of the dataset.  [default: the catalogue's, else the file's]")
@click.option("--lower-is-typical", "lower", is_flag=True, help="Low ratings mark typical items.")
@click.option("--higher-is-typical", "higher", is_flag=True, help="High ratings mark them.")
@click.option("--pairs", is_flag=True, help="Rank all pairs as one list, as for word similarity.")
@click.option("--category", help="The one category of a file with no column for it.")
@click.option("--category-column")
@click.option("--exemplar-column")
@click.option("--rating-column", help='One column, several ("a,b" or "P*"), or none.')
@click.option(
    "--layout",
    type=click.Choice(["category-columns", "category-rows", "exemplar-columns"]),
    help="For a table that does not have a row for each item.",
)
@click.option("--sheet", multiple=True, help="Read only this sheet. May be repeated.")
@_encoding_option
@language_option
@acts
def norms(
    workspace: "Workspace", sources: tuple[str, ...], lower: bool, higher: bool, **options: Any
) -> None:
    """Human ratings, or a list of stimuli.

    By name: rosch1975, banks2023, schroeder2012, izura2005, simlex999 or hyperlex.
    """
    if lower and higher:
        raise click.UsageError("Give --lower-is-typical or --higher-is-typical, not both.")
    workspace.ingest_norms(sources, lower_is_typical=lower if lower or higher else None, **options)
