"""Skips the rows that a perceptron clearly has right, since those leave its weights alone.

It saves a half to two thirds of a perceptron's training. A row near the boundary is left to the
update, so no digit changes.
"""

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.products import matmul
from linclass.fit.problem import Problem
from linclass.fit.solvers.design_matrix import SMALL, DesignMatrix

AHEAD = 48
# As a share of the largest logit that the weights could give. It is far above any rounding.
SLACK = 1e-10


class RowSkipper:
    """Looks ahead through one pass, many rows at a time."""

    def __init__(self, problem: Problem, columns: DesignMatrix, order: Indices) -> None:
        self._by_term = columns.by_term[:, order]
        self._signs = 2 * problem.targets[:, order] - 1
        self._slack = SLACK * np.abs(self._by_term).max()
        self._doubtful = -1

    def are_right(self, weights: Floats, start: int, count: int) -> bool:
        """Whether the `count` rows from `start` are all clearly right.

        Ask in the order of the pass, and change the weights only after a no.
        """
        if start > self._doubtful:
            ahead = slice(start, start + AHEAD)
            with np.errstate(all="ignore"):
                margins = matmul(weights, self._by_term[:, ahead]) * self._signs[:, ahead]
                is_right = margins.min(axis=0) > self._slack * np.abs(weights).sum()
            first = int(is_right.argmin())
            self._doubtful = start + (len(is_right) if is_right[first] else first)
        return start + count <= self._doubtful


def row_skipper(
    problem: Problem, columns: DesignMatrix, order: Indices | None
) -> RowSkipper | None:
    """A skipper for a perceptron's pass over a small dense table, and otherwise None."""
    is_small = not columns.sparse and columns.by_term.size <= SMALL
    if order is None or not (problem.family.counts_only_mistakes and is_small):
        return None
    return RowSkipper(problem, columns, order)
