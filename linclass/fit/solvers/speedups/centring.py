"""The preconditioner's part for a sparse matrix: its columns standardised, without filling them.

Against a plain diagonal, it saves a fifth to two fifths of classifying texts into ten classes.

Had column j its mean m taken off, its gradient would be  g[j] - m * g[intercept].  Dividing that by
the centred column's curvature gives a step d, and d on the centred column is the same as d on the
column itself with  -m * d  on the intercept. Means are weighted by each row's curvature.
"""

from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.fit.solvers.hessian import reciprocal
from linclass.fit.solvers.objective import Objective

# Rounding error in a variance, as a share of the mean square that it comes from, is far below this.
DAMPING = 1e-9


class CentredDiagonal(NamedTuple):
    terms: Indices
    means: Floats
    """The columns' means (outputs x the block's columns)."""
    reciprocals: Floats
    """1 over the centred columns' curvatures."""

    def divide(self, gradient: Floats, direction: Floats) -> None:
        """Completes a `direction` whose dense terms are set."""
        steps = gradient[:, self.terms]
        steps -= self.means * gradient[:, :1]
        steps *= self.reciprocals
        direction[:, self.terms] = steps
        direction[:, 0] -= np.einsum("kt,kt->k", self.means, steps)


def centred_diagonal(
    objective: Objective, curvatures: Floats, free: Mask | None
) -> CentredDiagonal | None:
    """The diagonal for these curvatures (outputs x rows), or None without a sparse matrix."""
    block = objective.columns.sparse_matrix
    if block is None:
        return None
    diagonal = block.squares_transpose_times(curvatures * (1 + DAMPING))
    sums = block.transpose_times(curvatures)
    means = sums * reciprocal(curvatures @ objective.columns.by_term[0])[:, None]
    diagonal -= sums * means
    diagonal += objective.l2[block.columns]
    reciprocals = reciprocal(diagonal)
    if free is not None:
        reciprocals *= free[:, block.columns]
    return CentredDiagonal(block.columns, means, reciprocals)
