"""Whether a covariance would give rows away.

Its inverse holds X'WX, once for each part of the family's information. If a few cases have nearly
all the information along some direction d, then X'WX d is a weighted mean of their rows, and of one
case the row itself. That share is the largest eigenvalue of those cases' block of the hat matrix,
so it is the same however the columns are coded.
"""

from collections.abc import Iterable

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working
from linclass.fit.solvers.design_matrix import DesignMatrix
from linclass.inference.roots import gram_matrix, gram_root, row_runs
from linclass.model.fitted_model import FEWEST_CASES

DOMINANT = 0.98
"""The share of a direction's information that fewer cases than that may hold. Up to about this
much is usual for the last row under a spline."""


def dominated_term(
    X: DesignMatrix, parts: Iterable[Floats], row_weights: Floats, units: Indices, sizes: Floats
) -> Working[int | None]:
    """A term whose estimate a few cases decide, if there is one.

    Each of `parts` is the diagonal of a W. Row i belongs to the unit `units[i]`, such as a patient,
    and unit u stands for `sizes[u]` cases.
    """
    for part in parts:
        direction = yield from _dominated(X, np.sqrt(row_weights * part), units, sizes)
        if direction is not None:
            lengths = np.sqrt((yield from gram_matrix(X, row_weights)).diagonal())
            moves = np.abs(direction * lengths)[1:]
            # A rare cell of a product moves its factors too, and they come first.
            return 1 + int(np.flatnonzero(moves >= moves.max() / 10)[-1])
    return None


def _dominated(
    X: DesignMatrix, scales: Floats, units: Indices, sizes: Floats
) -> Working[Floats | None]:
    whitening = np.asarray(np.linalg.pinv((yield from gram_root(X, scales**2)), 1e-13).T, float)
    leverages = np.zeros(X.row_count)
    for some in row_runs(X, len(whitening)):
        leverages[some] = ((X.of_rows(some).logits(whitening) * scales[some]) ** 2).sum(axis=0)
        yield None

    def per_case(shares: Floats) -> Floats:
        return np.where(sizes < FEWEST_CASES, np.bincount(units, shares, len(sizes)) / sizes, 0)

    # Of any few that dominate, one must have its even part of that as its leverage.
    for unit in np.flatnonzero(per_case(leverages) > 1 / FEWEST_CASES):
        few = np.array([unit])
        for _ in range(3):  # From some cases to their direction, and to those that lead along it.
            rows = np.flatnonzero(np.isin(units, few))
            white = X.of_rows(rows).logits(whitening) * scales[rows]
            axes, values, _ = np.linalg.svd(white, full_matrices=False)
            direction: Floats = axes[:, 0] @ whitening
            if values[0] ** 2 > DOMINANT:
                return direction
            shares = per_case((X.logits(direction[None])[0] * scales) ** 2)
            leading = np.argsort(-shares)[:FEWEST_CASES]
            few = leading[np.cumsum(sizes[leading]) < FEWEST_CASES]
            yield None
    return None
