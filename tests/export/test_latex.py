"""Saved LaTeX compiles whole. Only the last test needs TeX."""

import re
import shutil
import subprocess

import numpy as np
import pytest

import linclass
from linclass.core.sections import ResultTable
from linclass.export.tables import WRITERS

latex_table = WRITERS["tex"]
SYMBOLS = {
    "≥65": r"$\geq$65",
    "≤5 µg/m²": r"$\leq$5 $\mu$g/m\textsuperscript{2}",
    "β-blocker ±Δ": r"$\beta$-blocker $\pm$$\Delta$",
    "CO₂ at 37℃": r"CO\textsubscript{2} at 37$^\circ$C",
    "Müller Zoe\u0308": r"M\"{u}ller Zo\"{e}",
    "Dvořák Ⅳ ½": r"Dvo\v{r}\'{a}k IV 1/2",
    "a--b": "a-{}-b",
}


def named(*names):
    return ResultTable(["Term", "p"], [[it, "0.5"] for it in names], name="Title")


def long_table():
    return named(*(f"level{at}x" for at in range(400)))


def wide_table():
    rows = [[f"row{at}x " + "long name " * 9, *["1,234 (56.7%)"] * 20] for at in range(12)]
    return ResultTable(["Column", *(f"class{at}x" for at in range(20))], rows, name="Title")


@pytest.mark.parametrize(("name", "written"), SYMBOLS.items())
def test_symbols_become_commands(name, written):
    text = latex_table(named(name))
    assert f"\n{written} & 0.5" in text
    assert text.isascii()


def test_chinese_stays_and_the_file_says_what_it_needs():
    text = latex_table(named("年龄（岁）≥65"))
    assert r"年龄（岁）$\geq$65" in text
    assert re.match("% .*XeLaTeX.*ctex", text)


def test_a_long_table_is_parted_with_its_header_on_each_page(tmp_path):
    rng = np.random.default_rng(0)
    rows = "".join(f"s{at % 60}x,{rng.integers(2)}\n" for at in range(1800))
    found = linclass.stats("site,y\n" + rows, label="y", terms="site")
    linclass.save_table(found, tmp_path / "t.tex")
    text = (tmp_path / "t.tex").read_text(encoding="utf-8")
    parts = text.split(r"\begin{table}")[1:]
    assert all("Events" in it and it.count("\\\\\n") <= 31 for it in parts)
    assert all("\nsite & " in it for it in parts)
    assert sorted(map(int, re.findall(r"s(\d+)x", text))) == list(range(60))
    assert (text.count(r"\caption"), text.count("CI is the confidence")) == (1, 1)


def test_a_wide_table_is_parted_with_its_names_on_each_page():
    text = latex_table(wide_table())
    assert max(len(it) for it in text.splitlines() if "56.7" in it) < 130
    assert text.count("56.7") == 20 * 12
    assert all("row" in it for it in text.split(r"\begin{table}")[1:])


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex, pdftotext"
)
def test_pdflatex_sets_every_cell_on_the_paper(tmp_path):
    tables = [named(*SYMBOLS, "Łódź ą Þ €"), long_table(), wide_table()]
    body = "".join(latex_table(it, ["A note. " * 40]) for it in tables)
    document = rf"\documentclass[12pt]{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "t.tex").write_text(document, encoding="utf-8")
    log, text = (
        subprocess.run(it, cwd=tmp_path, capture_output=True, check=True).stdout
        for it in (["pdflatex", "-interaction=nonstopmode", "t"], ["pdftotext", "t.pdf", "-"])
    )
    assert b"too large" not in log
    assert len(set(re.findall(rb"level\d+x", text))) == 400
    assert text.count(b"1,234 (56.7%)") == 20 * 12
