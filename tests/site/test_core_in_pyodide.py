"""Pyodide has 32-bit integers and silent overflow, which native runs of these tests cannot show."""

import pytest

from tests.pyodide_harness import ROOT, PyodideError

FAILING_TEST = b"def test_passes():\n    assert 1\n\ndef test_fails():\n    assert 1 + 1 == 3\n"


def test_the_fit_tests_pass_inside_pyodide(in_pyodide):
    files = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("tests/fit/test_*.py"))
    assert files
    outcome = in_pyodide.pytest(*files)
    assert outcome["exit_code"] == 0, outcome["output"]
    assert outcome["passed"] > 0


def test_reading_in_bulk_is_right_inside_pyodide(in_pyodide):
    outcome = in_pyodide.pytest("tests/read/test_bulk.py", "tests/test_arrays.py")
    assert outcome["exit_code"] == 0, outcome["output"]
    assert outcome["passed"] > 0


def test_the_harness_is_the_32_bit_platform(in_pyodide):
    code = "import sys, numpy; sys.platform, numpy.array([1]).itemsize"
    assert in_pyodide.run(code) == ["emscripten", 4]


def test_the_harness_reports_failures(in_pyodide):
    in_pyodide.write("test_failing.py", FAILING_TEST)
    outcome = in_pyodide.pytest("test_failing.py")
    assert (outcome["exit_code"], outcome["passed"]) == (1, 1)
    with pytest.raises(PyodideError, match="ZeroDivisionError"):
        in_pyodide.run("1 / 0")
