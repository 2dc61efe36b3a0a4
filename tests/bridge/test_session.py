import gc
import subprocess
import sys

import pytest

from linclass import Settings
from tests.bridge.calls import call, call_once, fit
from tests.browser.user import THREE_CLASS


@pytest.fixture(autouse=True)
def _three_classes():
    call("open", THREE_CLASS.encode(), kind="text")


def test_only_a_change_to_the_fit_trains_again():
    fit(solver="gd")
    call("configure", settings=Settings(solver="gd", threshold=0.3, firth=True).to_json())
    assert call("advance", iteration=0)["value"]["finished"]
    call("configure", settings=Settings(solver="gd", learning_rate=1).to_json())
    assert not call("advance", iteration=0)["value"]["finished"]


def test_a_fault_in_the_settings_leaves_the_table_on_show_and_no_model():
    fit()
    call("frame")
    setup = fit(label="x1")
    assert "continuous" in setup["error"]["text"]
    assert setup["table"]["size"] == "60 rows, 3 columns."
    assert "no model" in call("weights")["error"]["text"]


def test_a_solver_that_refuses_does_so_every_time():
    call("configure", settings=Settings(solver="gd", l1_ratio=1).to_json())
    for _ in range(2):
        assert "cannot fit an L1" in call("advance")["error"]["text"]


def test_columns_that_are_gone_are_forgotten():
    setup = fit(label="old name", ignore=["gone", "x2"], reference={"gone": "a"})
    assert [column["role"] for column in setup["table"]["columns"]] == [
        "feature",
        "ignored",
        "label",
    ]


def test_a_link_cannot_raise_the_limits():
    call("open", "".join(f"{n}.5,c{n % 201}\n" for n in range(2010)).encode(), kind="text")
    error = fit(limit_factor=10, label="col2")["error"]
    assert "200 classes" in error["text"]
    assert error["offers"] == []


def test_a_missing_package_is_asked_for(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    call("open", "é,b\n1,2\n".encode("cp1252"), kind="file", name="a.csv")
    assert call("configure", settings={})["needs"] == "chardet"


def refit_and_show(**changes):
    call("open", (THREE_CLASS + THREE_CLASS.partition("\n")[2] * 20).encode(), kind="text")
    fit(**changes)
    for method in ("frame", "scores", "weights", "arithmetic", "statistics", "cross_validate"):
        assert "value" in call(method)


def stop_halfway():
    call("configure", settings=Settings(solver="gd", degree=6, choose_C=True).to_json())
    call_once("advance")
    call("open", THREE_CLASS.encode(), kind="text")


def draw():
    fit()
    call("frame")
    assert "value" in call("figure", plot="regions", format="png", size={"width": 4, "dpi": 72})


@pytest.mark.parametrize(
    "work",
    [refit_and_show, lambda: refit_and_show(solver="gd", max_iter=9, cv=3), stop_halfway, draw],
)
def test_what_is_outdated_is_freed_without_waiting_for_the_collector(work):
    work()
    gc.collect()
    gc.disable()
    try:
        work()
        work()
        assert gc.collect() < 10  # Objects in cycles. One outdated run would be hundreds.
    finally:
        gc.enable()


def test_an_ordinary_table_needs_no_more_of_numpy_than_the_first_plot():
    script = """
import sys
from tests.bridge.calls import call, fit
rows = (f"{n},{n * n % 17}.5,{n % 5},{'ab'[n % 2]},{n % 3}" for n in range(60))
call("open", "\\n".join(["id,x,n,g,y", *rows]).encode(), kind="text")
fit()
assert all("value" in call(method) for method in ("frame", "scores"))
later = ("statistics", "predicting", "exports", "weights", "working_out", "catalogue")
assert not any(f"linclass.bridge.{name}" in sys.modules for name in later)
print([name for name in ("numpy.ma", "numpy.random") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
