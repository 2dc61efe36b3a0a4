"""A pass of plain stochastic descent, worked out a block of rows at a time.

It saves four fifths of a training by sgd, even on a few hundred rows.

An update from one row takes Python far longer to start than to compute. But it changes the
weights by a multiple of that row, so it changes a later row's logits by a multiple of their dot
product. Over a block of rows, and leaving the penalty aside,

    logits[i] = x[i] . weights  -  sum over earlier j of  rate[j] * error[j] * (x[j] . x[i])

Each error depends only on earlier ones, so fixed-point iteration on this formula settles at least
one more update each round, and in practice the whole block within a few. The weights are those of
descent.py's loop, to within rounding.
"""

from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working
from linclass.core.products import gram, matmul
from linclass.fit.families import Family
from linclass.fit.problem import Problem
from linclass.fit.solvers.design_matrix import DesignMatrix

BLOCK = 96
# A tutorial's run may be chaotic, so that its digits depend on the rounding of the plain loop.
# So with fewer rows than this, only a stable pass is done in blocks.
FEWEST_ROWS = 2000
LARGEST_BATCH, MOST_OUTPUTS = 8, 32
# The sums divide by the share of the weights that is left, so it must not vanish.
LEAST_KEPT = 0.9
SETTLED, ROUNDS_PER_CHECK = 1e-13, 4


class BlockedPass(NamedTuple):
    problem: Problem
    columns: DesignMatrix
    order: Indices
    batch_size: int
    rates: Floats
    """For each update, what the sum of the batch's gradients is multiplied by."""
    kept: Floats
    """For each update, the share of each weight but the intercept that the penalty leaves."""

    def is_stable(self) -> bool:
        """Whether no update can move two sets of weights further apart, as chaos would."""
        if self.columns.sparse:
            return False
        with np.errstate(all="ignore"):
            lengths = np.square(self.columns.by_term).sum(axis=0) * self.problem.row_weights
            lipschitz = self.batch_size * lengths.max() * self.problem.family.lipschitz
            return bool(self.rates.max() * lipschitz <= 1 + self.kept.min())

    def run(self, weights: Floats) -> Working[Floats]:
        """The weights after the pass."""
        problem, columns, order = self.problem, self.columns, self.order
        size, count = self.batch_size, BLOCK // self.batch_size
        update_of = np.arange(size * count) // size
        is_earlier = (update_of[:, None] < update_of).astype(float)
        for first in range(0, len(self.rates), count):
            rows = order[first * size : (first + count) * size]
            X, updates = columns.of_rows(rows), update_of[: len(rows)]
            left = np.append(1.0, np.cumprod(self.kept[first : first + count]))
            left_before, left_after = left[updates], left[updates + 1]
            rates = self.rates[first + updates] * problem.row_weights[rows]
            slopes = weights.copy()
            slopes[:, 0] = 0
            with np.errstate(all="ignore"):
                # Row j's error moves row i's logit through the shrinking slopes and the intercept.
                effects = _gram(X)
                effects *= left_before
                effects += left_after[:, None] * problem.has_intercept
                effects *= (rates / left_after)[:, None]
                effects *= is_earlier[: len(rows), : len(rows)]
                logits = X.logits(slopes) * left_before + weights[:, :1]
                logit_gradient = _fixed_point(
                    problem.family, logits, problem.targets[:, rows], effects
                )
                intercept = weights[:, 0] - logit_gradient @ rates * problem.has_intercept
                weights = (
                    slopes - X.transpose_times(logit_gradient * (rates / left_after))
                ) * left[-1]
                weights[:, 0] = intercept
            yield None
        return weights


def blocked_pass(
    problem: Problem,
    columns: DesignMatrix,
    order: Indices | None,
    batch_size: int,
    rates: Floats,
    summed: bool,
) -> BlockedPass | None:
    """The pass that takes the rows in this order at these rates, if it can be done in blocks."""
    if order is None or batch_size > LARGEST_BATCH or problem.output_count > MOST_OUTPUTS:
        return None
    batch_rows = np.bincount(np.arange(len(order)) // batch_size)
    batch_weights = problem.total_weight * batch_rows / len(order)
    rates = rates if summed else rates / batch_weights
    kept = 1 - rates * batch_weights * problem.l2
    blocked = BlockedPass(problem, columns, order, batch_size, rates, kept)
    suits = kept.min() >= LEAST_KEPT and (len(order) >= FEWEST_ROWS or blocked.is_stable())
    return blocked if suits else None


def _gram(X: DesignMatrix) -> Floats:
    """Each row dotted with each row, without the column of ones."""
    overlaps = gram(X.by_term[1:].T)
    for block in X.sparse:
        overlaps += block.overlaps()
    return overlaps


def _fixed_point(family: Family, logits: Floats, targets: Floats, effects: Floats) -> Floats:
    """The errors for which `error = family.gradient(logits - error @ effects)`."""
    logit_gradient = family.gradient(logits, targets)
    for _ in range(0, len(effects), ROUNDS_PER_CHECK):
        for _ in range(ROUNDS_PER_CHECK):
            earlier, logit_gradient = (
                logit_gradient,
                family.gradient(logits - matmul(logit_gradient, effects), targets),
            )
        if np.abs(logit_gradient - earlier).max() <= SETTLED:
            break
    return logit_gradient
