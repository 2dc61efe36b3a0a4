"""Changes to a table that must leave the fit as it was."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linclass.fit import LinearClassifier
from tests.fit.cases import BASE_X, BASE_Y, MODELS, run, table_for

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=[(model, seed) for model in MODELS for seed in range(6)], ids=str)
def case(request):
    """A table, a function that gives a fit's outputs on it, and a random generator."""
    model, seed = request.param
    X, y = table_for(model, seed=seed)
    defaults = {"solver": ["newton", "lbfgs"][seed % 2], "l1_ratio": [0, 0.5, 1][seed % 3]}

    def outputs(*arrays, on=X, **settings):
        return LinearClassifier(model, **defaults, **settings).fit(*arrays).predict_outputs(on)

    return X, y, outputs, np.random.default_rng(seed)


def test_row_order(case):
    X, y, outputs, random = case
    order = random.permutation(len(y))
    assert_allclose(outputs(X[order], y[order]), outputs(X, y), atol=1e-6)


def test_renamed_labels(case):
    X, y, outputs, _ = case
    plain, renamed = outputs(X, y), outputs(X, np.array(["z", "m", "a"])[y])
    assert_allclose(1 - renamed if plain.shape[1] == 1 else renamed[:, ::-1], plain, atol=1e-6)


def test_rescaled_columns_without_a_penalty(case):
    X, y, outputs, random = case
    rescaled = (X + random.choice([0, 2024], 4)) * 10.0 ** random.integers(-9, 10, 4)
    assert_allclose(outputs(rescaled, y, on=rescaled, C=np.inf), outputs(X, y, C=np.inf), atol=1e-6)


def test_whole_weights_are_repeated_rows(case):
    X, y, outputs, random = case
    counts = random.integers(0, 4, len(y)).astype(np.intp)
    assert_allclose(
        outputs(X, y, counts), outputs(X.repeat(counts, 0), y.repeat(counts)), atol=1e-6
    )


def test_a_row_without_weight_may_hold_anything(case):
    X, y, outputs, _ = case
    weights = np.append(0, np.ones(len(y)))
    wild = outputs(np.vstack([np.full(4, 1e30), X]), np.append(0, y), weights)
    assert_allclose(wild, outputs(X, y), atol=1e-6)


def test_class_weights_are_row_weights(case):
    X, y, outputs, random = case
    weights = random.uniform(0.5, 2, len(y))
    by_hand = outputs(X, y, weights * np.where(y == 1, 3, 1))
    assert_allclose(outputs(X, y, weights, class_weight={1: 3}), by_hand, atol=1e-6)
    totals = np.bincount(y, weights)
    by_hand = outputs(X, y, weights * (totals.mean() / totals)[y])
    assert_allclose(outputs(X, y, weights, class_weight="balanced"), by_hand, atol=1e-6)


@pytest.mark.parametrize("gradient", ["mean", "sum"])
def test_whole_weights_are_repeated_rows_at_every_pass_of_descent(gradient):
    counts = np.array([1, 2, 3, 1, 0, 2, 1, 1], dtype=np.intp)
    classifier = LinearClassifier(solver="gd", gradient=gradient, learning_rate=0.01, max_iter=5)
    weighted = run(classifier, BASE_X, BASE_Y, counts)
    repeated = run(classifier, BASE_X.repeat(counts, 0), BASE_Y.repeat(counts))
    assert_allclose([step.coef for step in weighted], [step.coef for step in repeated])


@pytest.mark.parametrize("labels", [(False, True), ("no", "yes"), (1, 2), (-1, 1), ("否", "是")])
def test_the_later_label_is_the_positive_one(labels):
    fitted = LinearClassifier().fit(BASE_X, np.array(labels)[BASE_Y])
    assert fitted.coef_[0, 0] > 0
    assert_array_equal(fitted.predict([[0], [9]]), labels)


def test_32_bit_values_weights_and_labels_do_not_overflow():
    X = (BASE_X * 250_000_000).astype(np.int32)
    y = np.array([-2_000_000_000, 2_000_000_000], dtype=np.int32)[BASE_Y]
    weights = np.full(8, 2_000_000_000, dtype=np.int32)
    fitted = LinearClassifier(class_weight="balanced").fit(X, y, weights)
    assert fitted.coef_[0, 0] * 250_000_000 == pytest.approx(0.594084, abs=1e-6)
    assert fitted.score(X, y, weights) == 0.75


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
def test_counts_whose_product_passes_32_bits(solver):
    X, y = np.tile(BASE_X, (16_000, 1)), np.tile(BASE_Y, 16_000)
    fitted = LinearClassifier(solver=solver, C=np.inf, class_weight="balanced").fit(X, y)
    assert fitted.coef_[0, 0] == pytest.approx(0.594084, abs=1e-6)


def test_sizes_past_32_bits_are_not_taken_for_small_ones():
    X, y = np.zeros((4096, 1023)), np.arange(4096) % 2  # rows x weights^2 is 2^32.
    classifier = LinearClassifier()
    classifier.steps(X, y)
    assert classifier.solver_ == "lbfgs"
