"""Helpers for arrays give what plain NumPy does. These tests also run inside Pyodide."""

import numpy as np
import pytest

from linclass.core import arrays
from linclass.read.delimited import byte_flags


@pytest.fixture(autouse=True)
def as_in_the_browser(monkeypatch):
    monkeypatch.setattr(byte_flags, "IN_BROWSER", True)


@pytest.mark.parametrize("values", [[], [2.0], [np.nan, 1, np.nan, -np.inf, 1, 0.0, -0.0]])
def test_values_are_tallied_as_numpy_does(values):
    found, expected = arrays.tallied(np.array(values)), np.unique(values, return_counts=True)
    np.testing.assert_array_equal(found, expected)


def test_each_byte_is_told_from_every_other_whatever_its_neighbours():
    block = np.random.default_rng(2).permutation(np.arange(256 * 64) % 256).astype(np.uint8)
    for byte in range(256):
        flags = byte_flags.equal_to(block, byte)
        np.testing.assert_array_equal(flags.view(np.uint8), block == byte)
