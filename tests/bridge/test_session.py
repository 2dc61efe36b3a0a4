import gc
import json
import subprocess
import sys
import tracemalloc

import pytest

from linclass import Settings, bridge
from tests.browser.user import THREE_CLASS


def call(method, data=b"", **arguments):
    return json.loads(bridge.call(method, json.dumps(arguments), data)[0])


def fit(**changes):
    setup = call("configure", settings=Settings().to_json() | changes)["value"]
    while setup["problem"] and not call("advance")["value"]["reached"]:
        pass
    return setup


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
    assert "continuous" in setup["error"]["message"]
    assert setup["table"]["rows"] == 60
    assert "no model" in call("weights")["error"]["message"]


def test_a_solver_that_refuses_does_so_every_time():
    call("configure", settings=Settings(solver="gd", l1_ratio=1).to_json())
    for _ in range(2):
        assert "cannot fit an L1" in call("advance")["error"]["message"]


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
    assert "200 classes" in error["message"]
    assert error["fixes"] == {}


def test_a_missing_package_is_asked_for(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    call("open", "é,b\n1,2\n".encode("cp1252"), kind="file", name="a.csv")
    assert call("configure", settings={}) == {"needs": "chardet"}


def refit_and_show(**changes):
    call("open", (THREE_CLASS + THREE_CLASS.partition("\n")[2] * 20).encode(), kind="text")
    fit(**changes)
    for method in ("frame", "scores", "weights", "arithmetic", "statistics", "cross_validate"):
        assert "value" in call(method)


def stop_halfway():
    call("configure", settings=Settings(solver="gd", degree=6, choose_C=True).to_json())
    call("advance", iteration=0)
    call("open", THREE_CLASS.encode(), kind="text")


def draw():
    fit()
    call("frame")
    assert "value" in call("figure", plot="regions", format="png", width=4, height=3, dpi=72)


@pytest.mark.parametrize(
    "work",
    [refit_and_show, lambda: refit_and_show(solver="gd", max_iter=9, cv=3), stop_halfway, draw],
)
def test_what_is_outdated_is_freed_without_waiting_for_the_collector(work):
    work()
    gc.collect()
    gc.disable()
    tracemalloc.start()
    try:
        work()
        work()
        held = tracemalloc.get_traced_memory()[0]
        gc.collect()
        assert held - tracemalloc.get_traced_memory()[0] < 60_000
    finally:
        tracemalloc.stop()
        gc.enable()


def test_an_ordinary_table_needs_no_more_of_numpy_than_the_first_plot():
    script = """
import json, sys
from linclass.bridge import call
rows = (f"{n},{n * n % 17}.5,{n % 5},{'ab'[n % 2]},{n % 3}" for n in range(60))
call("open", '{"kind": "text"}', "\\n".join(["id,x,n,g,y", *rows]).encode())
call("configure", '{"settings": {}}')
while not json.loads(call("advance", "{}")[0])["value"]["reached"]:
    pass
assert all("value" in call(method, "{}")[0] for method in ("frame", "scores"))
print([name for name in ("numpy.ma", "numpy.random") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
