"""`tk sql`, with its prompt."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, TYPE_CHECKING

import click

from toolkit import console
from toolkit.cli.options import acts, format_option
from toolkit.cli.parsing import Command
from toolkit.errors import message_of

if TYPE_CHECKING:
    from toolkit import Workspace

_GREETING = "End a statement with a semicolon. SHOW TABLES; lists the views, and .quit leaves."
_SHORTHANDS = {".tables": "SHOW TABLES;", ".help": "SHOW TABLES;", "help": "SHOW TABLES;"}
_FAREWELLS = {".quit", ".exit", ".q", "\\q", "quit", "exit"}


@click.command(cls=Command)
@click.argument("query", required=False)
@click.option("-f", "--file", type=click.File("rb"), help="Read the query from this file.")
@format_option
@acts
def sql(workspace: "Workspace", query: str | None, file: IO[bytes] | None, form: str) -> None:
    """Query the tables. With no QUERY: a prompt."""
    from toolkit.cli.printing import print_rows
    from toolkit.files.text import decode

    if query is not None and file:
        raise click.UsageError("Give a QUERY or --file, not both.")
    if query is None and not file:
        _prompt(workspace, form)
    else:
        print_rows(workspace.sql(decode(file.read()) if file else query or ""), form)


def _prompt(workspace: "Workspace", form: str) -> None:
    """One connection throughout, so that temporary tables and variables last."""
    from toolkit.cli.printing import print_rows

    connection = workspace.connect()
    for statement in _statements():
        try:
            print_rows(connection.sql(statement), form)
        except (KeyboardInterrupt, Exception) as error:
            message = message_of(error)
            if not sys.stdin.isatty():  # A script that is piped in stops at its first error.
                raise
            click.echo(f"Error: {console.printable(message or 'stopped')}", err=True)


def _statements() -> Iterator[str]:
    if is_typed := sys.stdin.isatty():
        console.say(_GREETING)
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its history and editing)
    text = ""
    while True:
        try:
            line = input(("... " if text else "tk> ") if is_typed else "")
        except EOFError:
            break
        except KeyboardInterrupt:
            text = ""
            click.echo()
            continue
        if not text and line.strip().rstrip(";").lower() in _FAREWELLS:
            return
        text = f"{text}\n{_SHORTHANDS.get(line.strip(), line)}".strip()
        if _is_complete(text):
            yield text
            text = ""
    if text:
        yield text


def _is_complete(text: str) -> bool:
    import sqlite3

    return sqlite3.complete_statement(text)  # It knows that a quoted semicolon ends nothing.
