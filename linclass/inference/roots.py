"""Square roots of sums of outer products.

A root R stands for the matrix R.T @ R. That matrix holds only half the digits, and the lost ones
are those that tell nearly redundant from redundant and nearly separated from separated. So its
Cholesky factor is trusted only for well-conditioned columns. Nearly collinear ones are regressed on
those, by Gram-Schmidt twice over the rows themselves.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working
from linclass.core.products import HAS_BLAS, inner, matmul
from linclass.fit.solvers.design_matrix import DesignMatrix

SLICE = 2_000_000_000 if HAS_BLAS else 25_000_000
"""Multiplications between two chances to pause."""
_NUMBERS_IN_CACHE = 2**16
_INDEPENDENT = 1e-5
"""The squared share of its length that other columns must leave of a column."""
_TOO_SHORT_TO_SQUARE = 1e-150


def row_runs(X: DesignMatrix, outputs: int) -> Iterator[slice]:
    """Runs of rows whose product with this many sets of weights is one small step."""
    in_cache = max(_NUMBERS_IN_CACHE // max(len(X.by_term), outputs, 1), 2048)
    step = max(min(in_cache, SLICE // max(len(X.by_term) * outputs, 1)), 1)
    return (slice(start, start + step) for start in range(0, X.row_count, step))


def gram_matrix(X: DesignMatrix, row_weights: Floats) -> Working[Floats]:
    """X' diag(row_weights) X, with pauses."""
    products = np.zeros((X.term_count, X.term_count))
    for rows in row_runs(X, len(X.by_term)):
        products += X.of_rows(rows).gram(row_weights[rows])
        yield None
    return products


def gram_root(columns: DesignMatrix | Floats, row_weights: Floats | None = None) -> Working[Floats]:
    """A root of `columns @ diag(row_weights) @ columns.T`, with no more rows than `columns`."""
    X = columns if isinstance(columns, DesignMatrix) else DesignMatrix(columns)
    row_weights = np.ones(X.row_count) if row_weights is None else row_weights
    products = yield from gram_matrix(X, row_weights)
    lengths = np.sqrt(products.diagonal())
    used = np.flatnonzero(lengths > _TOO_SHORT_TO_SQUARE)
    cosines = products[np.ix_(used, used)] / lengths[used] / lengths[used, None]
    yield None
    if _is_positive(cosines - _INDEPENDENT * np.eye(len(used))):
        root = np.zeros((len(used), len(lengths)))
        root[:, used] = np.linalg.cholesky(cosines).T * lengths[used]
        return root

    chosen = yield from _pivots(cosines)
    independent, collinear = used[chosen], np.delete(used, chosen)
    triangle = np.linalg.cholesky(cosines[np.ix_(chosen, chosen)]).T * lengths[independent]
    inverse = invert(triangle)
    # Each collinear column less its best combination of the others. A second pass mends the first.
    combinations = np.eye(len(lengths))[collinear]
    overlaps = products[np.ix_(collinear, independent)]
    root = np.zeros((len(independent), len(lengths)))
    root[:, independent] = triangle
    for _ in range(2):
        yield None
        coordinates = matmul(overlaps, inverse)
        root[:, collinear] += coordinates.T
        combinations[:, independent] -= inner(coordinates, inverse)
        residuals, overlaps = yield from _residuals(X, np.sqrt(row_weights), combinations)
        overlaps = overlaps[:, independent]
    of_residuals = yield from gram_root(residuals)
    lower = np.zeros((len(of_residuals), len(lengths)))
    lower[:, collinear] = of_residuals
    return np.vstack([root, lower])


def contrast_root(X: DesignMatrix, parts: Iterable[tuple[Floats, Floats]]) -> Working[Floats]:
    """A root of the sum of (v v') ⊗ (X' diag(s) X), over contrasts v with row weights s."""
    blocks = []
    for contrast, row_weights in parts:
        root = yield from gram_root(X, row_weights)
        blocks.append((contrast[:, None] * root[:, None]).reshape(-1, contrast.size * X.term_count))
    return blocks[0] if len(blocks) == 1 else (yield from gram_root(np.vstack(blocks).T))


def invert(root: Floats) -> Floats:
    return np.asarray(np.linalg.inv(root), dtype=float)


def _is_positive(matrix: Floats) -> bool:
    try:
        return bool(np.isfinite(np.linalg.cholesky(matrix)).all())  # The browser does not raise.
    except np.linalg.LinAlgError:
        return False


def _pivots(cosines: Floats) -> Working[Indices]:
    """Cholesky's method, taking next the column that those already taken explain least."""
    factor, unexplained, chosen = np.zeros_like(cosines), cosines.diagonal().copy(), list[int]()
    while unexplained[best := int(unexplained.argmax())] > _INDEPENDENT:
        done = factor[: len(chosen)]
        row = (cosines[best] - matmul(done[None, :, best], done)[0]) / np.sqrt(unexplained[best])
        factor[len(chosen)] = row
        unexplained -= row * row
        chosen.append(best)
        yield None
    return np.array(chosen, np.intp)


def _residuals(
    X: DesignMatrix, scales: Floats, combinations: Floats
) -> Working[tuple[Floats, Floats]]:
    """The combinations of the scaled columns, and their products with those columns."""
    residuals, overlaps = np.empty((len(combinations), X.row_count)), np.zeros_like(combinations)
    for rows in row_runs(X, len(combinations)):
        piece = X.of_rows(rows)
        residuals[:, rows] = piece.logits(combinations) * scales[rows]
        overlaps += piece.transpose_times(residuals[:, rows] * scales[rows])
        yield None
    return residuals, overlaps
