"""A large table's categories stay as codes, and give the weights that their indicators would."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linclass.core.matrix import Codes
from linclass.fit import LinearClassifier
from linclass.fit.solvers import design_matrix as columns
from linclass.fit.solvers.speedups import blocked_sgd
from tests.fit.cases import MODELS, optimality_violation, overlapping, run, with_categories


@pytest.fixture
def codes_only(monkeypatch):
    """Every table counts as large, and writing out a category's indicators fails."""
    monkeypatch.setattr(columns, "SMALL", 0)
    return lambda: monkeypatch.delattr(Codes, "dense")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("solver", ["lbfgs", "newton"])
@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_codes_reach_the_optimum(codes_only, model, solver, l1_ratio):
    X, y = with_categories(900, [40, 25, 6], 2 if model == "logistic" else 3)
    dense = X.dense()
    codes_only()
    fitted = LinearClassifier(model, solver, l1_ratio=l1_ratio).fit(X, y)
    assert optimality_violation(fitted, dense, y) < 1e-6
    assert (fitted.coef_ == 0).any() == (l1_ratio > 0)


def test_codes_beside_more_numbers_than_there_are_main_axes(codes_only):
    X, y = with_categories(1500, [60, 7], numbers=130)
    weights = np.random.default_rng(0).integers(0, 3, len(y))
    expected = LinearClassifier(tol=1e-9).fit(X.dense(), y, weights)
    codes_only()
    assert_allclose(LinearClassifier(tol=1e-9).fit(X, y, weights).coef_, expected.coef_, atol=1e-6)


@pytest.mark.parametrize("separated", [False, True])
def test_codes_without_a_penalty(codes_only, separated):
    X, y = with_categories(3000, [20, 8])
    if separated:
        y[X.blocks[1].codes == 19] = 0
    dense = X.dense()
    expected = run(LinearClassifier(C=np.inf), dense, y)[-1]
    codes_only()
    last = run(LinearClassifier(C=np.inf), X, y)[-1]
    assert (last.ending, last.unbounded) == ("limit" if separated else "converged", separated)
    assert last.loss == pytest.approx(expected.loss, abs=1e-9)
    assert np.abs(np.median(last.coef)) < 3


@pytest.mark.parametrize("sizes", [(20_000, [600, 30], 2), (12_000, [150, 30], 3)], ids=str)
def test_weights_do_not_drift_where_levels_add_up_to_the_intercept(sizes):
    fitted = LinearClassifier(C=np.inf).fit(*with_categories(*sizes, numbers=2))
    assert fitted.converged_
    assert np.abs(fitted.coef_).max() < 10


@pytest.mark.parametrize("solver", ["gd", "sgd"])
def test_descent_on_codes_takes_the_steps_of_their_indicators(codes_only, solver):
    X, y = with_categories(2100, [30, 9], classes=3)
    classifier = LinearClassifier(solver=solver, max_iter=2, learning_rate=0.02)
    expected = run(classifier, X.dense(), y)[-1]
    codes_only()
    assert_allclose(run(classifier, X, y)[-1].coef, expected.coef, atol=1e-11)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "settings",
    [
        {"C": 0.01},
        {"batch_size": 7, "gradient": "sum", "C": 0.01, "start": 0.5},
        {"schedule": "decay", "rate_floor": 0.01, "shuffle": False, "C": np.inf},
    ],
)
def test_a_blocked_pass_ends_where_single_updates_do(monkeypatch, model, settings):
    X, y = overlapping(250, 4, 2 if model == "logistic" else 3)
    weights = np.random.default_rng(0).uniform(0, 2, len(y))
    classifier = LinearClassifier(model, "sgd", max_iter=2, learning_rate=0.02, **settings)
    monkeypatch.setattr(blocked_sgd, "FEWEST_ROWS", 0)
    single = run(classifier, X, y, weights, unit="update")[-1]
    blocked = run(classifier, X, y, weights)[-1]
    assert not np.array_equal(blocked.coef, single.coef)
    assert_allclose(blocked.coef, single.coef, atol=1e-11)
    assert_allclose(blocked.intercept, single.intercept, atol=1e-11)


@pytest.mark.parametrize("model", ["logistic", "softmax", "least-squares"])
def test_a_small_table_is_done_in_blocks_only_where_rounding_cannot_grow(model):
    X, y = overlapping(100, 4, 2 if model == "logistic" else 3)
    longest, were_blocked = 1 + np.square(X).sum(axis=1).max(), []
    for rate in np.array([0.5, 1.9, 3.9, 7.9, 8.1]) / longest:
        classifier = LinearClassifier(model, "sgd", max_iter=10, learning_rate=rate, C=np.inf)
        by_pass, single = (run(classifier, X, y, unit=it)[-1].coef for it in ("pass", "update"))
        assert_allclose(by_pass, single, atol=1e-11)
        were_blocked.append(not np.array_equal(by_pass, single))
    stable = {"least-squares": 2, "softmax": 3, "logistic": 4}[model]
    assert were_blocked == [True] * stable + [False] * (5 - stable)


def test_hinge_writes_out_no_vast_category():
    classifier = LinearClassifier("hinge")
    classifier.steps(*with_categories(60_000, [400]))
    assert classifier.method_.is_descent
