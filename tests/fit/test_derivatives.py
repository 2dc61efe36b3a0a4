import numpy as np
import pytest
from numpy.testing import assert_allclose

from linclass.core import products
from linclass.core.jobs import complete
from linclass.core.matrix import Matrix
from linclass.fit import FAMILIES, LinearClassifier, Step
from linclass.fit.problem import Problem
from linclass.fit.solvers import minimize
from linclass.fit.solvers.hessian import hessian
from linclass.fit.solvers.scaled import scaling
from tests.fit.cases import MODELS, objective, table_for

RANDOM_WEIGHTS = np.random.default_rng(0).uniform(0.5, 2, 150)


def finite_differences(function, at):
    shifts = np.eye(at.size).reshape(-1, *at.shape) * 1e-6
    return np.array([(function(at + shift) - function(at - shift)) / 2e-6 for shift in shifts])


def scaled_objective(model):
    """The objective as one run of a solver sees it, and a function from weights to a Point."""
    X, y = table_for(model)
    matrix = Matrix.of(X * [1, 10, 0.1, 1] + 3)
    problem = Problem(matrix, y, y.max() + 1, RANDOM_WEIGHTS, FAMILIES[model], 0.5, 0)
    targets = problem.targets if model == "softmax" else problem.targets[:1]
    scaled = minimize.scaled_objective(problem, complete(scaling(problem)), targets)
    return scaled, lambda weights: complete(
        scaled.evaluating(weights, scaled.columns.logits(weights))
    )


@pytest.mark.parametrize("model", MODELS)
def test_the_textbook_gradient_matches_finite_differences(model):
    X, y = table_for(model)
    weights = np.random.default_rng(1).normal(size=(1 if model == "logistic" else 3, 5))
    step = Step(0, weights[:, 1:], weights[:, 0], None)
    worked = LinearClassifier(model, C=0.5, l1_ratio=0.3).worked_step(X, y, step, RANDOM_WEIGHTS)
    expected = finite_differences(
        lambda at: objective(model, at[:, 1:], at[:, 0], X, y, 0.5, 0.3, RANDOM_WEIGHTS), weights
    )
    assert_allclose(worked.gradient.T.ravel(), expected, atol=1e-7)


@pytest.mark.parametrize("model", MODELS)
def test_scaled_derivatives_match_finite_differences(model):
    scaled, point_at = scaled_objective(model)
    weights, direction = np.random.default_rng(2).normal(size=(2, *scaled.shape))
    if model == "softmax":
        direction -= direction.mean(axis=0)  # The matrix is stiffened along shifts of all classes.
    point = point_at(weights)
    slopes = finite_differences(lambda at: point_at(at).value, weights)
    assert_allclose(scaled.gradient(point).ravel(), slopes, atol=1e-7)

    second = finite_differences(lambda at: scaled.gradient(point_at(at)).ravel(), weights)
    expected = second @ direction.ravel()
    assert_allclose(complete(scaled.hessian_times(point, direction)).ravel(), expected, atol=1e-7)
    assert_allclose(complete(hessian(scaled, point)) @ direction.ravel(), expected, atol=1e-7)


@pytest.mark.parametrize(("model", "classes"), [("probit", 2), ("ordinal", 2), ("ordinal", 4)])
def test_derivatives_by_the_parameters_match_finite_differences(model, classes):
    random, family = np.random.default_rng(4), FAMILIES[model]
    X, y = random.normal(size=(150, 3)), np.arange(150) % classes
    problem = Problem(Matrix.of(X), y, classes, RANDOM_WEIGHTS, family, 0.5, 0)
    scaled = minimize.scaled_objective(problem, complete(scaling(problem)), problem.targets)
    weights, direction = (family.tied(it) for it in random.normal(size=(2, *scaled.shape)))
    weights[:, 0] = np.sort(weights[:, 0])[::-1]

    def point_at(at):
        return complete(scaled.at(family.tied(at)))

    slopes = finite_differences(lambda at: point_at(at).value, weights)
    assert_allclose(scaled.gradient(point_at(weights)).ravel(), slopes, atol=1e-7)
    second = finite_differences(lambda at: scaled.gradient(point_at(at)).ravel(), weights)
    product = complete(scaled.hessian_times(point_at(weights), direction))
    assert_allclose(product.ravel(), second @ direction.ravel(), atol=1e-6)


@pytest.mark.parametrize(
    ("model", "logits"), [("logistic", [[50.0]]), ("softmax", [[0.0], [50.0]])]
)
def test_tiny_losses_and_errors_keep_their_digits(model, logits):
    losses, error = FAMILIES[model].loss_and_gradient(
        np.array(logits), FAMILIES[model].targets(np.array([1]), 2)
    )
    assert_allclose([losses[0], -error[-1, 0]], np.exp(-50), rtol=1e-12)


@pytest.mark.parametrize("has_blas", [True, False])
@pytest.mark.parametrize("layout", ["C", "F"])
@pytest.mark.parametrize("width", [1, 45, 1100])
def test_both_routes_give_the_plain_products(monkeypatch, has_blas, layout, width):
    monkeypatch.setattr(products, "HAS_BLAS", has_blas)
    random = np.random.default_rng(3)
    left, right = random.normal(size=(3, 37)), random.normal(size=(37, width)).copy(layout)
    assert_allclose(products.matmul(left, right), left @ right, atol=1e-12)
    assert_allclose(products.inner(left, right.T), left @ right, atol=1e-12)
    assert_allclose(products.gram(right), right @ right.T, atol=1e-12)
    weighted = right * random.normal(size=width)
    assert_allclose(products.gram(right, weighted), weighted @ right.T, atol=1e-11)


@pytest.mark.parametrize("spread", [1e-3, 3, 30, 1e6])
@pytest.mark.parametrize("shift", [-60, 0, 60])
def test_the_log_loss_keeps_its_digits_however_small_or_large(spread, shift):
    random = np.random.default_rng(3)
    targets = random.integers(2, size=(3, 1001)).astype(float)
    wrongness = random.normal(shift, spread, targets.shape)
    losses, _ = FAMILIES["logistic"].loss_and_gradient(wrongness * (1 - 2 * targets), targets)
    assert_allclose(losses, np.logaddexp(0, wrongness).sum(axis=0), rtol=1e-13, atol=1e-300)
