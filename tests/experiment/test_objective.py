"""The objective, textbook settings, starting weights, the choice of C, and models with margins."""

from dataclasses import replace

import numpy as np
import pytest

import linclass
from linclass import InputError, Settings, figures
from linclass.export.report import report
from linclass.present.arithmetic import arithmetic
from linclass.present.scene import make_scene
from tests.outside import outside_table

SIX_ROWS = "x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"


def at_start(run):
    return replace(run, step=run.training.history.steps[0])


def test_the_objective_is_the_courses_cost():
    table = outside_table("ex2data2.txt")
    run = linclass.train(table, degree=6, textbook=True, C=1)
    assert run.to_json()["objective"] == pytest.approx(0.529003, abs=5e-7)
    assert run.training.curve.objective[-1] == run.loss + run.penalty
    ones = linclass.train(table, degree=6, textbook=True, C=0.1, start_weights="1," * 28)
    assert at_start(ones).objective == pytest.approx(3.16, abs=0.005)


def test_the_penalty_counts_class_weights_and_l1():
    run = linclass.train(SIX_ROWS, textbook=True, C=2, l1_ratio=0.25, class_weight={"1": 3})
    w = run.coef[0, 0]
    assert run.penalty == pytest.approx((0.25 * abs(w) + 0.75 * w * w / 2) / (2 * 12))


def test_textbook_is_three_settings_which_others_override():
    plain = {"C": "inf", "standardize": False, "holdout": 0}
    assert Settings().updated({"textbook": True}).changes() == plain
    assert Settings().updated({"C": 3, "textbook": True}).changes() == plain | {"C": 3}
    assert Settings().updated({"textbook": False}) == Settings()


@pytest.mark.parametrize(
    "more", [{}, {"solver": "lbfgs"}, {"solver": "adam", "max_iter": 5000}, {"model": "hinge"}]
)
def test_any_solver_starts_from_given_weights_and_ends_where_it_would_have(more):
    run = linclass.train(SIX_ROWS, holdout=0, start_weights="30, -9", **more)
    assert [*at_start(run).intercept, *at_start(run).coef[0]] == pytest.approx([30, -9])
    assert run.objective == pytest.approx(linclass.train(SIX_ROWS, holdout=0, **more).objective)
    with pytest.raises(InputError, match="starts from 2 numbers") as caught:
        linclass.train(SIX_ROWS, start_weights="1, 2, 3", **more)
    assert list(caught.value.fixes.values()) == [{"start_weights": None}]


@pytest.mark.parametrize("seed", range(16))
def test_far_out_rows_do_not_decide_the_choice_of_C(seed):
    chosen, usual = (
        linclass.train(example="moons", degree=6, seed=seed, choose_C=it, cv=0)
        for it in (True, False)
    )
    assert chosen.C >= 0.1
    assert chosen.train_accuracy >= usual.train_accuracy - 0.05


def test_a_setting_is_idle_by_the_solver_that_auto_stands_for():
    perceptron, hinge = Settings(model="perceptron"), Settings(model="hinge")
    assert perceptron.why_idle("learning_rate") is perceptron.why_idle("shuffle") is None
    assert perceptron.why_idle("C")
    assert hinge.why_idle("learning_rate")
    assert replace(perceptron, solver="gd").why_idle("shuffle")


@pytest.mark.filterwarnings("ignore::linclass.ConvergenceWarning")
@pytest.mark.parametrize("example", ["moons", "iris"])
@pytest.mark.parametrize("model", ["hinge", "perceptron"])
def test_a_model_with_margins_has_no_probabilities_anywhere(model, example, tmp_path):
    run = linclass.train(example=example, model=model, max_iter=30)
    run.save(tmp_path / "model.json")
    row = {it.name: it.typical for it in run.model.spec.columns}
    found = linclass.load(tmp_path / "model.json").predictions(row)
    assert found.names[-1].startswith("output(")
    assert run.model.rule.amounts(found.logits).argmax() == found.class_indices[0]
    with pytest.raises(InputError, match="no probabilities"):
        run.predict_proba(row)
    assert run.to_json()["training_scores"]["log_loss"] is run.to_json()["threshold"] is None
    assert "robabilit" not in report(run, None)
    assert (b"Margins" in figures.render(run, "regions", "svg")) == (
        (model, example) == ("hinge", "moons")
    )


def test_the_margins_lie_where_the_logit_is_one_or_minus_one():
    run = linclass.train(example="outliers", model="hinge")
    logits = make_scene(run).margins[:, :2] @ run.coef[0] + run.intercept
    assert set(np.round(logits, 6)) == {-1, 1}


@pytest.mark.parametrize(("solver", "last"), [("gd", "G"), ("momentum", "V"), ("adam", "D")])
def test_a_six_row_exercise_can_be_summed_from_the_screen(solver, last):
    run = linclass.train(SIX_ROWS, textbook=True, solver=solver, max_iter=3, tol=0)
    worked = arithmetic(replace(run, step=run.training.history.steps[2]))
    shown = {
        str(it.formula).split()[0].rstrip(":"): np.array(it.values) for it in worked.blocks[:-1]
    }
    np.testing.assert_allclose(shown["X"].T @ shown["E"] / 6, shown["G"])
    np.testing.assert_allclose(shown["W"] - 0.1 * shown[last], worked.blocks[-1].values)
    np.testing.assert_allclose(worked.blocks[-1].values, [run.intercept, run.coef[0]])
