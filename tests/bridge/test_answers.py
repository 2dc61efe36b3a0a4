"""The questions under the Statistics tab, the reported model and the test table."""

import json

import numpy as np
import pytest
import statsmodels.formula.api as smf

import linclass
from linclass import bridge
from linclass.bridge import estimates
from linclass.examples import find_example
from linclass.export.contents import plain_report
from tests.bridge.calls import call, fit
from tests.bridge.clinic import FORMULA, TERMS, as_csv, clinic

FRAME = clinic()
ILL = {"label": "ill", "terms": TERMS}
QUESTIONS = (
    "statistics",
    "term_tests",
    "effects",
    "fit",
    "external_validation",
    "to_print",
    "calculator_link",
)
PANELS = ("frame", "scores", "weights", "arithmetic", "surface", "loss_by_row", "penalties")
COUNTED = FRAME.assign(n=1 + np.arange(len(FRAME)) % 3, family=np.arange(len(FRAME)) // 4)
KINDS = [
    {"terms": "spline(age, 3) + ward*smoke", "crude": True, "against": "age + ward"},
    {"weight_column": "n", "per": {"age": "sd"}, "test_where": "dose > 6"},
    {"group": "family", "against": "age"},
    {"label": "grade", "reference": {"grade": "2"}, "test_where": "age > 75"},
    {"firth": True, "threshold": 0.3},
]


def opened(frame=FRAME, **settings):
    call("open", as_csv(frame).encode(), kind="text")
    return fit(**ILL | settings)


def tables(answer):
    return [it for it in answer["items"] if isinstance(it, dict) and "header" in it]


def bridge_file(what):
    text, content = bridge.call("export", json.dumps({"what": what}))
    while working := json.loads(text).get("working"):
        text, content = bridge.call("export", json.dumps({"job": working["job"]}))
    return content


def saved_model():
    return linclass.Model.from_text(bridge_file("model"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("settings", KINDS)
def test_every_answer_is_pythons_and_every_panel_takes_the_reported_model(settings):
    assert opened(COUNTED, **settings, reported=True, C=0.01, solver="gd")["error"] is None
    replies = {name: call(name)["value"] for name in (*PANELS, *QUESTIONS)}
    found = linclass.stats(as_csv(COUNTED), **ILL | settings)
    report = plain_report(found)
    answers = [it for name in QUESTIONS for it in replies[name].get("answers", {}).values()]
    shown = [table for answer in answers for table in tables(answer)]
    assert len(shown) >= 8
    assert all("\t".join(row) in report for table in shown for row in table["rows"])

    assert saved_model().to_text() == found.model.to_text()
    scored = found.test_scores or found.scores
    confusion = replies["scores"]["confusion"]["items"][0]["rows"]
    assert [[float(it) for it in row[1:]] for row in confusion] == scored.confusion
    run = linclass.train(as_csv(COUNTED), **ILL | settings, reported=True)
    assert run.model.to_text() == found.model.to_text()


def test_the_reported_model_is_statsmodels_and_typed_weights_lose_its_covariance():
    opened(reported=True)
    call("frame")
    oracle = smf.logit(f"ill ~ {FORMULA}", FRAME).fit(disp=0)
    predictions = saved_model().predictions(as_csv(FRAME))
    expected = oracle.get_prediction(FRAME).summary_frame()
    np.testing.assert_allclose(predictions.probabilities[:, 1], expected.predicted, atol=1e-7)
    np.testing.assert_allclose(predictions.intervals[0, :, 1], expected.ci_lower, atol=1e-7)
    call("frame", typed=[{"output": 0, "term": 0, "value": 1.0}])
    assert saved_model().covariance is None
    fit(**ILL)
    call("frame")
    assert saved_model().covariance is None


def test_a_fit_that_cannot_predict_offers_the_ways_out():
    call("open", b"flag,y\n0,0\n0,0\n0,1\n1,1\n1,1\n", kind="text")
    offers = fit(reported=True)["error"]["offers"]
    assert [it["settings"] for it in offers] == [{"firth": True}, {"reported": False}]
    assert call("statistics")["value"]["comparisons"]
    assert fit(reported=True, firth=True)["error"] is None


def test_the_fit_is_kept_until_what_it_rests_on_changes(monkeypatch):
    fits, estimating = [], estimates.estimating
    monkeypatch.setattr(estimates, "estimating", lambda *it: fits.append(1) or estimating(*it))
    opened()
    for changes in ({}, {"C": 9}, {"per": {"age": "10"}}, {"threshold": 0.2}, {"reported": True}):
        fit(**ILL, **changes)
        call("to_print")
    assert len(fits) == 1
    fit(**ILL, firth=True)
    assert "Firth" in call("statistics")["value"]["method"]


def test_a_bad_choice_spoils_only_its_own_answer():
    opened(against="age + nothing", per={"age": "ten", "dose": "2"}, effect="patient")
    matter, effects = call("term_tests")["value"], call("effects")["value"]
    assert tables(matter["answers"]["tests"])
    assert "nothing" in matter["answers"]["comparison"]["items"][0]["text"]
    assert "ten" in effects["answers"]["results"]["items"][0]["text"]
    assert effects["stepped"] == ["age"]
    assert effects["column"] == "age"


def test_a_step_for_a_column_that_changed_shape_stays_out_of_the_script():
    opened(per={"age": "10", "dose": "2"})
    call("frame")
    assert b"per={'age': '10'}," in bridge_file("script")


def test_a_pinned_run_without_a_formula_is_compared_by_its_columns():
    opened()
    formula = call("pinned_terms", settings={"label": "ill", "ignore": ["grade", "dose"]})["value"]
    assert formula == "age + ward + smoke"


def test_an_influential_row_comes_with_its_cells():
    opened()
    oracle = smf.logit(f"ill ~ {FORMULA}", FRAME).fit(disp=0)
    worst = int(oracle.get_influence().cooks_distance[0].argmax())
    row = call("fit")["value"]["rows"][0]
    assert (row["index"], row["title"]) == (worst, f"Row {worst + 2}")
    assert dict(row["cells"])["patient"] == FRAME.patient[worst]


@pytest.mark.parametrize("reported", [False, True])
def test_a_test_table_scores_either_model_and_a_bad_one_takes_nothing_away(reported):
    settings = {"terms": "age + dose", "reported": reported}
    other = as_csv(clinic(seed=4, size=500))
    opened()
    call("open_test", other.encode(), kind="text")
    fit(**ILL | settings)
    assert all("value" in call(name) for name in PANELS)
    assert call("drag_point", row=0, x=40, y=3)["value"]
    run = linclass.train(as_csv(FRAME), test=other, **ILL | settings)
    assert call("frame")["value"]["accuracy"]["headline"]["value"] == f"{run.holdout_accuracy:.1%}"

    call("open_test", b"age,dose\n1,2\n3,4\n", kind="text")
    notes = fit(**ILL | settings)["prepared"]["notes"]
    assert any("test table is not used" in it["text"] and it["warning"] for it in notes)
    assert "lack the label" in call("external_validation")["error"]["text"]


def test_misread_pictures_are_never_taken_from_the_wrong_table():
    digits = find_example("digits")
    lines = linclass.api.prepare(None, "digits", {})[0].table
    header, *rows = (",".join(it) for it in [lines.names, *lines.rows()])
    call("open", "\n".join([header, *rows[::80]]).encode(), kind="text")
    call("open_test", "\n".join([header, *rows[1::20]]).encode(), kind="text")
    assert fit(label=digits.settings.label, max_iter=3)["error"] is None
    call("frame")
    assert "training rows" in call("weights")["value"]["pictures"]["summary"]


def test_copied_text_stays_text():
    table = {"header": ["=A1", "n"], "rows": [["<b>a\tb", "-1.5"]], "words": [0], "name": "T"}
    copied = call("copy_table", table=table, footnotes=["x & y"])["value"]
    assert copied["text"] == '\'=A1\tn\n"<b>a\tb"\t-1.5\n'
    assert "<b>" not in copied["html"]
    assert "<p>x &amp; y</p>" in copied["html"]
