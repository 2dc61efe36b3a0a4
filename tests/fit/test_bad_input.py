import numpy as np
import pytest

from linclass import Settings
from linclass.core.messages import InputError
from linclass.fit import LinearClassifier
from tests.fit.cases import BASE_X, BASE_Y


@pytest.mark.parametrize(
    ("X", "y", "weights", "cause"),
    [
        ([], [], None, "table of rows and columns"),
        ([[1], [2, 3]], [0, 1], None, "rows of one length"),
        ([[1], ["two"]], [0, 1], None, "'two'"),
        ([[1], [np.nan]], [0, 1], None, r"X\[1, 0\] is NaN"),
        ([[1], [2]], [0, 1, 1], None, "each of the 2 rows"),
        ([[1], [2]], [1, 1], None, "only one class"),
        ([[1], [2]], [0.5, 1], None, "continuous"),
        ([[1], [2], [3]], [0, 1, np.nan], None, "NaN"),
        ([[1], [2], [3]], ["a", "b", np.nan], None, "missing labels"),
        ([[1], [2], [3]], ["a", "b", None], None, "missing labels"),
        ([[1], [2]], [0, 1], [1, -1], "negative"),
        ([[1], [2]], [0, 1], [1e308, 1e308], "finite"),
        ([[1], [2]], [0, 1], [0, 0], "all zero"),
    ],
)
def test_bad_arrays_name_the_cause(X, y, weights, cause):
    with pytest.raises(InputError, match=cause):
        LinearClassifier().fit(X, y, weights)


def test_the_steps_that_train_takes_refuse_a_class_without_weight():
    with pytest.raises(InputError, match="class 'b' has weight 0"):
        LinearClassifier().steps([[1], [2]], ["a", "b"], [1, 0])


@pytest.mark.parametrize(
    "setting",
    [
        {"model": "svm"},
        {"solver": "saga"},
        {"C": 0},
        {"fit_intercept": None},
        {"random_state": "7"},
        {"C": np.nan},
        {"C": "1"},
        {"l1_ratio": 1.5},
        {"tol": -1},
        {"max_iter": 0},
        {"learning_rate": 0},
        {"batch_size": 2.5},
        {"class_weight": "even"},
        {"class_weight": {"1": 2}},
    ],
    ids=str,
)
def test_bad_parameters_are_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        LinearClassifier(**setting).fit(BASE_X, BASE_Y)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"solver": "gd", "l1_ratio": 1}, "gd solver cannot fit an L1"),
        ({"solver": "sgd", "l1_ratio": 0.5}, "sgd solver cannot fit an L1"),
        ({"model": "logistic"}, "there are 3"),
    ],
)
def test_each_offered_fix_works(settings, cause):
    y = [0, 0, 1, 0, 1, 2, 1, 2]
    with pytest.raises(InputError, match=cause) as refusal:
        LinearClassifier(**settings).fit(BASE_X, y)
    assert len(refusal.value.fixes) == 2
    for fix in refusal.value.fixes.values():
        assert next(LinearClassifier(**settings | fix).steps(BASE_X, y)).iteration == 0


@pytest.mark.parametrize(
    "setting",
    [
        {"C": 1e-100},
        {"tol": 5},
        {"max_iter": 10**12},
        {"learning_rate": 1e-30},
        {"rate_floor": 1e200},
        {"batch_size": np.int64(10**10)},
    ],
)
def test_both_doors_take_the_same_values(setting):
    Settings(**setting)
    assert next(LinearClassifier(solver="sgd", **setting).steps(BASE_X, BASE_Y)).iteration == 0
