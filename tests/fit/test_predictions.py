import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linclass.core.messages import InputError
from linclass.fit import FAMILIES, DecisionRule, LinearClassifier, NotFittedError
from tests.fit.cases import BASE_X, BASE_Y, PROBABILITY_MODELS, table_for

pytestmark = pytest.mark.filterwarnings("error")


def test_one_vs_rest_where_every_sigmoid_rounds_to_zero():
    scores = np.array([[-800.0, -805, -900]])
    assert_allclose(
        DecisionRule(FAMILIES["ovr"], 3).probabilities(scores), [[0.993307, 0.006693, 0]], atol=1e-6
    )
    assert_allclose(
        DecisionRule(FAMILIES["ovr"], 3).log_probabilities(scores),
        [[-0.006715, -5.006715, -100.006715]],
        0,
        1e-6,
    )


@pytest.mark.parametrize("model", PROBABILITY_MODELS)
@pytest.mark.parametrize("reach", [1, 1e3, 1e100, 1.7e308])
def test_probabilities_far_from_the_data(model, reach):
    X, y = table_for(model)
    fitted = LinearClassifier(model, C=1e4).fit(X / 10, y)
    far = np.random.default_rng(0).uniform(-1, 1, (50, 4)) * reach
    shares, logs = fitted.predict_proba(far), fitted.predict_log_proba(far)
    assert np.isfinite(logs).all()
    assert_allclose(shares.sum(axis=1), 1)
    assert_allclose(np.exp(logs), shares, atol=1e-12)
    assert_array_equal(shares[np.arange(50), fitted.predict(far)], shares.max(axis=1))


@pytest.mark.parametrize("model", [*PROBABILITY_MODELS, "least-squares"])
def test_two_classes_have_one_decision_score(model):
    fitted = LinearClassifier(model).fit(BASE_X, BASE_Y)
    assert fitted.coef_.shape == (1 if model == "logistic" else 2, 1)
    assert_array_equal(fitted.decision_function(BASE_X) > 0, fitted.predict(BASE_X))


def test_least_squares_has_no_probabilities():
    assert not hasattr(LinearClassifier("least-squares").fit(BASE_X, BASE_Y), "predict_proba")
    with pytest.raises(InputError, match="no probabilities"):
        DecisionRule(FAMILIES["least-squares"], 2).probabilities(np.zeros((1, 2)))


def test_predicting_needs_a_fit_of_the_same_width():
    with pytest.raises(NotFittedError):
        LinearClassifier().predict(BASE_X)
    with pytest.raises(InputError, match="X has 2 features"):
        LinearClassifier().fit(BASE_X, BASE_Y).predict([[1, 2]])
