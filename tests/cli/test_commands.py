import csv
import io
import os
import subprocess
import sys

import click
import miniature
import pytest
from running import rows, start, tk

from toolkit import ToolkitError
from toolkit.cli.main import tk as command
from toolkit.cli.parsing import Command

AWKWARD = [
    "=1+1",
    "<script>",
    "o'clock",
    "50%_off",
    "[red]x[/red]",
    'say "hi", twice',
    "null",
    "日本",
]


def test_rows_go_to_stdout_and_all_else_to_stderr(ws):
    result = tk(ws, "evaluate", "wnsp", "--format", "csv")
    header, row = csv.reader(io.StringIO(result.stdout))
    assert header[:5] == ["dataset", "method", "model", "layer", "spearman"] and row[1] == "wnsp"
    assert "scored 11 of 12" in result.stderr


@pytest.mark.parametrize("method", ["wnic", "frequency", "mpro"])
def test_users_words_stay_text(scored, method):
    command = ["rank", "o'bird", *AWKWARD, "--method", method, "--save", "it's; mine"]
    assert sorted(row["exemplar"] for row in rows(scored, *command)) == sorted(AWKWARD)
    assert all(word in tk(scored, *command).stdout for word in AWKWARD)
    printed = csv.DictReader(io.StringIO(tk(scored, *command, "--format", "csv").stdout))
    assert sorted(row["exemplar"] for row in printed) == sorted(AWKWARD)
    assert rows(scored, "evaluate", "--dataset", "it's; mine") == []


def test_a_table_shows_control_characters_and_does_not_obey_them(ingested):
    printed = tk(ingested, "sql", "SELECT chr(27) || '[2J' AS word, 1e-9 AS p").stdout
    assert "\\x1b[2J" in printed and "\x1b" not in printed and "1.0e-09" in printed


def test_sql_reads_a_file_or_a_prompt(ingested, tmp_path):
    (tmp_path / "q.sql").write_text("-- café\nSELECT count(*) AS n\nFROM Synsets;", "utf-16")
    assert rows(ingested, "sql", "-f", tmp_path / "q.sql") == [{"n": 25}]
    typed = "CREATE TEMP TABLE t AS SELECT ';' x;\nSELECT x,\nword_lin('bird', 'bird') y FROM t;\n"
    printed = tk(ingested, "sql", "--format", "csv", stdin=f"{typed}.quit\nSELECT 7;").stdout
    assert printed == "x,y\n;,1.0\n"


def test_the_prompt_outlives_an_error_at_a_terminal(ingested):
    import pty

    ours, theirs = pty.openpty()
    line = [sys.executable, "-m", "toolkit", "-w", ingested.path, "sql", "--format", "csv"]
    process = subprocess.Popen(line, stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    os.write(ours, b"FROM nowhere;\nSELECT 6 * 7;\n.quit\n")
    printed, errors = process.communicate(timeout=120)
    assert b"42" in printed and b"nowhere" in errors and process.returncode == 0


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("FROM rankngs", 'Did you mean "rankings"'),
        ("SELECT lin('bird', 'robin')", 'no synset "bird"'),
        ("SELECT maxsim('a', 'b', 3)", "tk cluster --layer 3"),
    ],
)
def test_a_wrong_query_gets_a_message(ingested, query, message):
    result = tk(ingested, "sql", query, "--format", "csv", ok=False)
    assert message in result.stderr and "Traceback" not in result.stderr and not result.stdout


def test_the_workspace_comes_from_the_option_or_the_environment(ingested, tmp_path):
    environment = os.environ | {
        "TK_WORKSPACE": str(ingested.path),
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
    }
    line = [sys.executable, "-m", "toolkit", "sql", "SELECT count(*), chr(233) FROM norms"]
    assert "12  é" in subprocess.check_output(line, env=environment, encoding="utf-8").replace(
        "   ", ""
    )
    assert " 0 " in subprocess.check_output(
        [*line, "-w", tmp_path], env=environment, encoding="utf-8"
    )


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["--help"], "duckdb"),
        (["evaluate"], "torch"),
        (["score", "mpro+wnic"], "torch"),
        (["embed", "--layer", "5"], "torch"),
    ],
)
def test_commands_import_only_what_they_use(scored_once, arguments, heavy):
    process = start(scored_once.path, *arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in process.communicate()[1].splitlines()}
    assert process.returncode == 0 and "click" in imported and heavy not in imported


def test_the_shell_can_complete_commands():
    asked = {"_TK_COMPLETE": "bash_complete", "COMP_WORDS": "tk ingest wi", "COMP_CWORD": "2"}
    printed = subprocess.check_output([sys.executable, "-m", "toolkit"], env=os.environ | asked)
    assert printed.decode().strip() == "plain,wikipedia"


