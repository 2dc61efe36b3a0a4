"""Long work comes back in slices, and stops when its settings change."""

import pytest

import linclass
from linclass.bridge import slices
from tests.bridge.calls import call, call_once, fit
from tests.browser.user import THREE_CLASS

JOBS = [
    ("cross_validate", {}),
    ("statistics", {}),
    *((name, {}) for name in ("term_tests", "effects", "fit", "to_print", "calculator_link")),
    ("export", {"what": "report"}),
    ("predict_table", {"kind": "text", "settings": {}, "data": THREE_CLASS.encode()}),
]


@pytest.fixture(autouse=True)
def _one_step_in_each_slice(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    call("open", THREE_CLASS.encode(), kind="text")
    fit(cv=3)
    call("frame")


@pytest.mark.parametrize(("method", "arguments"), JOBS)
def test_a_changed_setting_drops_the_job(method, arguments):
    working = call_once(method, **arguments)["working"]
    assert working["stage"]
    fit(cv=4)
    assert call_once(method, job=working["job"])["dropped"]


def test_a_job_that_is_started_again_leaves_no_way_to_resume_the_first():
    first, second = (call_once("statistics")["working"]["job"] for _ in range(2))
    assert call_once("statistics", job=first)["dropped"]
    assert call("statistics", job=second)["value"]["fit"]


def test_cross_validation_goes_on_where_it_was_left_and_joins_the_scores():
    def steps_left():
        count = 0
        while "working" in call_once("cross_validate"):
            count += 1
            assert count < 1000
        return count

    assert steps_left() > 3
    fit(cv=3, view="slice")
    call("frame")
    assert steps_left() == 0
    rows = call("scores")["value"]["summary"]["items"][0]["rows"]
    expected = linclass.train(THREE_CLASS, cv=3).cv_accuracy
    assert rows[0][:3] == ["Cross-validation", "60", f"{expected:.2%}"]


def test_training_that_is_left_half_way_goes_on_from_there():
    call("configure", settings={"solver": "gd", "max_iter": 50, "tol": 0})
    assert call("advance", iteration=20)["value"] == {"finished": False, "iteration": 20}
    assert call_once("advance")["working"]["iteration"] in (20, 21)
    assert call("advance")["value"] == {"finished": True, "iteration": 50}
