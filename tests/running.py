"""Running `tk` as a user does."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

from click.testing import CliRunner

import toolkit
from toolkit.cli.main import main
from toolkit.cli.main import tk as command

SIGNALLED = "The signal is sent."
# What `fork` imports once, instead of for five seconds in every process.
_PRELOADED = [
    *("pytest", "click.testing", "filelock", "pyarrow.parquet", "pyarrow.dataset", "pandas"),
    *("toolkit.cli.main", "toolkit.workspace", "toolkit.models.network", "toolkit.report.export"),
    *("transformers.models.bert.modeling_bert", "transformers.models.auto.tokenization_auto"),
]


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


def fork(workspace, *arguments, first):
    """In a fork of a warm process, which calls `first`. Returns the exit status and stderr."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    reader, writer = context.Pipe(duplex=False)
    line = ["tk", "-w", str(workspace), *map(str, arguments)]
    process = context.Process(target=_forked, args=(line, first, writer), daemon=True)
    process.start()
    writer.close()
    with reader, os.fdopen(reader.fileno(), closefd=False) as stream:
        errors = stream.read()
    process.join()
    return process.exitcode, errors


def _forked(line, first, errors):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.dup2(errors.fileno(), 2)
    sys.argv, sys.stdout, sys.stderr = line, os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    first()
    main()


def follow(on_line):
    """Show `on_line` each line of ours that this thread runs, while it writes or holds the lock."""
    package, is_writing = str(Path(toolkit.__file__).parent), False

    def trace(frame, event, _):
        nonlocal is_writing
        code = frame.f_code
        if not code.co_filename.startswith(package) or code.co_name.startswith("<"):
            return None
        is_writing = is_writing or code.co_name in ("lock", "claim")
        if event == "line" and is_writing:
            on_line(f"{code.co_filename}:{frame.f_lineno}")
        elif event == "return" and code.co_name == "_unlock":
            is_writing = False
        return trace

    sys.settrace(trace)


def signal_at(place, visit, how):
    """For `fork`. Unlike a delay, a line of the code is the same point on any machine."""
    visits = Counter()

    def on_line(here):
        visits[here] += 1
        if visits[place] == visit:
            sys.settrace(None)
            print(SIGNALLED, file=sys.stderr)
            os.kill(os.getpid(), how)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits SIG_IGN.
    follow(on_line)


def list_lines(path):
    """For `fork`: write down the points that `signal_at` can choose from."""
    file = path.open("w", buffering=1)
    follow(lambda place: print(place, file=file))


def fill_disk():
    """For `fork`: from now on no file can grow."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def dump(workspace, *views):
    return {view: workspace.sql(f"FROM {view} ORDER BY ALL").fetchall() for view in views}


def one(workspace, query, *params):
    ((value,),) = workspace.sql(query, list(params) or None).fetchall()
    return value