def test_a_direction_is_never_guessed(ws, inputs):
    message = tk(ws, "ingest", "norms", inputs / "ratings.csv", ok=False).stderr
    assert "--lower-is-typical" in message and "--higher-is-typical" in message
    said = tk(ws, "ingest", "norms", inputs / "ratings.csv", "--lower-is-typical").stderr
    assert "most typical: bat" in said


def test_slips_in_a_list_of_words_are_caught(ingested, inputs):
    found = rows(ingested, "rank", "bird", "robin,", "bat", "--method", "wnsp")
    assert [row["exemplar"] for row in found] == ["robin", "bat"]
    assert (
        "--words"
        in tk(ingested, "rank", "bird", inputs / "ratings.csv", "--method", "wnsp", ok=False).stderr
    )
    with pytest.raises(ToolkitError, match="nan is not text"):
        ingested.rank("bird", ["robin", float("nan")], method="wnsp")
    (row,) = rows(ingested, "rank", "bird", "robin", "--method", "wnsp", "--language", "de")
    assert row["reason"] == "no wordnet in the language de is active"


def test_an_export_says_when_scores_are_missing_from_it(scored, tmp_path):
    scored.use("counts", "wordfreq")
    assert "Left out" in tk(scored, "export", "scores", tmp_path / "scores.csv").stderr


def test_misspelt_words_are_pointed_out(ws, tmp_path):
    assert (
        "brid (bird?), robbin (robin?)." in tk(ws, "rank", "brid", "robbin", "--method=wnsp").stderr
    )
    assert tk(ws, "rank", "Birds", "old robin", "--method=wnsp").stderr == ""
    (path := tmp_path / "list.csv").write_text("category,item\nbird,sparow\nbird,robin\n")
    assert "spelling: sparow (sparrow?)." in tk(ws, "ingest", "norms", path).stderr


def test_no_value_of_an_option_is_dropped(scored):
    tk(scored, "embed", "robin", "--layer", 1, "--layer", 3)
    query = "SELECT DISTINCT layer FROM token_embeddings WHERE layer IN (1, 3) ORDER BY 1"
    assert scored.sql(query).fetchall() == [(1,), (3,)]
    assert "--layer 1,3" in tk(scored, "embed", "--layer", 1, 3, ok=False).stderr
    for line in (
        ["rank", "bird", "--method=a", "--method=b"],
        ["ingest", "text", *["--name=a"] * 2],
    ):
        assert "Give it once" in tk(scored, *line, ok=False).stderr


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (["sql", "FROM ranking"], 'Did you mean "rankings"'),
        (["score", "mpro", "+", "wnic"], "with no spaces"),
        (["embed", "--model", "./mine"], "no such folder"),
    ],
)
def test_a_slip_gets_advice_that_fits(ws, line, advice):
    assert advice in tk(ws, *line, ok=False).stderr


def test_a_query_is_exported_from_its_file(ingested, tmp_path):
    (tmp_path / "one.sql").write_text("-- One.\nSELECT 1 AS a;")
    tk(ingested, "export", tmp_path / "one.sql", tmp_path / "one.csv")
    assert (tmp_path / "one.csv").read_text() == "a\n1\n"


def test_python_takes_what_pandas_gives(scored, tmp_path):
    frame = scored.evaluate().df()
    layer = frame.layer.dropna().astype(int).unique()[0]
    assert len(scored.score("mpro", layer=layer)) == 12
    assert len(scored.sample("robin", per_word=layer)) == 1
    assert len(scored.export(frame, tmp_path / "a.csv").read_text().splitlines()) == len(frame) + 1


def test_maxsim_looks_up_a_word_that_was_not_sampled(scored):
    query = "SELECT maxsim('Geese', 'birds', 2), maxsim('goose', 'bird', 2), maxsim('x', 'bird', 2)"
    ((as_typed, by_lemma, unknown),) = scored.sql(query).fetchall()
    assert as_typed == by_lemma > 0 and unknown is None


def test_an_ensemble_says_how_many_items_lack_a_member(scored):
    scored.ingest_counts(miniature.write_counts(scored.path / "c.csv", {"robin": 5, "plum": 2}))
    assert "9 of them without frequency" in tk(scored, "score", "frequency+wnic").stderr
    query = "SELECT n, n_incomplete FROM evaluation WHERE method = 'frequency+wnic'"
    assert scored.sql(query).fetchall() == [(11, 9)]


def test_every_command_refuses_a_repeated_option():
    groups = [c for c in command.commands.values() if isinstance(c, click.Group)]
    leaves = [c for group in (command, *groups) for c in group.commands.values() if c not in groups]
    assert len(leaves) > 20 and all(isinstance(leaf, Command) for leaf in leaves)
