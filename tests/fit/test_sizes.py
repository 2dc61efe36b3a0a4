"""Sizes at which the arithmetic changes its way. These also run inside Pyodide."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linclass.core import products
from linclass.core.jobs import complete
from linclass.fit.solvers.speedups import row_space


@pytest.mark.parametrize("product", [products.matmul, products.inner])
def test_a_product_of_more_multiplications_than_32_bits_can_count(product):
    size = 1300
    assert size**3 > 2**31
    left, right = np.arange(size, dtype=float)[:, None] + np.zeros(size), np.ones((size, size))
    assert (product(left, right) == size * left).all()


def test_a_rotation_in_panels_keeps_each_column_to_its_own_digits(monkeypatch):
    monkeypatch.setattr(row_space, "CHEAP_ROTATION", 0)
    units = np.logspace(-6, 6, 90)
    X = np.random.default_rng(0).normal(size=(41, 90)) * units
    X[20] = X[5]
    (offset, axes), coordinates = complete(row_space.onto_span_of_rows(X, np.ones(41)))
    assert_allclose(axes.T @ axes, np.eye(41), atol=1e-13)
    assert_allclose((coordinates @ axes.T + offset) / units, X / units, atol=1e-9)
