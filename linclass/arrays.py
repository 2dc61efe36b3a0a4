"""The array types used throughout, and one function on them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# NumPy's default integer has 32 bits in the browser, so indices are always spelled intp.
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Sorted. Asked for no counts, np.unique loads numpy.ma, which the page would have to fetch."""
    return np.unique(values, return_counts=True)[0]
