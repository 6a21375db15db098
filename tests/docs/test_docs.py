"""The manual's examples run, and it leaves nothing out."""

import re
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import click
import miniature
import pytest
from running import tk

from toolkit import Workspace, resources
from toolkit.cli.main import tk as root
from toolkit.functions import WORDNET_FUNCTIONS
from toolkit.store import schema
from toolkit.store.views import view_names
from toolkit.typicality.registry import METHODS, RECIPES

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGES[ROOT / "docs" / page])


def commands(group=root, prefix="tk"):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def test_every_command_and_option_is_documented():
    options = {p.opts[-1] for _, c in commands() for p in c.params if isinstance(p, click.Option)}
    assert sorted(name for name in [*dict(commands()), *options] if name not in MANUAL) == []


def test_every_view_function_method_and_verb_is_documented():
    views = [name for name in view_names() if name.removeprefix("all_") not in schema.tables()]
    verbs = [name for name in dir(Workspace) if not name.startswith("_")]
    names = [*schema.tables(), *views, *WORDNET_FUNCTIONS, *METHODS, *RECIPES, *verbs]
    assert [name for name in names if not re.search(rf"[`.]{re.escape(name)}[`(.]", MANUAL)] == []


def test_the_documented_columns_are_the_views_own(ingested):
    page = PAGES[ROOT / "docs" / "tables.md"].partition("## Evaluation")[0]
    for view, columns in re.findall(r"(?m)^\| `(\w+)` \| ((?:\w+, )+\w+) \|", page):
        assert ingested.sql(f"FROM {view}").columns == columns.split(", ")


def test_every_command_line_in_the_manual_parses():
    for line in re.findall(r"(?m)^(?: {4})?tk ([a-z][^#\n]*)", MANUAL):
        if not re.search(r"[\[|]| {2}\S|\b[A-Z]{4,}\b(?<!SELECT)(?<!FROM)(?<!WHERE)", line):
            command, words = root, shlex.split(line)
            while isinstance(command, click.Group):
                command = command.commands[words.pop(0)]
            command.make_parser(click.Context(command)).parse_args(words)


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            page = (path.parent / target).resolve() if target else path
            assert page.exists(), f"{path.name}: {target}"
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(page, ""))
            slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert not anchor or anchor in slugs, f"{path.name}: {target}#{anchor}"


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory, wordnet_once):
    """The folder in which the tutorial was followed, with small models for `default`."""
    folder = tmp_path_factory.mktemp("tutorial")
    shutil.copytree(ROOT / "examples", folder / "examples")
    workspace = Workspace(shutil.copytree(wordnet_once.path, folder / "tk-workspace"))
    with pytest.MonkeyPatch.context() as patch, chdir(folder):
        patch.setitem(resources.data("recipes")["recipes"], "1", miniature.RECIPE)
        for line in "".join(blocks("tutorial.md", "sh")).splitlines():
            tk(workspace, *shlex.split(line)[1:])
        workspace.ingest_norms(miniature.write_norms(folder / "toy.csv"), lower_is_typical=False)
        workspace.score("mpro", "wnic")
        yield workspace


def test_the_tutorial_ends_with_its_files(tutorial):
    assert len(Path("rankings.csv").read_text("utf-8-sig").splitlines()) == 1 + 36
    assert Path("scores.xlsx").exists() and "penguin" in Path("report.html").read_text("utf-8")


def test_every_query_gives_rows(tutorial):
    for query in blocks("sql.md", "sql") + blocks("workspace.md", "sql"):
        assert tutorial.sql(query).fetchall(), query


def test_the_python_examples_run(tutorial):
    names = {}
    exec("".join(blocks("python.md", "python")), names)
    assert len(names["frame"]) == len(names["polars_frame"]) > 100
    assert len(names["vectors"]["vector"][0]) == 768


def test_a_method_is_added_as_the_manual_says(ingested, monkeypatch):
    from toolkit.typicality.task import Method

    page = PAGES[ROOT / "docs" / "architecture.md"]
    query, line = re.search(r"(?s)    (-- Shorter.*?pairs)\n.*?    (Method\(.*?),\n", page).groups()
    real = resources.sql
    monkeypatch.setattr(resources, "sql", lambda name: query if "shortness" in name else real(name))
    monkeypatch.setitem(METHODS, "shortness", eval(line, {"Method": Method}))
    ranked = ingested.rank("bird", "penguin", "owl", method="shortness").fetchall()
    assert [row[:3] for row in ranked] == [(1, "owl", -3), (2, "penguin", -7)]
