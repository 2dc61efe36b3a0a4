"""A family or an update rule is one definition: nothing else has to know of it."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

import linclass
from linclass.core.messages import InputError, Message
from linclass.fit import FAMILIES, LinearClassifier, families
from linclass.fit import solver as method
from linclass.fit.families import Family, LossAndGradient
from linclass.fit.families.logistic import Logistic
from linclass.fit.rules import Quantity, UpdateRule
from linclass.present.arithmetic import arithmetic

pytestmark = pytest.mark.filterwarnings("ignore:The fit stopped")


class Margins(Family):
    choice = title = loss_axis = outputs_title = Message("Margins")
    outputs_formula, single_output = "P = Z", True

    def outputs(self, logits):
        return logits


class SquaredHinge(Margins):
    name = "squared-hinge"

    def loss_and_gradient(self, logits, targets):
        signs = 2 * targets - 1
        shortfall = np.maximum(1 - signs * logits, 0)
        return LossAndGradient((shortfall**2).sum(axis=0), -2 * signs * shortfall)

    def hessian_diagonal(self, fit):
        return 2.0 * (fit.logit_gradient != 0)


class Kinked(Margins):
    name = "kinked"

    def loss_and_gradient(self, logits, targets):
        signs = 2 * targets - 1
        shortfall = np.maximum(1 - signs * logits, 0)
        return LossAndGradient(shortfall.sum(axis=0), -signs * (shortfall > 0))


class MistakesOnly(Margins):
    name, favourite_solver = "mistakes-only", "sgd"

    def loss_and_gradient(self, logits, targets):
        error = (1 - 2 * targets) * ~self.is_right(logits, targets)
        return LossAndGradient((error * logits).sum(axis=0), error)


class Exponential(Logistic):
    """It inherits from another loss, whose derivatives it must not be trained with."""

    name, is_automatic = "exponential", False

    def loss_and_gradient(self, logits, targets):
        losses = np.exp((1 - 2 * targets) * logits)
        return LossAndGradient(losses.sum(axis=0), (1 - 2 * targets) * losses)

    def hessian_diagonal(self, fit):
        return np.abs(fit.logit_gradient)


class Tied(Margins):
    """Its outputs are coupled, but not as softmax's are."""

    name, single_output, couples_outputs = "tied", False, True

    def loss_and_gradient(self, logits, targets):
        misses, total = logits - targets, logits.sum(axis=0)
        return LossAndGradient(
            (misses**2).sum(axis=0) / 2 + np.cosh(total), misses + np.sinh(total)
        )

    def hessian_diagonal(self, fit):
        return 1 + 0 * fit.logits + np.cosh(fit.logits.sum(axis=0))

    def hessian_times(self, fit, change):
        return change + np.cosh(fit.logits.sum(axis=0)) * change.sum(axis=0)


class HeavyBall(UpdateRule):
    name, formula = "heavy-ball", "W - {rate} V"
    choice = title = Message("Heavy ball")

    def update(self, weights, gradient, rate, memory):
        velocity = gradient + 0.9 * memory[0] if memory else gradient
        return weights - rate * velocity, (velocity,)

    def quantities(self, memory):
        return [Quantity(Message("Velocity"), "V = G + 0.9 V", memory[0])]


@pytest.fixture(autouse=True)
def registered():
    before = linclass.Settings(solver="gd").why_idle("batch_size"), list(families.MODEL_CHOICES)
    added = [
        families.register(it) for it in (SquaredHinge, Kinked, MistakesOnly, Exponential, Tied)
    ]
    method.register(HeavyBall)
    yield
    for family in added:
        families.unregister(family.name)
    method.unregister(HeavyBall.name)
    assert before == (
        linclass.Settings(solver="gd").why_idle("batch_size"),
        list(families.MODEL_CHOICES),
    )
    with pytest.raises(InputError):
        linclass.Settings(solver="heavy-ball")


def table(class_count):
    random = np.random.default_rng(class_count)
    y = np.arange(60) % class_count
    X = random.normal(size=(60, 2)) + np.c_[y == 0, y == 1]
    return X, y, pd.DataFrame(X, columns=["a", "b"]).assign(y=y)


SMOOTH = [("squared-hinge", 2), ("squared-hinge", 3), ("exponential", 2), ("tied", 3)]
DESCENT = ["gd", "sgd", "heavy-ball", "auto"]
PAIRS = [(*case, solver) for case in SMOOTH for solver in [*DESCENT, "lbfgs", "newton"]]
PAIRS += [("kinked", count, solver) for count in (2, 3) for solver in DESCENT]


