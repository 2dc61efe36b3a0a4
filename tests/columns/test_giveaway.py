import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine

from linclass.guess.leakage import gives_label_away


def labels(rows, shares=(0.6, 0.4)):
    return np.random.default_rng(rows).choice(len(shares), rows, p=shares)


@pytest.mark.parametrize("rows", [60, 20_000])
@pytest.mark.parametrize("shares", [(0.6, 0.4), (0.85, 0.15), (0.3, 0.3, 0.4)])
def test_a_column_that_restates_the_label_is_found(rows, shares):
    y, random = labels(rows, shares), np.random.default_rng(1)
    assert gives_label_away(y.astype(float), False, y)
    assert gives_label_away(random.random(rows) - y, False, y)
    assert gives_label_away(y - 1, True, y)


@pytest.mark.parametrize("rows", [100, 20_000])
def test_blankness_can_give_it_away(rows):
    y = labels(rows)
    assert gives_label_away(np.where(y, np.arange(rows), np.nan), False, y)
    assert gives_label_away(np.where(y, np.arange(rows), -1), True, y)


def test_numeric_codes_need_not_be_in_order():
    codes = np.arange(200) % 6
    assert gives_label_away(codes.astype(float), False, codes % 2)


def test_a_few_slips_do_not_hide_it():
    y = labels(2000)
    column = y + np.random.default_rng(0).random(2000)
    column[:4] = 2 - column[:4]
    assert gives_label_away(column, False, y)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_a_good_measurement_is_no_giveaway(load):
    X, y = load(return_X_y=True)
    assert not any(gives_label_away(column, False, y) for column in X.T)


def test_tiny_tables_ids_and_repeated_rows_raise_no_alarm():
    assert not gives_label_away(np.array([1.0, 2, 3, 7, 8, 9]), False, np.repeat([0, 1], 3))
    y = labels(500)
    assert not gives_label_away(np.arange(500), True, y)
    assert not gives_label_away(np.tile(np.arange(500.0), 3), False, np.tile(y, 3))
    assert not gives_label_away(np.full(500, np.nan), False, y)
    assert not gives_label_away(np.arange(500.0), False, np.zeros(500, int))


@pytest.mark.parametrize(("rows", "positives"), [(6, 3), (12, 6), (30, 2), (200, 1), (6000, 3)])
def test_noise_raises_no_alarm(rows, positives):
    random = np.random.default_rng(rows)
    y = (np.arange(rows) < positives).astype(int)
    for _ in range(400):
        assert not gives_label_away(random.normal(size=rows), False, y)
        assert not gives_label_away(random.integers(-1, rows // 2, rows), True, y)
