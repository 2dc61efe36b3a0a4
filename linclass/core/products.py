"""Matrix products, each by the call that is fastest where the code runs.

Natively `@` goes to BLAS. The browser's NumPy has no BLAS, and there `einsum` is several times
faster than `@`, provided that its inner loop runs along contiguous memory.
"""

import numpy as np

from linclass.core.arrays import IN_BROWSER, Floats

HAS_BLAS = not IN_BROWSER
GRAM_BAND = 16
# Below this many numbers, setting `einsum` up takes longer than the product.
TINY = 256
# `einsum` counts its multiplications in one integer, which has 32 bits in the browser.
MOST_MULTIPLICATIONS = 2**30


def matmul(left: Floats, right: Floats) -> Floats:
    """`left @ right`, for a `right` that is large and is best left in the layout it has."""
    if HAS_BLAS or right.size < TINY:
        product: Floats = left @ right
        return product
    if not _has_contiguous_rows(right):
        return inner(left, right.T)
    if len(left) > 1 and len(left) * right.size > MOST_MULTIPLICATIONS:
        return np.vstack([matmul(half, right) for half in np.array_split(left, 2)])
    # With the summed axis outermost, each row of `right` is read once.
    result: Floats = np.einsum("na,nb->ab", np.ascontiguousarray(left.T), right)
    return result


def inner(left: Floats, right: Floats) -> Floats:
    """`left @ right.T`: each row of `left` (a x n) dotted with each row of `right` (b x n)."""
    if HAS_BLAS or right.size < TINY:
        product: Floats = left @ right.T
        return product
    if not _has_contiguous_rows(right):
        right = np.ascontiguousarray(right)
    if len(left) > 1 and len(left) * right.size > MOST_MULTIPLICATIONS:
        return np.vstack([inner(half, right) for half in np.array_split(left, 2)])
    result = np.einsum("bn,an->ba", right, np.ascontiguousarray(left))
    return np.ascontiguousarray(result.T)


def gram(rows: Floats, weighted: Floats | None = None) -> Floats:
    """`rows @ rows.T`, computing only half of the symmetric result.

    `weighted` is `rows` with each column times a weight, and takes the place of one of them.
    """
    # Narrow bands waste less, and pay for their number if the rows are long.
    height = GRAM_BAND if rows.shape[1] < 4 * TINY else min(GRAM_BAND, 2 + len(rows) // 8)
    if HAS_BLAS or len(rows) <= height:
        return inner(rows if weighted is None else weighted, rows)
    rows = np.ascontiguousarray(rows)
    weighted = rows if weighted is None else weighted
    result = np.empty((len(rows), len(rows)))
    for start in range(0, len(rows), height):
        stop = start + height
        band = inner(rows[:stop], weighted[start:stop])
        result[:stop, start:stop] = band
        result[start:stop, :stop] = band.T
    return result


def dot(left: Floats, right: Floats) -> float:
    """The sum of the products of two arrays of one shape."""
    if HAS_BLAS or right.size < 16 * TINY:
        return float(np.vdot(left, right))
    return float(np.einsum("i,i", left.ravel(), right.ravel()))


def _has_contiguous_rows(matrix: Floats) -> bool:
    return bool(matrix.shape[1] > 1 and matrix.strides[1] == matrix.itemsize)
