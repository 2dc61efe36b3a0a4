"""The generator that the page drives, its endings, and streaming."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linclass.core.matrix import Codes, Matrix, Numbers, logits_of
from linclass.core.messages import InputError
from linclass.fit import FAMILIES, ConvergenceWarning, DecisionRule, LinearClassifier
from tests.fit.cases import BASE_X, BASE_Y, MODELS, example, overlapping, run, table_for

SOLVERS = ["gd", "sgd", "lbfgs", "newton"]


def weights_of(step):
    return np.vstack([step.intercept, step.coef.T])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("solver", SOLVERS)
def test_steps_tell_the_story_of_the_fit(model, solver):
    X, y = table_for(model, rows=40)
    classifier = LinearClassifier(model, solver, max_iter=6, learning_rate=0.02)
    steps = run(classifier, X, y)
    assert [step.iteration for step in steps] == list(range(classifier.n_iter_ + 1))
    assert [step.ending is not None for step in steps] == [False] * classifier.n_iter_ + [True]
    assert not weights_of(steps[0]).any()
    assert_array_equal(steps[-1].coef, classifier.coef_)
    for step, again in zip(steps, run(classifier, X, y), strict=True):
        assert_array_equal(weights_of(step), weights_of(again))
        scores = logits_of(X, step.coef, step.intercept)
        assert step.loss == pytest.approx(
            DecisionRule(FAMILIES[model], y.max() + 1).mean_loss(scores, y)
        )


def test_steps_checks_and_resolves_before_the_first_step():
    classifier = LinearClassifier()
    classifier.steps(*example("iris.csv"))
    assert (classifier.model_, classifier.solver_) == ("softmax", "newton")
    with pytest.raises(InputError, match="one class"):
        classifier.steps([[1], [2]], [0, 0])


@pytest.mark.parametrize("solver", ["sgd", "lbfgs", "newton"])
def test_long_iterations_offer_pauses(solver):
    steps = list(LinearClassifier(solver=solver, max_iter=1).steps(*overlapping(600, 130, 5)))
    assert steps.count(None) > 5


def test_updates_pass_through_the_same_weights_as_passes():
    classifier = LinearClassifier(solver="sgd", batch_size=3, max_iter=4, tol=0)
    updates = run(classifier, BASE_X, BASE_Y, unit="update")
    assert (len(updates), classifier.n_iter_) == (13, 4)
    assert [step.loss is None for step in updates[:4]] == [False, True, True, False]
    orders = [np.concatenate([step.next_rows for step in updates[at : at + 3]]) for at in (0, 3)]
    assert sorted(orders[0]) == sorted(orders[1]) == list(range(8))
    assert list(orders[0]) != list(orders[1])
    for update, whole in zip(updates[::3], run(classifier, BASE_X, BASE_Y), strict=True):
        assert_array_equal(weights_of(update), weights_of(whole))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("solver", ["gd", "sgd"])
@pytest.mark.parametrize("gradient", ["mean", "sum"])
def test_the_worked_step_is_the_next_step_and_the_textbook_formula(model, solver, gradient):
    X, y = table_for(model, rows=8)
    settings = {"gradient": gradient, "schedule": "decay", "batch_size": 3, "start": 0.5}
    classifier = LinearClassifier(model, solver, learning_rate=0.02, max_iter=2, **settings)
    for step, following in pairwise(run(classifier, X, y, unit="update")):
        worked = classifier.worked_step(X, y, step)
        assert_array_equal(worked.new_weights, weights_of(following))
        with_ones = np.column_stack([np.ones(8), X])[worked.rows]
        assert_allclose(worked.logits, with_ones @ weights_of(step))
        total = with_ones.T @ (worked.outputs - worked.targets)
        divisor = len(worked.rows) if gradient == "mean" else 1
        assert_allclose(worked.gradient, total / divisor + worked.penalty_gradient, atol=1e-12)


@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_the_worked_gradient_vanishes_at_the_optimum(l1_ratio):
    X, y = example("iris.csv")
    classifier = LinearClassifier(l1_ratio=l1_ratio)
    worked = classifier.worked_step(X, y, run(classifier, X, y)[-1])
    assert (worked.rate, worked.new_weights) == (None, None)
    assert_allclose(worked.gradient, 0, atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", ["softmax", "ovr", "least-squares"])
@pytest.mark.parametrize(("solver", "unit"), [("gd", "pass"), ("sgd", "pass"), ("sgd", "update")])
@pytest.mark.parametrize(("rate", "C"), [(1, np.inf), (1e3, 1), (1e300, 1)])
def test_too_large_a_rate_ends_as_diverged(model, solver, unit, rate, C):
    X, y = example("wine.csv")
    classifier = LinearClassifier(model, solver, C, learning_rate=rate, max_iter=12, batch_size=8)
    steps = run(classifier, X, y, unit=unit)
    assert steps[-1].ending == "diverged"
    assert all(np.isfinite(weights_of(step)).all() for step in steps)
    assert np.isfinite(steps[-1].loss)
    with pytest.raises(InputError, match="learning rate is too large"):
        classifier.fit(X, y)
    assert not hasattr(classifier, "coef_")


@pytest.mark.parametrize("solver", SOLVERS)
def test_fit_warns_at_the_limit(solver):
    with pytest.warns(ConvergenceWarning, match="short of the optimum"):
        fitted = LinearClassifier(solver=solver, max_iter=2, learning_rate=0.01).fit(
            *table_for("softmax")
        )
    assert (fitted.converged_, fitted.n_iter_) == (False, 2)


@pytest.mark.parametrize("model", MODELS)
def test_streamed_chunks_equal_one_pass_in_order(model):
    X, y = table_for(model)
    X, y = X[y.argsort()], np.sort(y)  # So that the first chunks hold one class.
    settings = {"solver": "sgd", "C": np.inf, "shuffle": False, "learning_rate": 0.01}
    streamed = LinearClassifier(model, **settings)
    for start in range(0, len(y), 10):
        streamed.partial_fit(X[start : start + 10], y[start : start + 10], classes=np.unique(y))
    assert_allclose(
        streamed.coef_, run(LinearClassifier(model, max_iter=1, **settings), X, y)[1].coef
    )


def test_a_stream_nears_the_fit_of_all_its_rows_penalty_included():
    X, y = overlapping(6000, 3, 2)
    streamed = LinearClassifier(C=0.002, batch_size=20, learning_rate=0.1)
    for rows in np.split(np.arange(6000), 30):
        streamed.partial_fit(X[rows], y[rows], classes=[0, 1])
    assert_allclose(streamed.coef_, LinearClassifier(C=0.002).fit(X, y).coef_, atol=0.1)


def test_a_bad_chunk_loses_nothing():
    streamed = LinearClassifier()
    with pytest.raises(InputError, match="needs classes"):
        streamed.partial_fit(BASE_X, BASE_Y)
    before = streamed.partial_fit(BASE_X, BASE_Y, classes=[0, 1]).coef_.copy()
    with pytest.raises(InputError, match="holds 2"):
        streamed.partial_fit(BASE_X, BASE_Y + 1)
    with pytest.raises(InputError, match="diverged"):
        streamed.partial_fit(BASE_X * 1e200, BASE_Y)
    assert_array_equal(streamed.coef_, before)


@pytest.mark.parametrize("solver", ["gd", "sgd", "lbfgs", "newton"])
def test_blocks_train_as_their_dense_matrix_without_ever_becoming_one(solver, monkeypatch):
    random = np.random.default_rng(0)
    numbers = Numbers(np.array([0, 4]), random.normal(size=(1500, 2)))
    codes = Codes(np.array([1, 2, 3]), random.integers(-1, 4, 1500), np.full(3, 0.25))
    matrix, y = Matrix([numbers, codes]), random.integers(0, 3, 1500)
    classifier = LinearClassifier(solver=solver, max_iter=2)
    *_, expected = classifier.steps(matrix.dense(), y)
    monkeypatch.delattr(Matrix, "dense")
    *_, last = classifier.steps(matrix, y)
    assert last.coef.tolist() == expected.coef.tolist()
