"""Warm starts: which given weights a second-order solver can start from.

Far from the optimum the probabilities round to 0 and 1. The Hessian then vanishes and no longer
says where the optimum is, or whether there is one. Such a start is dropped for zero weights.
"""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.fit.solvers.design_matrix import DesignMatrix
from linclass.fit.solvers.objective import Objective, Point

# The logistic loss's curvature at this logit is 2e-9, which still has half its digits.
SATURATED = 20.0
# Between cut points any closer, the curvature swamps all the rest.
NARROWEST = 1e-5


def warm_start(objective: Objective, weights: Floats) -> Working[Point]:
    """The point at these weights, or at zero if they are too far out to be of use."""
    if not objective.family.is_in_order(weights[:, 0], NARROWEST):
        return (yield from objective.at_zero())
    weights = objective.family.tied(without_idle_terms(objective.columns, weights))
    if objective.family.ignores_common_shift:
        # Steps keep the mean over the classes as it is, and the L2 penalty is least where it is 0.
        weights -= weights.mean(axis=0) * (objective.l1 == 0)
    point = yield from objective.at(weights)
    if not is_far(weights, point.logits):
        return point
    # Under a penalty, weights that beat zero are bounded, and the optimum may be as far out.
    zero, is_penalised = (yield from objective.at_zero()), objective.has_l1 or objective.l2.any()
    return point if is_penalised and point.value <= zero.value else zero


def is_far(weights: Floats, logits: Floats) -> bool:
    """Whether a logit is saturated, or a weight of the scaled columns is as large."""
    return bool(max(np.abs(weights).max(), np.abs(logits).max()) > SATURATED)


def without_idle_terms(columns: DesignMatrix, weights: Floats) -> Floats:
    """The weights, with 0 for each column that scaling emptied: no step would ever move those."""
    weights = weights.copy()
    weights[:, columns.dense_terms[~columns.by_term.any(axis=1)]] = 0
    return weights
