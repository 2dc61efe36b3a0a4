"""Every family, through every call that shows a run."""

import json

import numpy as np
import pytest

from linclass import Settings
from linclass.examples.generated import generate
from linclass.fit import FAMILIES
from linclass.present.formulas import FORMULAS
from tests.bridge.calls import call, fit

LEVELS = {"class": ["A", "B", "C"]}
CASES = [(name, k) for name, it in FAMILIES.items() for k in (2, 3) if k <= it.most_classes]


def show(model, classes=3, columns=2, **settings):
    lines = generate("grades", 60, 0.5, 0).replace("C", "ABC"[classes - 1]).splitlines()
    if columns == 1:
        lines = [it.partition(",")[2] for it in lines]
    if columns == 3:
        lines = [f"{at * 7 % 11 if at else 'x0'},{it}" for at, it in enumerate(lines)]
    call("open", "\n".join(lines).encode(), kind="text")
    setup = fit(model=model, levels={"class": LEVELS["class"][:classes]}, **settings)
    assert setup["error"] is None
    return call("frame")["value"]


def said(method, **arguments):
    return json.dumps(call(method, **arguments), ensure_ascii=False)


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize(("model", "classes"), CASES)
def test_every_call_answers_or_says_that_it_does_not_apply(model, classes, columns):
    family = FAMILIES[model]
    frame = show(model, classes, columns, cv=3, choose_C=columns == 1, max_iter=20)
    assert frame["model"] == model
    assert len(frame["scene"]["ellipses"]) == classes * (model == "lda" and columns == 2)
    calls = [
        *((it, {}) for it in ("scores", "cross_validate", "weights", "arithmetic", "surface")),
        *((it, {}) for it in ("loss_by_row", "penalties")),
        *(("formula", {"name": it, "row": 3}) for it in FORMULAS),
        *(("export", {"what": it}) for it in ("model", "script")),
        ("surface", {"picked": [0, 2], "pins": [{"model": it} for it in ("ordinal", "lda")]}),
        ("start_at", {"x": 0.1, "y": 0.2}),
        ("probe", {"x": 0, "y": 0, "row": 3}),
        ("cost_of_row", {"row": 3}),
        ("one_class", {"index": 1}),
        ("predict_row", {"typed": []}),
        *[("drag_point", {"row": 3, "x": 1, "y": 1})] * (columns == 2),
        ("frame", {"iteration": 0}),
        ("frame", {"typed": [{"output": 0, "term": 1, "value": 1e6}]}),
        ("weights", {}),
    ]
    refused = {method for method, arguments in calls if "value" not in call(method, **arguments)}
    expected = {"penalties": not family.takes_penalty, "surface": family.has_closed_form}
    assert refused == {method for method, is_refused in expected.items() if is_refused}


@pytest.mark.parametrize(("model", "classes"), [("ordinal", 3), ("probit", 2), ("lda", 3)])
def test_no_other_models_formula_is_claimed(model, classes):
    show(model, classes, C="inf", threshold=0.3)
    texts = [said("formula", name=it) for it in FORMULAS]
    texts += [said("predict_row", typed=[]), said("loss_by_row"), said("arithmetic")]
    for claim in ("sigmoid", "∂", "E = P - Y"):
        assert claim not in "".join(texts)
    assert ("Objective" in said("loss_by_row")) == (model != "lda")
    assert "value" in call("export", what="report")


@pytest.mark.parametrize(("model", "classes"), [("ordinal", 3), ("probit", 2)])
def test_the_reported_model_is_the_unpenalised_fit(model, classes):
    show(model, classes, C="inf", holdout=0)
    trained = call("weights")["value"]["table"]["rows"]
    show(model, classes, reported=True)
    assert call("weights")["value"]["table"]["rows"] == trained
    for method in ("scores", "arithmetic", "surface", "loss_by_row", "penalties"):
        assert "value" in call(method)


def test_an_ordinal_surface_has_each_slope_once_and_starts_a_run():
    show("ordinal", solver="gd")
    panel = call("surface", picked=[1, 2])["value"]
    assert panel["weights"] == ["intercept, for ≥ B", "x1", "x2", "intercept, for ≥ C"]
    start = call("start_at", x=0, y=0)["value"]
    show("ordinal", solver="gd", start_weights=start)
    call("frame", iteration=0)
    shown = [float(row[1]) for row in call("weights")["value"]["table"]["rows"]]
    assert np.allclose(shown, [*map(float, start.split(",")[:2]), 0, 0], atol=1e-4)
    assert "must rise" in said("frame", typed=[{"output": 1, "term": 0, "value": 99}])


def test_compare_reads_slopes_and_cut_points_as_r_prints_them():
    show("ordinal", C="inf", holdout=0)
    b1, b2, *w = (float(row[1]) for row in call("weights", decimals=6)["value"]["table"]["rows"])
    show("ordinal")
    assert "Yours have cut points" in said("compare", weights=str([*w, -b1, -b2]))
    assert "error" in call("compare", weights="1, 2")
    assert not call("compare", weights="1.234567, 0.123456, 3.456789, 4.567891")["value"]["matches"]


def test_lda_ignores_the_solver_that_was_chosen_before():
    plain = show("lda")
    frame = show("lda", solver="gd", C=1e-3, max_iter=1, start_weights="1")
    assert frame["losses"] == plain["losses"]
    assert frame["status"] == "Solved in closed form"
    for name in ("solver", "C", "learning_rate", "max_iter", "tol"):
        assert Settings(model="lda", solver="gd").why_idle(name)
