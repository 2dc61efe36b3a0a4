"""Default fits reach the optimum in any units, and say so only when they have."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linclass.fit import ConvergenceWarning, LinearClassifier
from tests.fit.cases import (
    BASE_X,
    BASE_Y,
    MODELS,
    PROBABILITY_MODELS,
    example,
    mixed_scales,
    objective_of,
    optimality_violation,
    overlapping,
    powers,
    run,
    table_for,
)

pytestmark = pytest.mark.filterwarnings("error")
both_solvers = pytest.mark.parametrize("solver", ["newton", "lbfgs"])


@both_solvers
@pytest.mark.parametrize(
    ("factor", "shift"), [(1, 0), (1, 20240100), (1e-6, 0), (1e9, 0), (1e-200, 0), (1e200, 0)]
)
def test_the_same_likelihood_in_any_units(solver, factor, shift):
    X = BASE_X * factor + shift
    fitted = LinearClassifier(solver=solver, C=np.inf).fit(X, BASE_Y)
    assert fitted.coef_[0, 0] * factor == pytest.approx(0.594084, abs=1e-6)
    logs = fitted.predict_log_proba(X)[np.arange(8), BASE_Y]
    assert logs.sum() == pytest.approx(-4.224791, abs=1e-6)


@both_solvers
@pytest.mark.parametrize("shift", [0, 2000, 20240100])
def test_redundant_and_constant_columns_change_no_probability(solver, shift):
    x = BASE_X + shift
    X = np.hstack([x, 2.54 * x, x, np.full_like(x, 0.1), 0 * x])
    fitted = LinearClassifier(solver=solver, C=np.inf).fit(X, BASE_Y)
    expected = 1 / (1 + np.exp(2.673380 - 0.594084 * BASE_X[:, 0]))
    assert_allclose(fitted.predict_proba(X)[:, 1], expected, atol=1e-6)
    assert np.abs(fitted.coef_).max() < 1
    assert_array_equal(fitted.coef_[0, 3:], 0)


def test_constant_columns_alone_give_the_class_shares():
    fitted = LinearClassifier().fit(np.full((6, 2), 7.0), [0, 0, 0, 1, 1, 2])
    assert_allclose(fitted.predict_proba([[0, 100]]), [[1 / 2, 1 / 3, 1 / 6]])


@both_solvers
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize(("rows", "columns"), [(120, 6), (25, 140)])
def test_first_order_conditions_hold_in_mixed_units(solver, model, l1_ratio, rows, columns):
    X, y = table_for(model, rows, columns)
    X = (X + 50) * np.logspace(-6, 5 if rows > columns else 2, columns)
    fitted = LinearClassifier(model, solver, l1_ratio=l1_ratio).fit(X, y)
    assert optimality_violation(fitted, X, y) < 1e-6
    assert (fitted.coef_ == 0).any() == (l1_ratio > 0)


@both_solvers
@pytest.mark.parametrize(("model", "l1_ratio"), [("softmax", 0), ("ovr", 0), ("softmax", 1)])
def test_large_tables_meet_the_conditions_too(solver, model, l1_ratio):
    X, y = mixed_scales(500, 130, 3)
    fitted = LinearClassifier(model, solver, C=0.01, l1_ratio=l1_ratio).fit(X, y)
    assert optimality_violation(fitted, X, y) < 1e-6


@pytest.mark.parametrize("classes", [2, 3])
def test_degree_six_at_every_strength(classes):
    random = np.random.default_rng(classes)
    points = random.normal(size=(120, 2))
    radius = np.hypot(*points.T) + random.normal(scale=0.2, size=120)
    X, y = powers(points, 6), np.digitize(radius, [1, 1.6][: classes - 1])
    losses = []
    for C in 10.0 ** np.arange(-12, 13, 3):
        fitted = LinearClassifier(C=C)
        losses.append(run(fitted, X, y)[-1].loss)
        assert fitted.converged_
        assert optimality_violation(fitted, X, y) < 1e-7
    assert losses == sorted(losses, reverse=True)


def test_powers_of_a_year_fit_as_well_as_powers_of_its_offset():
    random = np.random.default_rng(0)
    offset = random.integers(-10, 11, 300).astype(float)[:, None]
    y = (np.cos(offset[:, 0] / 2) + random.logistic(size=300) > 0).astype(int)
    easy, hard = offset ** np.arange(1, 5), (offset + 2000) ** np.arange(1, 5)
    expected = LinearClassifier(C=np.inf).fit(easy, y).predict_proba(easy)
    assert_allclose(
        LinearClassifier(C=np.inf).fit(hard, y).predict_proba(hard), expected, atol=1e-4
    )


@both_solvers
@pytest.mark.parametrize("C", [1, np.inf])
def test_a_wild_value_on_its_own_side_changes_nothing(solver, C):
    X, y = np.vstack([BASE_X, [[999_999_999]]]), np.append(BASE_Y, 1)
    expected = LinearClassifier(C=C).fit(BASE_X, BASE_Y).coef_
    assert_allclose(LinearClassifier(solver=solver, C=C).fit(X, y).coef_, expected, rtol=1e-5)


@both_solvers
def test_a_rare_category_among_many_rows(solver):
    X, y = overlapping(20_000, 12, 2)
    X[:, 0], y[[7, 8, 9]] = 0, [1, 1, 0]
    X[[7, 8, 9], 0] = 1
    fitted = LinearClassifier(solver=solver, C=np.inf).fit(X, y)
    assert fitted.predict_proba(X[7:10])[:, 1].sum() == pytest.approx(2, abs=1e-5)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("solver", ["gd", "sgd", "lbfgs"])
def test_every_solver_finds_the_same_optimum(model, solver):
    X, y = table_for(model, rows=60, columns=2)
    best = objective_of(LinearClassifier(model, "newton").fit(X, y), X, y)
    fitted = LinearClassifier(model, solver, learning_rate=0.3)
    if solver == "sgd":
        fitted.set_params(batch_size=20, learning_rate=0.05, max_iter=300)
    run(fitted, X, y)
    assert objective_of(fitted, X, y) == pytest.approx(best, rel=1e-2 if solver == "sgd" else 1e-7)


@pytest.mark.parametrize("solver", ["newton", "lbfgs", "gd"])
@pytest.mark.parametrize("model", PROBABILITY_MODELS)
def test_separable_classes_have_no_optimum(solver, model):
    X, y = np.array([[1.0], [2], [3], [7], [8], [9]]), [0, 0, 0, 1, 1, 1]
    with pytest.warns(ConvergenceWarning, match="can be separated"):
        fitted = LinearClassifier(model, solver, C=np.inf, max_iter=200).fit(X, y)
    assert not fitted.converged_
    assert solver == "gd" or fitted.n_iter_ < 30
    assert np.abs(fitted.coef_).max() < 100
    assert_array_equal(fitted.predict(X), y)


@both_solvers
def test_partial_separation_leaves_the_other_weights_right(solver):
    flag, y = np.array([[0.0]] * 5 + [[1.0]] * 3), [0, 0, 0, 1, 1, 1, 1, 1]
    last = run(LinearClassifier(solver=solver, C=np.inf), flag, y)[-1]
    assert (last.ending, last.unbounded) == ("limit", True)
    assert last.intercept[0] == pytest.approx(-0.405465, abs=1e-6)


@both_solvers
@pytest.mark.parametrize("separated", [False, True])
def test_one_separating_flag_in_a_large_table(solver, separated):
    X, y = overlapping(2000, 210, 3)
    X[:, 0] = np.arange(2000) % 100 == 0
    if separated:
        y[X[:, 0] == 1] = 2
    last = run(LinearClassifier(solver=solver, C=np.inf), X, y)[-1]
    assert (last.ending, last.unbounded) == ("limit" if separated else "converged", separated)


@both_solvers
@pytest.mark.parametrize("model", ["softmax", "ovr"])
def test_iris_is_separated_only_with_setosa(solver, model):
    X, y = example("iris.csv")
    classifier = LinearClassifier(model, solver, C=np.inf)
    assert run(classifier, X, y)[-1].unbounded
    rest = classifier.set_params(model="logistic").fit(X[y > 0], y[y > 0])
    assert rest.intercept_[0] == pytest.approx(-42.637804, abs=1e-5)


@both_solvers
def test_more_columns_than_rows_without_a_penalty(solver):
    X, y = overlapping(30, 400, 3)
    classifier = LinearClassifier(solver=solver, C=np.inf)
    assert run(classifier, X, y)[-1].unbounded
    assert classifier.score(X, y) == 1
    exact = classifier.set_params(model="least-squares").fit(X, y)
    assert_allclose(exact.predict_outputs(X), np.eye(3)[y], atol=1e-6)


def test_least_squares_matches_the_normal_equations():
    X, y = example("wine.csv")
    expected = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), np.eye(3)[y])[0]
    fitted = LinearClassifier("least-squares", C=np.inf).fit(X, y)
    assert_allclose(np.vstack([fitted.intercept_, fitted.coef_.T]), expected, atol=1e-9)


@pytest.mark.parametrize("unit", [1e-9, 1e-200])
def test_descent_is_not_fooled_by_a_tiny_gradient_in_tiny_units(unit):
    with pytest.warns(ConvergenceWarning, match="short of the optimum"):
        LinearClassifier(solver="gd", C=np.inf).fit(BASE_X * unit, BASE_Y)


def test_digits():
    X, y = example("digits.csv.gz")
    fitted = LinearClassifier().fit(X, y)
    # scikit-learn's defaults stop 0.1% (newton-cg) and 0.3% (lbfgs) above this minimum.
    assert 0.1587 < objective_of(fitted, X, y) < 0.1587003 * 1.001
