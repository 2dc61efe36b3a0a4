"""While a question is open the page gets a picture, and nothing to take away."""

import json

import pytest

from linclass import bridge
from tests import doubts
from tests.bridge.calls import call, fit
from tests.doubts import TABLE

ANSWERED = {"literal": ["trust", "hope"]}
WAITING = [
    *((it, {}) for it in ("statistics", "term_tests", "effects", "fit", "to_print")),
    ("calculator_link", {}),
    ("figure_file", {"plot": "regions", "format": "svg", "size": {}}),
    ("export", {"what": "model"}),
    ("export", {"what": "script"}),
    ("export", {"what": "report"}),
]


@pytest.fixture(autouse=True)
def survey(monkeypatch):
    doubts.install(monkeypatch.setattr)
    call("open", TABLE.encode(), kind="text")


def draw(**changes):
    setup = fit(**changes)
    assert call("frame")["value"]["scene"]
    return setup


@pytest.mark.parametrize("reported", [False, True])
def test_statistics_and_files_wait_for_the_answers(reported):
    setup = draw(reported=reported, literal=["hope"])
    (question,) = setup["questions"]
    assert question["offers"][0]["settings"] == {"literal": ["hope", "trust"]}
    assert question["text"] not in str(setup["table"]["notes"])
    for method, arguments in WAITING:
        refusal = call(method, **arguments)["error"]
        assert question["text"] in refusal["text"]
        assert refusal["offers"] == question["offers"]

    assert not draw(reported=reported, **question["offers"][0]["settings"])["questions"]
    for method, arguments in WAITING[:-1]:
        assert "value" in call(method, **arguments)


def test_predictions_are_shown_but_not_given_as_a_file():
    def predicted():
        arguments = json.dumps({"kind": "text", "settings": {}})
        answer, csv = bridge.call("predict_table", arguments, TABLE.encode())
        while working := json.loads(answer).get("working"):
            answer, csv = bridge.call("predict_table", json.dumps({"job": working["job"]}))
        assert json.loads(answer)["value"]["table"]["rows"]
        return csv

    draw()
    assert not predicted()
    draw(**ANSWERED)
    assert predicted().startswith(b"age,trust")


def test_guess_closes_the_questions_and_says_so():
    setup = draw(guess=True)
    assert not setup["questions"]
    assert "Guessed: Keep it" in str(setup["table"]["notes"])
    assert "value" in call("statistics")


def test_a_test_table_offers_its_answers():
    call("open_test", TABLE.replace("age", "AGE").encode(), kind="text")
    (unused,) = (it for it in draw(**ANSWERED)["prepared"]["notes"] if "Which" in it["text"])
    assert not draw(**ANSWERED, **unused["offers"][0]["settings"])["questions"]
    assert call("frame")["value"]["accuracy"]["holdout_rows"] == 60
