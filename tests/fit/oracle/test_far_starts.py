"""From any start, a fit says "converged" only at the optimum, and "separable" only without one."""

from functools import cache

import numpy as np
import pytest
from scipy import optimize
from sklearn.svm import SVC

from linclass.fit import LinearClassifier, Step
from tests.fit.cases import MODELS, example, objective, one_hot, run, table_for

pytestmark = pytest.mark.filterwarnings("error")
PENALTIES = [(1.0, 0.0), (1e4, 0.0), (np.inf, 0.0), (1.0, 1.0), (100.0, 0.5)]
DESCENT = ["gd", "sgd", "momentum", "adam"]


def far_starts(outputs, columns):
    """For each size: random weights, and zeros with one weight typed over."""
    random = np.random.default_rng(0)
    for size in [3, 50, 1e4, 1e30]:
        typed = np.zeros((outputs, 1 + columns))
        typed.flat[random.integers(typed.size)] = size
        for weights in (size * random.normal(size=typed.shape), typed):
            yield Step(0, weights[:, 1:], weights[:, 0], None)


@cache
def least_objective(model, C, l1_ratio, scales=(1, 1, 1)):
    """By SciPy. Each weight is the difference of two that are not negative, so L1 is smooth."""
    X, y = table_for(model, 60, 3)
    shape = (2, 1 if model == "logistic" else 3, 4)

    def value(flat):
        parts = flat.reshape(shape)
        weights = parts[0] - parts[1]
        coef = weights[:, 1:] / scales
        ridge, lasso = (coef**2).sum() / 2, (parts[:, :, 1:] / scales).sum()
        penalty = ((1 - l1_ratio) * ridge + l1_ratio * lasso) / C / len(y)
        return objective(model, coef, weights[:, 0], X * scales, y, np.inf) + penalty

    zeros = np.zeros(shape).ravel()
    return optimize.minimize(value, zeros, bounds=[(0, None)] * len(zeros), tol=1e-14).fun


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("C", "l1_ratio"), PENALTIES)
@pytest.mark.parametrize(("scales", "given"), [((1, 1, 1), "resume"), ((0.1, 1, 1000), "near")])
def test_second_order_solvers_reach_the_optimum(solver, model, C, l1_ratio, scales, given):
    X, y = table_for(model, 60, 3)
    X, least = X * scales, least_objective(model, C, l1_ratio, scales)
    for start in far_starts(1 if model == "logistic" else 3, 3):
        last = run(LinearClassifier(model, solver, C, l1_ratio), X, y, **{given: start})[-1]
        assert last.ending == "converged"
        reached = objective(model, last.coef, last.intercept, X, y, C, l1_ratio)
        assert reached == pytest.approx(least, rel=1e-5)


@pytest.mark.parametrize("solver", DESCENT)
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("C", [1.0, np.inf])
def test_descent_claims_nothing_while_it_is_far_away(solver, model, C):
    X, y = table_for(model, 60, 3)
    for start in far_starts(1 if model == "logistic" else 3, 3):
        classifier = LinearClassifier(model, solver, C, max_iter=3, batch_size=20)
        last = run(classifier, X, y, resume=start)[-1]
        assert (last.ending, last.unbounded) == ("limit", False)


@pytest.mark.parametrize("solver", ["gd", "momentum"])
def test_descent_converges_once_it_has_come_all_the_way(solver):
    X, y = table_for("logistic", 60, 3)
    fitted = LinearClassifier(solver=solver, start=50, learning_rate=1).fit(X, y)
    reached = objective("logistic", fitted.coef_, fitted.intercept_, X, y)
    assert reached == pytest.approx(least_objective("logistic", 1.0, 0.0), rel=1e-6)


@pytest.mark.parametrize("solver", ["interior", *DESCENT])
def test_the_hinge_loss(solver):
    X, y = table_for("logistic", 60, 3)
    signs = 2 * one_hot("logistic", y, 1) - 1

    def value(coef, intercept):
        return np.maximum(1 - signs * (X @ coef.T + intercept), 0).sum() + (coef**2).sum() / 2

    oracle = SVC(kernel="linear", tol=1e-9).fit(X, y)
    least = pytest.approx(value(oracle.coef_, oracle.intercept_), rel=1e-6)
    classifier = LinearClassifier("hinge", solver, max_iter=None if solver == "interior" else 3)
    for start in far_starts(1, 3):
        last = run(classifier, X, y, resume=start)[-1]
        assert (last.ending == "converged") == (solver == "interior")
        assert (value(last.coef, last.intercept) == least) == (solver == "interior")


@pytest.mark.parametrize("solver", ["newton", "lbfgs", "gd", "momentum"])
@pytest.mark.parametrize("weight", [30, 1e3, 1e30])
def test_a_start_far_along_a_separating_flag_is_no_optimum(solver, weight):
    flag, y = np.array([[0.0]] * 5 + [[1.0]] * 3), [0, 0, 0, 1, 1, 1, 1, 1]
    start = Step(0, np.array([[weight]], float), np.zeros(1), None)
    last = run(LinearClassifier(solver=solver, C=np.inf, learning_rate=1), flag, y, resume=start)[
        -1
    ]
    assert (last.ending, last.unbounded) == ("limit", True)


@pytest.mark.parametrize(("solver", "l1_ratio"), [("newton", 1), ("lbfgs", 1), ("gd", 0)])
def test_a_weak_penalty_on_a_flat_loss_is_no_optimum(solver, l1_ratio):
    X, y = example("iris.csv")
    y, C = (y > 0) * 1, 1e10
    best = run(LinearClassifier(C=C, l1_ratio=l1_ratio), X, y)[-1]
    start = Step(0, best.coef * 1e3, best.intercept * 1e3, None)
    last = run(LinearClassifier("auto", solver, C, l1_ratio), X, y, resume=start)[-1]
    least, reached = (
        objective("logistic", it.coef, it.intercept, X, y, C, l1_ratio) for it in (best, last)
    )
    assert (last.ending == "converged") == (reached < 1.001 * least) == (solver != "gd")


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
def test_a_start_leaves_no_weight_on_a_column_that_the_fit_drops(solver):
    X, y = table_for("logistic", 60, 3)
    wider = np.column_stack([X + 2000, 2.54 * (X[:, 0] + 2000)])
    start = Step(0, np.array([[0, 0, 0, 0.5]]), np.array([-2540.0]), None)
    last = run(LinearClassifier(solver=solver, C=np.inf), wider, y, resume=start)[-1]
    reached = objective("logistic", last.coef, last.intercept, wider, y, np.inf)
    assert reached == pytest.approx(least_objective("logistic", np.inf, 0.0), rel=1e-6)
