"""Which given weights a solver that uses curvature can start from.

Far from the optimum the probabilities round to 0 and 1. The Hessian then vanishes and no longer
says where the optimum is, or whether there is one. Such a start is dropped for zero weights.
"""

import numpy as np

from linclass.arrays import Floats
from linclass.fit.solvers.columns import Columns

# The logistic loss's curvature at this logit is 2e-9, which still has half its digits.
SATURATED = 20.0


def is_far(columns: Columns, weights: Floats) -> bool:
    """Whether a logit is saturated, or a weight of the scaled columns is as large."""
    return bool(max(np.abs(weights).max(), np.abs(columns.logits(weights)).max()) > SATURATED)


def without_idle_terms(columns: Columns, weights: Floats) -> Floats:
    """The weights, with 0 for each column that scaling emptied: no step would ever move those."""
    weights = weights.copy()
    weights[:, columns.dense_terms[~columns.by_term.any(axis=1)]] = 0
    return weights
