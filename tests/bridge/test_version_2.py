"""Models, calculator links and lessons of format 2 give the numbers that they gave when stored.

The fixtures came from the release that wrote this format. Never record them again from newer code.
"""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import linclass
from tests.bridge.calls import call

FIXTURES = Path(__file__).parents[1] / "fixtures" / "version-2"
RETIRED = {
    "choose_by": "capped",
    "headline": "auto",
    "raw_cells": False,
    "split_counts": True,
    "unseen": "average",
}


def stored(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


PREDICTIONS, CALCULATORS, LESSONS = map(
    stored, ["predictions.json", "calculators.json", "lessons.json"]
)


def ask(method, data=b"", **arguments):
    answer = call(method, data, **arguments)
    assert "value" in answer, answer
    return answer["value"]


def from_base64(text):
    return base64.urlsafe_b64decode(text + "==")


def predicted_by(model):
    found = model.predictions(FIXTURES / "new-rows.csv")
    numbers = {"outputs": found.outputs, "intervals": found.intervals}
    if model.kind not in ("least-squares", "hinge", "perceptron"):
        numbers["probabilities"] = found.probabilities
    return found.predicted, {name: it for name, it in numbers.items() if it is not None}


@pytest.mark.parametrize("is_saved_again", [False, True])
@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_model_predicts_what_it_did(name, is_saved_again, tmp_path):
    model, then = linclass.load(FIXTURES / "models" / f"{name}.json"), PREDICTIONS[name]
    if is_saved_again:
        model.save(tmp_path / "again.json")
        model = linclass.load(tmp_path / "again.json")
    predicted, numbers = predicted_by(model)
    assert predicted == then["predicted"]
    assert numbers.keys() == then["numbers"].keys()
    for kind, expected in then["numbers"].items():
        np.testing.assert_allclose(numbers[kind], np.array(expected, float), atol=1e-9)


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_calculator_answers_as_it_did(name):
    link = CALCULATORS[name]["fragment"].removeprefix("calculator=")
    for then in CALCULATORS[name]["answers"]:
        form = ask("calculate", link=link, typed=list(then["typed"].items()))
        assert {it["name"]: it["levels"] for it in form["fields"]} == CALCULATORS[name]["fields"]
        for chance, places in zip(form["chances"], then["places"], strict=True):
            assert chance["places"] == pytest.approx(places, abs=1e-9)


def open_table(table):
    if table["kind"] == "example":
        ask("open", kind="example", example=table["id"])
    elif table["kind"] == "file":
        ask("open", from_base64(table["bytes"]), kind="file", name=table["name"])
    else:
        ask("open", table["text"].encode(), kind="text")


def shown_at(lesson, step):
    """The weights and the headline, asked for as the page does. A step may be the lesson itself."""
    open_table(lesson["table"])
    settings = lesson["settings"] | step["settings"]
    rules = [name for name, usual in RETIRED.items() if settings.pop(name) != usual]
    settings["older_rules"] = " ".join(rules) or None
    migrated = ask("migrate_lesson", settings=settings, version=2)
    if migrated["text"]:
        open_table({"kind": "text", "text": migrated["text"]})
    setup = ask("configure", settings=settings | migrated["changes"])
    assert setup["error"] is None
    ask("advance", iteration=step["iteration"], detours=step["detours"])
    accuracy = ask("frame", iteration=step["iteration"], typed=step["typed"])["accuracy"]
    score = (ask("cross_validate") if accuracy["awaits_validation"] else accuracy)["headline"]
    return ask("weights", decimals=8)["table"]["rows"], [score["name"], score["value"]]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_shows_what_it_did(name):
    kept = LESSONS[name]
    if "file" in kept:
        lesson = stored(kept["file"])
    else:
        lesson = json.loads(zlib.decompress(from_base64(kept["fragment"].removeprefix("lesson="))))
    for step, then in zip(lesson.get("steps", [lesson]), kept["shown"], strict=True):
        rows, headline = shown_at(lesson, step)
        assert [row[0] for row in rows] == list(then["weights"])
        weights = np.array([row[1:] for row in rows], float)
        np.testing.assert_allclose(weights, list(then["weights"].values()), rtol=1e-4, atol=1e-5)
        assert headline == then["headline"]
