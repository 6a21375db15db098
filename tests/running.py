"""Running `tk` as a user does."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from toolkit.cli.main import tk as command


def tk(workspace, *arguments, ok=True, stdin=None):
    """In this process. An error that would show a traceback is raised."""
    line = ["--workspace", str(getattr(workspace, "path", workspace)), *map(str, arguments)]
    result = CliRunner().invoke(command, line, input=stdin, catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.stderr
    return result


def rows(workspace, *arguments):
    return json.loads(tk(workspace, *arguments, "--format", "json").stdout)


def start(workspace, *arguments, before=(), **options):
    """In a process of its own."""
    line = [*before, sys.executable, "-m", "toolkit", "-w", workspace, *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    return subprocess.Popen(list(map(os.fspath, line)), text=True, **pipes, **options)


def dump(workspace, *views):
    return {view: workspace.sql(f"FROM {view} ORDER BY ALL").fetchall() for view in views}


def one(workspace, query, *params):
    ((value,),) = workspace.sql(query, list(params) or None).fetchall()
    return value
