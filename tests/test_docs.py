"""The manual's commands and snippets run, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import linclass

ROOT = Path(__file__).parents[1]
CLINIC = ROOT / "docs" / "examples" / "clinic.csv"
PAGES = [
    ROOT / "README.md",
    ROOT / "README.zh.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


def blocks(*languages):
    return [
        pytest.param(code, id=f"{page.stem}-{index}")
        for page in PAGES
        for index, (language, code) in enumerate(
            re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
        )
        if language in languages
    ]


@pytest.fixture
def patients(tmp_path, monkeypatch):
    """The files and arrays that the manual speaks of."""
    random = np.random.default_rng(0)
    table = pd.DataFrame({"age": random.integers(20, 80, 90), "dose": random.random(90).round(2)})
    outcome = np.where(table.age / 20 + random.logistic(size=90) > 2.5, "sick", "well")
    monkeypatch.chdir(tmp_path)
    shutil.copy(CLINIC, tmp_path)
    table.assign(outcome=outcome).to_excel("patients.xlsx", index=False)
    for name in ("new.csv", "new_patients.csv"):
        table.head().to_csv(name, index=False)
    return {"X": table.to_numpy(), "y": outcome}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("code", [it for it in blocks("python") if "dask" not in it.values[0]])
def test_python_snippets_run(code, patients):
    """test_dask.py runs the one that needs a cluster."""
    exec(code, patients)
    assert all(Path(name).stat().st_size for name in re.findall(r'(?<!/ )"(\w+\.\w{3,4})"', code))


@pytest.mark.parametrize("code", [it for it in blocks("", "sh") if "build.py" not in it.values[0]])
def test_commands_run(code, patients):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", code], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert all(Path(name).stat().st_size for name in re.findall(r"\w+\.[a-z]{3,4}\b", code))


def test_the_readmes_first_command_serves_the_page():
    assert "python3 build.py serve" in PAGES[0].read_text()
    command = [sys.executable, "build.py", "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            address = next(
                found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))
            )
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address) as reply:
                assert b'id="first-screen"' in reply.read()
        finally:
            os.killpg(server.pid, 15)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings
            ]


def assert_quotes(page, *phrases):
    text = " ".join((ROOT / "docs" / f"{page}.md").read_text().split())
    assert [it for it in phrases if it not in text] == []


def listed(run):
    return "{:.4f}, {:.4f} and {:.4f}".format(*run.intercept, *run.coef[0])


@pytest.mark.filterwarnings("ignore::linclass.ConvergenceWarning")
def test_the_students_numbers():
    tutorial = {}
    exec(next(it.values[0] for it in blocks("python") if it.id == "student-0"), tutorial)
    printed = " ".join(str(it) for it in tutorial["w"].round(4))
    match = linclass.compare(example="exam", weights=printed).matches[0]
    found = linclass.train(example="exam", **match.settings).settings
    assert match.exact
    first = linclass.train(example="exam", **match.settings | {"max_iter": 1}).coef[0, 0]
    assert_quotes(
        "student",
        f"It prints `{printed}`",
        f"It says {listed(linclass.train(example='exam'))}",
        f"{found.max_iter:,} passes of gradient descent at rate {found.learning_rate}",
        f"is {-first / found.learning_rate:.8f}, and one step",
        f"its weight {first:.8f}",
        f"go on to {listed(linclass.train(example='exam', textbook=True))}",
    )


def test_the_teachers_numbers():
    descend = partial(linclass.train, example="exam", solver="gd", max_iter=30)
    with pytest.warns(linclass.ConvergenceWarning):
        slow = descend(learning_rate=0.1)
    fast = descend(learning_rate=3)
    assert fast.converged
    with pytest.raises(linclass.InputError, match="diverged"):
        descend(learning_rate=40)
    assert_quotes(
        "teacher",
        f"the loss is still {slow.loss:.3f}",
        f"after {fast.step.iteration} passes, at a loss of {fast.loss:.3f}",
    )


def test_the_analysts_numbers(tmp_path):
    assert_quotes("analyst", " ".join(" ".join(CLINIC.read_text().splitlines()[:6]).split()))
    found = linclass.stats(CLINIC, label="readmitted", ignore=["pain"], per={"age": 10})
    linclass.save_report(found, tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text()
    ratios = re.findall(r"\d\.\d\d \(.*?\)", (ROOT / "docs" / "analyst.md").read_text())
    assert len(ratios) == 4
    assert [it for it in ratios if it not in report] == []
    assert "P001" not in report
    p = {it.term: it.p_value for it in found.tests}

    order = {"pain": ["mild", "moderate", "severe"]}
    ordinal = linclass.stats(
        CLINIC, label="pain", levels=order, model="ordinal", features=["age", "treatment"]
    )
    new = ordinal.estimates[-1]
    assert_quotes(
        "analyst",
        f"the {found.rows_used} complete rows",
        f"treatment (p = {p['treatment']:.3g})",
        f"weight (p = {p['weight']:.3g})",
        f"AUC of {found.scores.auc:.4f}",
        f"by {new.odds_ratio:.4g}, with a 95% interval of {new.ci_low:.4g} to {new.ci_high:.4g}",
        f"against that (p = {ordinal.proportional_odds[-1].p_value:.3f})",
    )


def test_the_manuals_question_and_codebook_are_the_real_ones(patients):
    trust = [-8 if row % 10 == 0 else row % 7 % 5 + 1 for row in range(200)]
    pd.DataFrame({"trust": trust, "voted": ["no", "yes"] * 100}).to_csv("poll.csv", index=False)
    command = [Path(sys.executable).with_name("linclass"), "stats", "poll.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert next(it.values[0] for it in blocks("text") if it.id.startswith("data")) in done.stderr

    linclass.save_codebook(linclass.stats(CLINIC, ignore=["pain"]), "codebook.json")
    field = next(it.values[0] for it in blocks("json") if it.id.startswith("formats"))
    assert field.strip() in Path("codebook.json").read_text()


def test_the_architecture_names_files_that_exist():
    text = (ROOT / "docs" / "architecture.md").read_text()
    folders = [ROOT, *(ROOT / it for it in ("linclass", "web/src"))]
    paths = re.findall(r"`([\w.-]+/[\w./-]*)`", text.replace("`shared/tables/`", ""))
    assert len(paths) > 50
    assert [it for it in paths if not any((folder / it).exists() for folder in folders)] == []
