"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce, wraps
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from toolkit import Workspace

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

_SETTINGS = "toolkit.workspace"


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda f, decorate: decorate(f), reversed(decorators), command)


def _setting(*names: str, **attributes: Any) -> Decorator:
    """An option for `Workspace`, which may stand before or after the command."""

    def keep(ctx: click.Context, option: click.Parameter, value: Any) -> None:
        if value is not None:
            ctx.meta.setdefault(_SETTINGS, {})[option.name] = value

    return click.option(*names, callback=keep, expose_value=False, **attributes)


workspace_options = _setting(
    "-w",
    "--workspace",
    type=click.Path(),
    help="The workspace folder.  [default: $TK_WORKSPACE, else ./tk-workspace]",
)
worker_options = together(
    _setting("--workers", type=click.IntRange(1), help="Cores to use.  [default: all]"),
    _setting("--ray", metavar="ADDRESS", help="Run the parts on this Ray cluster."),
)
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="How to print the rows.",
)
language_option = click.option("--language", metavar="CODE", help="Such as en, de or nl.")
device_option = click.option("--device", help="cpu, cuda, cuda:N or mps.  [default: the best here]")
model_option = click.option("--model", help="A Hugging Face id, ID@REVISION or a folder.")
layer_option = click.option(
    "--layer",
    multiple=True,
    callback=lambda _context, _option, layers: ",".join(layers) or None,
    help="Such as 10, 1,10, 8-10 or all. 0 is the embeddings.",
)
precision_option = click.option(
    "--precision",
    type=click.Choice(["auto", "float32", "bfloat16", "float16"]),
    help="The model keeps it in this workspace.  [default: float16 on CUDA, else float32]",
)


def acts(command: Command) -> Command:
    """Hand the command the workspace."""

    @workspace_options
    @wraps(command)
    def run(**arguments: Any) -> Any:
        return command(_workspace(), **arguments)

    return run


def prints_rows(command: Command) -> Command:
    """Hand the command the workspace, and print the relation that it returns."""

    @format_option
    @acts
    @wraps(command)
    def run(workspace: "Workspace", form: str, **arguments: Any) -> None:
        from toolkit.cli.printing import print_rows

        print_rows(command(workspace, **arguments), form, tidy=True)

    return run


def _workspace() -> "Workspace":
    from toolkit import Workspace

    settings = click.get_current_context().meta.get(_SETTINGS, {})
    return Workspace(settings.pop("workspace", None), **settings)
