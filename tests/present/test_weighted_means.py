"""Under class and row weights, the sums that the page spells out give the numbers that it shows."""

import re

import numpy as np
import pytest

from linclass.bridge import lecture
from linclass.bridge.lessons import formula
from linclass.bridge.working_out import worked_arithmetic
from tests.present.test_formulas import result, shown, spelled

X, Y = np.arange(12.0), np.array([0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 1, 1])
ROW_WEIGHTS = np.array([0.5, 2, 1.5, 1, 3, 0.25, 1, 2, 4, 1, 0.5, 1])
TABLE = "x,w,y\n" + "".join(f"{x},{w},{y}\n" for x, w, y in zip(X, ROW_WEIGHTS, Y, strict=True))
BY_CLASS, BY_ROW = {"class_weight": {"1": 5}}, {"weight_column": "w"}
CASES = [
    (BY_CLASS | {"ignore": ["w"]}, 1 + 4 * Y, "s is the weight of a row's class."),
    (BY_ROW, ROW_WEIGHTS, "s is a row's weight."),
    (BY_ROW | BY_CLASS, ROW_WEIGHTS * (1 + 4 * Y), "s is a row's weight times that of its class."),
]


@pytest.mark.parametrize(("settings", "s", "meaning"), CASES)
def test_the_loss_and_the_penalty_are_over_the_sum_of_the_weights(settings, s, meaning):
    session = shown(TABLE, holdout=0, standardize=False, **settings)
    rows = lecture.loss_by_row(session).rows
    assert "weighted mean Σ (s × cost) / Σ s" in str(rows.caption)
    assert session.run.loss == pytest.approx(s[rows.rows] @ rows.losses / s.sum())
    assert session.run.loss != pytest.approx(rows.losses.mean(), rel=0.01)

    objective = formula(session, "objective")
    assert "λ/(2 Σ s)" in " ".join(map(spelled, objective.lines[0]))
    penalty = session.run.coef[0, 0] ** 2 / (2 * s.sum())
    assert result(session, "objective") == pytest.approx(session.run.loss + penalty, abs=5e-4)
    for caption in (rows.caption, objective.caption, formula(session, "loss").caption):
        assert str(caption).endswith(meaning)


@pytest.mark.parametrize("solver", [{"solver": "gd"}, {"solver": "sgd", "batch_size": 5}])
@pytest.mark.parametrize(("settings", "s", "meaning"), CASES)
def test_the_gradient_follows_from_the_tables_above_it(solver, settings, s, meaning):
    panel = worked_arithmetic(shown(TABLE, 1, holdout=0, max_iter=3, **settings, **solver), 8)
    formulas = {str(it.table.name): str(it.formula) for it in panel.quantities}
    tables = {
        str(it.table.name): np.array([row[1:] for row in it.table.rows], float)
        for it in panel.quantities
    }
    total = float(formulas["Row weights"].split("Σs = ")[1])
    assert total == pytest.approx(s.sum())
    divisor = re.fullmatch(r"G = Xᵀ \(s ∘ E\) / (.*) \+ R", formulas["Gradient"])[1]
    summed = tables["Inputs"].T @ (tables["Row weights"] * tables["Error"])
    by_hand = summed / eval(divisor.replace("×", "*"), {"Σs": total}) + tables["Penalty's gradient"]
    np.testing.assert_allclose(tables["Gradient"], by_hand, atol=1e-6)
    assert meaning in str(panel.summary)


def test_the_plain_mean_is_over_all_rows_where_only_some_are_drawn():
    rows = lecture.loss_by_row(shown("blobs", size=3000, solver="newton")).rows
    assert str(rows.caption).endswith(
        "The loss is the mean of all the training rows' costs. "
        "Only some of the training rows are drawn."
    )
