"""The array types used throughout, and a few functions on them."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
# NumPy's default integer has 32 bits in the browser, so indices are always spelled intp.
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

IN_BROWSER = sys.platform == "emscripten"
"""There NumPy has neither BLAS nor vector instructions, so other calls are the fastest."""


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Sorted, with at most one NaN. np.unique would make the page fetch numpy.ma."""
    return tallied(values)[0]


def tallied(values: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The distinct values, and how often each comes."""
    ordered = np.sort(values.ravel())
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = (ordered[1:] != ordered[:-1]) & (ordered[:-1] == ordered[:-1])
    starts = np.flatnonzero(is_new)
    return ordered[starts], np.diff(starts, append=len(ordered))