@pytest.mark.parametrize(("model", "class_count", "solver"), PAIRS)
def test_a_new_family_reaches_scipys_optimum_and_is_saved(model, class_count, solver, tmp_path):
    X, y, frame = table(class_count)
    family = FAMILIES[model]
    targets = family.targets(y, class_count)

    def objective(flat):
        weights = flat.reshape(len(targets), 3)
        losses = family.loss_and_gradient(weights[:, :1] + weights[:, 1:] @ X.T, targets).losses
        return losses.mean() + (weights[:, 1:] ** 2).sum() / 2 / len(y)

    best = optimize.minimize(objective, np.zeros(3 * len(targets)), method="SLSQP", tol=1e-13)
    settings = {"model": model, "solver": solver, "holdout": 0, "standardize": False}
    if solver == "sgd":
        settings |= {"batch_size": 20, "learning_rate": 0.03, "max_iter": 600}
    if solver == "heavy-ball":
        settings["learning_rate"] = 0.02  # Its velocity makes a step ten times as long.
    run = linclass.train(frame, label="y", **settings)
    is_rough = solver == "sgd" or model == "kinked"
    reached = objective(np.c_[run.intercept, run.coef])
    assert reached == pytest.approx(best.fun, rel=3e-3 if is_rough else 1e-8)

    run.save(tmp_path / "model.json")
    logits = run.intercept + X @ run.coef.T
    expected = logits.argmax(axis=1) if len(targets) > 1 else (logits[:, 0] > 0) * 1
    assert linclass.load(tmp_path / "model.json").predict(frame) == list(map(str, expected))


@pytest.mark.parametrize("solver", ["lbfgs", "newton"])
def test_an_unsuitable_solver_is_refused_with_a_fix_that_works(solver):
    frame = table(2)[2]
    with pytest.raises(InputError, match="needs a loss with curvature") as caught:
        linclass.train(frame, model="kinked", solver=solver)
    (fix,) = caught.value.fixes.values()
    assert linclass.train(frame, model="kinked", **fix).to_json()["solver"] == "gd"
    with pytest.raises(InputError, match="No other solver suits") as caught:
        linclass.train(frame, model="kinked", l1_ratio=1)
    assert list(caught.value.fixes.values()) == [{"l1_ratio": 0}]
    assert not hasattr(LinearClassifier("kinked"), "predict_proba")


def test_a_loss_that_is_zero_at_the_start_is_not_said_to_diverge():
    X, y, _ = table(2)
    fitted = LinearClassifier("mistakes-only", C=np.inf).fit(1e5 * X, y)
    assert (fitted.solver_, fitted.n_iter_) == ("sgd", 100)
    assert LinearClassifier("mistakes-only", C=np.inf).fit(X + 9 * y[:, None], y).converged_


@pytest.mark.parametrize("batch_size", [None, 25])
def test_a_rule_with_memory_can_be_followed_by_hand(batch_size):
    X, y, frame = table(3)
    classifier = LinearClassifier(solver="heavy-ball", batch_size=batch_size, max_iter=4)
    steps = list(filter(None, classifier.steps(X, y, unit="update")))
    assert classifier.method_.is_stochastic == bool(batch_size)
    assert len(steps) == (13 if batch_size else 5)
    velocity = 0
    for step, following in pairwise(steps):
        worked = classifier.worked_step(X, y, step)
        velocity = worked.gradient + 0.9 * velocity
        assert_allclose(worked.quantities[0].values, velocity)
        assert_allclose(worked.new_weights, np.vstack([following.intercept, following.coef.T]))

    run = linclass.train(frame, solver="heavy-ball", batch_size=batch_size, max_iter=4, holdout=0)
    assert run.settings.why_idle("batch_size") is run.settings.why_idle("learning_rate") is None
    at_start = linclass.Run(run.settings, run.training, steps[0])
    assert "V = G + 0.9 V" in repr(arithmetic(at_start))
    assert "W - 0.1 V" in repr(arithmetic(at_start))


def test_a_stream_keeps_the_rules_memory():
    X, y, _ = table(2)
    stream = LinearClassifier(solver="heavy-ball", C=np.inf)
    for _ in range(5):
        stream.partial_fit(X, y, classes=[0, 1])
    whole = LinearClassifier(solver="heavy-ball", C=np.inf, max_iter=5).fit(X, y)
    assert_allclose(stream.coef_, whole.coef_)
