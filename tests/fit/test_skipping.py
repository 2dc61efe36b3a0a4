"""The perceptron passes over the rows that it has right, and no digit of any step changes."""

from unittest.mock import patch

import numpy as np
import pytest

from linclass.fit import LinearClassifier
from linclass.fit.solvers import descent
from tests.fit.cases import run


def tenths(classes):
    """Many logits are 0 but for rounding, which then decides whether the row is a mistake."""
    random = np.random.default_rng(classes)
    X = random.integers(-3, 4, size=(150, 3)) / 10
    y = X[:, :classes].argmax(axis=1)
    y[::50] = 0
    return X, y


def steps_and_updates(classifier, X, y):
    gradient = descent.Descent.gradient
    with patch.object(descent.Descent, "gradient", autospec=True, side_effect=gradient) as update:
        steps = run(classifier, X, y)
    return [(it.coef.tolist(), it.intercept.tolist(), it.loss) for it in steps], update.call_count


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [{}, {"shuffle": False, "fit_intercept": False}, {"batch_size": 4, "learning_rate": 1}],
)
def test_fewer_updates_give_the_very_same_steps(monkeypatch, classes, settings):
    X, y = tenths(classes)
    classifier = LinearClassifier("perceptron", max_iter=8, **settings)
    steps, updates = steps_and_updates(classifier, X, y)
    monkeypatch.setattr(descent, "row_skipper", lambda *_: None)
    plain_steps, plain_updates = steps_and_updates(classifier, X, y)
    assert steps == plain_steps
    assert updates < plain_updates
