"""Matrix products, each by the call that is fastest where the code runs.

Natively `@` goes to BLAS. The browser's NumPy has no BLAS, and there `einsum` is several times
faster than `@`, provided that its inner loop runs along contiguous memory.
"""

import sys

import numpy as np

from linclass.arrays import Floats

HAS_BLAS = sys.platform != "emscripten"
GRAM_BAND = 16


def inner(left: Floats, right: Floats) -> Floats:
    """`left @ right.T`: each row of `left` (a x n) dotted with each row of `right` (b x n)."""
    if HAS_BLAS:
        return left @ right.T
    product: Floats = np.einsum(
        "an,bn->ab", np.ascontiguousarray(left), np.ascontiguousarray(right)
    )
    return product


def combine(amounts: Floats, rows: Floats) -> Floats:
    """`amounts @ rows`, for long contiguous `rows` (b x n) and small `amounts` (a x b)."""
    if HAS_BLAS:
        return amounts @ rows
    product: Floats = np.einsum("ab,bn->an", amounts, rows)
    return product


def gram(rows: Floats) -> Floats:
    """`rows @ rows.T`, computing only half of the symmetric result."""
    if HAS_BLAS or len(rows) <= GRAM_BAND:
        return inner(rows, rows)
    rows = np.ascontiguousarray(rows)
    product = np.empty((len(rows), len(rows)))
    for start in range(0, len(rows), GRAM_BAND):
        stop = start + GRAM_BAND
        band = inner(rows[:stop], rows[start:stop])
        product[:stop, start:stop] = band
        product[start:stop, :stop] = band.T
    return product


def dot(left: Floats, right: Floats) -> float:
    """The sum of the products of two arrays of one shape."""
    return float(np.vdot(left, right))
