"""The updates of plain stochastic descent, worked out many at a time.

An update from one row takes Python far longer to start than to compute. But it changes the
weights by a multiple of that row, so it changes a later row's logits by a multiple of their dot
product. Over a stretch of rows, and leaving the penalty aside,

    logits[i] = x[i] . weights  -  sum over earlier j of  rate[j] * error[j] * (x[j] . x[i])

Each error depends only on earlier ones, so going round this formula for the whole stretch settles
at least one more update each time, and in practice all of them within a few rounds. The weights
are those of descent.py's loop, to within rounding.
"""

from typing import NamedTuple

import numpy as np

from linclass.arrays import Floats, Indices
from linclass.fit.families import Family
from linclass.fit.method import Method
from linclass.fit.problem import Problem
from linclass.fit.solvers.columns import Columns
from linclass.jobs import Working
from linclass.products import combine, gram

STRETCH = 96
# A tutorial's run may be chaotic, so that its digits depend on the rounding of the plain loop.
# So with fewer rows than this, only a calm pass is swept.
FEWEST_ROWS = 2000
LARGEST_BATCH, MOST_OUTPUTS = 8, 32
# The sums divide by the share of the weights that is left, so it must not vanish.
LEAST_KEPT = 0.9
SETTLED, ROUNDS_PER_CHECK = 1e-13, 4


def can_sweep(method: Method, problem: Problem) -> bool:
    is_small = (method.batch_size or 0) <= LARGEST_BATCH and problem.output_count <= MOST_OUTPUTS
    return method.is_plain_descent and is_small


class Sweep(NamedTuple):
    """One pass. Each array has an entry for each update."""

    batch_size: int
    rates: Floats
    """What the sum of the batch's gradients is multiplied by."""
    kept: Floats
    """The share of each weight, but the intercept, that the penalty leaves."""

    def suits(self, problem: Problem, columns: Columns) -> bool:
        is_large = len(problem.y) >= FEWEST_ROWS
        keeps_enough = bool(self.kept.min() >= LEAST_KEPT)
        return keeps_enough and (is_large or self._is_calm(problem, columns))

    def _is_calm(self, problem: Problem, columns: Columns) -> bool:
        """Whether no update can move two sets of weights further apart, as chaos would."""
        if columns.sparse:
            return False
        with np.errstate(all="ignore"):
            longest = (np.square(columns.by_term).sum(axis=0) * problem.row_weights).max()
            stiffness = self.batch_size * longest * problem.family.most_curvature
            return bool(self.rates.max() * stiffness <= 1 + self.kept.min())

    def through(
        self, problem: Problem, columns: Columns, order: Indices, weights: Floats
    ) -> Working[Floats]:
        size, count = self.batch_size, STRETCH // self.batch_size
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
                effects = _overlaps(X)
                effects *= left_before
                effects += left_after[:, None] * problem.has_intercept
                effects *= (rates / left_after)[:, None]
                effects *= is_earlier[: len(rows), : len(rows)]
                logits = X.logits(slopes) * left_before + weights[:, :1]
                error = _settled(problem.family, logits, problem.targets[:, rows], effects)
                intercept = weights[:, 0] - error @ rates * problem.has_intercept
                weights = (slopes - X.correlate(error * (rates / left_after))) * left[-1]
                weights[:, 0] = intercept
            yield None
        return weights


def _overlaps(X: Columns) -> Floats:
    """Each row dotted with each row, without the column of ones."""
    overlaps = gram(X.by_term[1:].T)
    for block in X.sparse:
        overlaps += block.overlaps()
    return overlaps


def _settled(family: Family, logits: Floats, targets: Floats, effects: Floats) -> Floats:
    """The errors for which `error = family.error(logits - error @ effects)`."""
    error = family.error(logits, targets)
    for _ in range(0, len(effects), ROUNDS_PER_CHECK):
        for _ in range(ROUNDS_PER_CHECK):
            earlier, error = error, family.error(logits - combine(error, effects), targets)
        if np.abs(error - earlier).max() <= SETTLED:
            break
    return error
