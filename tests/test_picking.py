"""The browser's detours give what plain NumPy does. These tests also run inside Pyodide."""

import numpy as np
import pytest

from linclass import arrays, picking
from linclass.read import byte_flags

ROWS = 5000


@pytest.fixture(autouse=True)
def as_in_the_browser(monkeypatch):
    for module in (arrays, picking, byte_flags):
        monkeypatch.setattr(module, "IN_BROWSER", True)


@pytest.mark.parametrize(
    "table",
    [
        np.array([True, False, True]),
        np.array([3, -1, 127, -128]),
        np.array([3, 128, 1]),
        np.array([2.0, -1.0]),
        np.array([0.5, np.nan, 1e300]),
        np.arange(255) % 7,
        np.arange(256) % 7,
        np.arange(257) % 7,
    ],
)
def test_a_table_is_looked_up(table):
    codes = np.random.default_rng(0).integers(-1, len(table), ROWS).astype(np.intp)
    found = picking.looked_up(table, codes)
    np.testing.assert_array_equal(found, table[codes], strict=True)


def test_rows_are_picked_in_any_order_and_number():
    random = np.random.default_rng(1)
    numbers = random.choice([np.nan, np.inf, -np.inf, 1e308, 0.1, -5e-324], ROWS)
    most = np.flatnonzero(random.random(ROWS) < 0.8)
    for rows in (most, most[::-1], most[:9], most[:0], np.repeat(most, 2), np.arange(7, ROWS)):
        pick = picking.picker(rows, ROWS)
        for values in (numbers, random.integers(-1, 2**30, ROWS).astype(np.intp)):
            np.testing.assert_array_equal(pick(values), values[rows], strict=True)


@pytest.mark.parametrize("values", [[], [2.0], [np.nan, 1, np.nan, -np.inf, 1, 0.0, -0.0]])
def test_values_are_tallied_as_numpy_does(values):
    found, expected = arrays.tallied(np.array(values)), np.unique(values, return_counts=True)
    np.testing.assert_array_equal(found, expected)


def test_each_byte_is_told_from_every_other_whatever_its_neighbours():
    block = np.random.default_rng(2).permutation(np.arange(256 * 64) % 256).astype(np.uint8)
    for byte in range(256):
        flags = byte_flags.equal_to(block, byte)
        np.testing.assert_array_equal(flags.view(np.uint8), block == byte)
