"""A figure with nothing to draw says why, and has no axes to mislead."""

import re

import numpy as np
import pytest
from click.testing import CliRunner

import linclass
from linclass.cli import main
from tests.bridge.calls import call, fit

pytestmark = pytest.mark.filterwarnings("ignore")
WHY = "There is nothing to draw"


def words(path):
    svg = path.read_text(encoding="utf-8")
    assert 'id="axes_1"' not in svg
    return " ".join(re.findall(r">([^<]*)</text>", svg))


@pytest.mark.parametrize("plot", ["effect", "forest"])
@pytest.mark.parametrize("fitting", [linclass.train, linclass.stats])
def test_separated_classes_in_python(fitting, plot, tmp_path):
    linclass.save_figure(fitting(example="iris"), tmp_path / "f.svg", plot)
    assert re.search(f"{WHY}.* The classes are separated", words(tmp_path / "f.svg"))


def test_in_the_terminal(tmp_path):
    asked = ["stats", "--example", "iris", "--plot", "effect", "--figure", str(tmp_path / "f.svg")]
    assert CliRunner().invoke(main, asked).exit_code == 0
    assert WHY in words(tmp_path / "f.svg")


def test_in_the_page_and_the_report():
    call("open", kind="example", example="iris")
    fit()
    assert WHY in str(call("effects")["value"]["chart"])
    assert WHY in linclass.report_text(linclass.stats(example="iris"))


def test_one_known_point_makes_no_line(tmp_path):
    rows = [(0, at % 2) for at in range(20)] + [(at, 1) for at in range(1, 9)]
    found = linclass.stats("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows), label="y")
    linclass.save_figure(found, tmp_path / "f.svg", "effect")
    assert 'an estimate for "x"' in words(tmp_path / "f.svg")


def test_calibration_of_too_many_classes(tmp_path):
    rng = np.random.default_rng(0)
    table = "x,y\n" + "".join(f"{rng.normal():.3f},c{at % 13}\n" for at in range(260))
    linclass.save_figure(linclass.stats(table, label="y"), tmp_path / "f.svg", "calibration")
    assert "up to 12 classes, and there are 13" in words(tmp_path / "f.svg")
