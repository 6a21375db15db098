"""The entry point: the list of commands, and errors without tracebacks."""

import io
import re
import signal
import sys
import threading
from typing import Any

import click

from toolkit import __version__, console
from toolkit.cli import ingest, output, query, stages, supersense, typicality, upkeep
from toolkit.cli.options import workspace_options
from toolkit.errors import message_of

_STOPPED_QUERY = re.compile(
    r"^Query interrupted$|executing the UDF: .*(KeyboardInterrupt|Query interrupted)"
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, Exception) as error:
            if _is_interrupt(error):
                click.echo("\nStopped. What was finished is kept: run it again to go on.", err=True)
                ctx.exit(130)
            from toolkit.store.damage import damage_behind

            message = message_of(damage_behind(error) or error)
            if message is None:
                raise
            raise click.ClickException(console.printable(message)) from None


def _is_interrupt(error: BaseException | None) -> bool:
    """Libraries wrap a Ctrl-C in errors of their own."""
    if error is None:
        return False
    is_named = "Interrupt" in type(error).__name__ or _STOPPED_QUERY.search(str(error))
    return bool(is_named) or _is_interrupt(error.__cause__ or error.__context__)


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finaliser, prints a traceback and works on."""
    if lost.exc_type is KeyboardInterrupt:
        later = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])  # Not in this hook
        later.daemon = True
        later.start()
    else:
        sys.__unraisablehook__(lost)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tk")
@workspace_options
def tk() -> None:
    """Typicality and supersenses from Wikipedia, WordNet and language models.

    Try `tk rank bird`. A command makes whatever it needs that is missing.
    """


for command in (
    *(ingest.ingest, stages.sample, stages.embed, stages.cluster),
    *(typicality.score, typicality.evaluate, typicality.rank, typicality.explain),
    *(query.sql, output.export, output.report),
    supersense.supersense,
    typicality.reproduce,
    *(upkeep.status, upkeep.methods, upkeep.use, upkeep.remove),
):
    tk.add_command(command)
typicality.reproduce.add_command(supersense.reproduce_supersense)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Rows hold any word, whatever the locale.
            stream.reconfigure(encoding="utf-8")
    sys.unraisablehook = _repeat_lost_interrupt
    tk(prog_name="tk")
