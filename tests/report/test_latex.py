import re
import shutil
import subprocess

import pytest

from toolkit.report.formats import latex

WORDS = ["[x]", "*", "=1+1", "<script>", "o'clock", "50%_off", "a&b", r"\input{x}", "#~^$|", '"`']
WORDS += ["crème brûlée", "cafe\u0301", "Łódź", "1.6 → 1.7.1", "a\n\nb", "^^5cinput x", "!`"]
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def lines_of(workspace, query, folder):
    return workspace.export(query, folder / "a.tex", force=True).read_text("utf-8").splitlines()


def compiled(workspace, words, folder):
    """The log of a document that has just the packages which the table asks for."""
    needs = lines_of(workspace, workspace.sql("SELECT unnest(?), -1e-9", [words]), folder)[0]
    packages = "".join(re.findall(r"\\usepackage\S+}", needs))
    paper = r"\documentclass{article}" + packages + r"\begin{document}\input{a}\end{document}"
    (folder / "paper.tex").write_text(paper)
    line = ["pdflatex", "-draftmode", "-halt-on-error", "-no-shell-escape", "paper"]
    done = subprocess.run(line, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    log = (folder / "paper.log").read_text("latin-1")
    assert done.returncode == 0, log
    assert "Missing character" not in log and r"Overfull \vbox" not in log
    return log


def test_text_is_escaped(ingested, tmp_path):
    query = r"SELECT '[50%_off] & $x$ \input{a} <#~^> --' AS a_b, -0.12345::DOUBLE AS n"
    lines = lines_of(ingested, query, tmp_path)
    assert lines[1:5] == [r"\begin{tabular}{lr}", r"\toprule", r"a\_b & n \\", r"\midrule"]
    assert lines[5] == (
        r"{[}50\%\_off{]} \& \$x\$ \textbackslash{}input\{a\} \textless{}\#\textasciitilde{}"
        r"\textasciicircum{}\textgreater{} -{}- & $-$0.123 \\"
    )


def test_a_column_has_the_decimals_that_it_needs(ingested, tmp_path):
    query = "FROM (VALUES (1e0, 1e0, 1e-7), (2e0, 2.5e0, 0.25e0)) AS t (rank, tied, p)"
    assert lines_of(ingested, query, tmp_path)[5:7] == [
        r"1 & 1.0 & $1.0 \times 10^{-7}$ \\",
        r"2 & 2.5 & 0.250 \\",
    ]


def test_run_ids_and_empty_columns_are_left_out(scored_once, tmp_path, capsys):
    query = "SELECT method, layer, spearman, run_id FROM evaluation WHERE method = 'wnic'"
    lines = lines_of(scored_once, query, tmp_path)
    assert lines[3] == r"method & spearman \\"
    assert "rests on" in lines[-1]
    assert "Left out: layer, run_id." in capsys.readouterr().err
    assert lines_of(scored_once, "SELECT run_id FROM runs", tmp_path)[3] == r"run\_id \\"
    assert lines_of(scored_once, "SELECT 1 AS n WHERE false", tmp_path)[3] == r"n \\"


def test_another_script_gets_advice(ingested, tmp_path, capsys):
    assert r"日本 \\" in lines_of(ingested, "SELECT '日本' AS word", tmp_path)
    assert "LuaLaTeX" in capsys.readouterr().err


@needs_tex
def test_awkward_words_compile(ingested, tmp_path, capsys):
    compiled(ingested, WORDS, tmp_path)
    assert "LuaLaTeX" not in capsys.readouterr().err


@needs_tex
def test_every_character_that_gets_no_advice_compiles(ingested, tmp_path):
    characters = (chr(code) for code in range(1, 0x3000))
    compiled(ingested, [c for c in characters if not latex._BEYOND_PDFLATEX.match(c)], tmp_path)


@needs_tex
@pytest.mark.parametrize("n_rows", [40, 2000])
def test_no_row_runs_off_the_page(ingested, tmp_path, n_rows):
    log = compiled(ingested, (WORDS * n_rows)[:n_rows], tmp_path)
    assert f"[{max(1, n_rows // 50)}" in log  # TeX logs each page's number.
