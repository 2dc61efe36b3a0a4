"""When L-BFGS and Newton stop, and what they may claim.

The measure is  distance = sqrt(gradient . inverse Hessian . gradient / objective):  the length of
the gradient in units set by the curvature, so no choice of units for the columns changes it. The
objective is above its minimum by about distance^2 / 2 of itself.
"""

from typing import NamedTuple

import numpy as np

from linclass.arrays import Floats
from linclass.fit import steps
from linclass.fit.objective import Objective, Point
from linclass.fit.steps import Verdict

TIGHT = 1e-7
FINEST = 1e-11
# Below this distance, rounding error may hide any further gain.
ROUNDING_DISTANCE = 3e-6
# By default a large fit may stop at this distance, once its plain gradient is small as well.
LOOSE, SMALL_GRADIENT, PATIENCE = 0.02, 1e-4, 100
SEPARATED_LOSS = 1e-6
PERFECT_SQUARED_LOSS = 1e-24


class Attempt(NamedTuple):
    """What one iteration found."""

    iteration: int
    gradient: Floats
    distance: float
    score_change: Floats
    """Over the whole proposed step."""
    stuck: bool
    """The line search found no lower point."""


class StoppingRule(NamedTuple):
    tol: float
    may_stop_early: bool

    def is_met(self, objective: Objective, attempt: Attempt) -> bool:
        if attempt.distance <= max(self.tol, FINEST):
            return True
        if not self.may_stop_early or attempt.distance > LOOSE:
            return False
        if attempt.iteration >= PATIENCE and attempt.distance <= LOOSE / 20:
            return True
        own_gradient = objective.design.gradient_in_own_units(attempt.gradient)
        return bool(np.abs(own_gradient).max() <= SMALL_GRADIENT)

    def judge(self, objective: Objective, point: Point, attempt: Attempt) -> Verdict:
        near = attempt.distance <= ROUNDING_DISTANCE
        if objective.may_lack_optimum:
            if point.loss < SEPARATED_LOSS and _all_right(objective, point):
                return steps.SEPARATED
            # Near an optimum the steps vanish. Steps that gain nothing, yet still move some scores
            # by about 1, are pushing separable rows towards certainty.
            if np.abs(attempt.score_change).max() > 0.25:
                unfinished = steps.STALLED if attempt.stuck else steps.GOING_ON
                return steps.SEPARATED if near else unfinished
        perfect = not objective.loss.rewards_certainty and point.value < PERFECT_SQUARED_LOSS
        if perfect or self.is_met(objective, attempt):
            return steps.CONVERGED
        if attempt.stuck:
            return steps.CONVERGED if near else steps.STALLED
        return steps.GOING_ON


def _all_right(objective: Objective, point: Point) -> bool:
    return bool(np.abs(point.error[:, objective.shares > 0]).max() < 0.5)
