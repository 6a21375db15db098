import csv
import io
import os
import subprocess
import sys

import pytest
from running import rows, start, tk

from toolkit import ToolkitError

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


def test_a_misspelt_category_is_pointed_out(ingested):
    assert 'Did you mean "bird"?' in tk(ingested, "rank", "brid", "robin", "--method=wnsp").stderr
    assert tk(ingested, "rank", "Birds", "robin", "--method=wnsp").stderr == ""
