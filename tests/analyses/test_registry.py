"""An analysis is one registration, and every door then finds it."""

import json

import pytest
from click.testing import CliRunner

import linclass
from linclass.analyses import ANALYSES, Analysis
from linclass.cli import main
from linclass.core.messages import Message
from linclass.core.sections import ResultTable
from tests.bridge.calls import call, fit

TABLE = "x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate("0010101101"))


@pytest.fixture(autouse=True)
def _counting_rows(monkeypatch):
    def counting(fit):
        yield from ()
        return len(fit.cases.y) * 101

    analysis = Analysis(
        name="rows",
        title=Message("How many?"),
        place=99,
        compute=counting,
        describe=lambda fit, count: [ResultTable(["Rows"], [[str(count)]])],
        panels=["fit"],
        key="rows_counted",
    )
    monkeypatch.setitem(ANALYSES, "rows", analysis)


def test_python_the_report_and_a_printed_table(tmp_path):
    found = linclass.stats(TABLE)
    assert found.rows_counted == 1010
    assert "How many?\nRows\n1010" in linclass.report_text(found)
    linclass.save_table(found, tmp_path / "rows.csv", "rows")
    assert "1010" in (tmp_path / "rows.csv").read_text()


def test_the_terminal():
    def printed(*flags):
        return CliRunner().invoke(main, ["stats", "-", *flags], input=TABLE).stdout

    assert "How many?" in printed("--show", "rows")
    assert "How many?" not in printed()
    assert json.loads(printed("--json"))["rows_counted"] == 1010


def test_the_page():
    call("open", TABLE.encode(), kind="text")
    fit()
    assert call("fit")["value"]["answers"]["rows"]["items"][0]["rows"] == [["1010"]]
