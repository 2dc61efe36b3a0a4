"""When L-BFGS and Newton stop, and what they may claim.

The measure is  distance = sqrt(gradient . inverse Hessian . gradient / objective):  the length of
the gradient in units set by the curvature, so no choice of units for the columns changes it. The
objective is above its minimum by about distance^2 / 2 of itself.
"""

import math
from typing import NamedTuple

import numpy as np

from linclass.arrays import Floats
from linclass.fit import steps
from linclass.fit.objective import Objective, Point, steepest_slope
from linclass.fit.steps import Verdict

TIGHT = 1e-7
FINEST = 1e-11
# Below this distance, rounding error may hide any further gain.
ROUNDING_DISTANCE = 3e-6
# By default a large fit may stop at this distance, once its plain gradient is small as well.
LOOSE, SMALL_GRADIENT, PATIENCE = 0.02, 1e-4, 100
SEPARATED_LOSS = 1e-6


class Attempt(NamedTuple):
    """What one iteration found at the point it started from."""

    iteration: int
    start: Point
    gradient: Floats
    score_change: Floats
    """Over the whole proposed step."""
    distance: float
    previous_distance: float
    stuck: bool
    """The line search found no lower point."""


def distance_to_optimum(objective: Objective, point: Point, gradient: Floats, fall: float) -> float:
    """`fall` is what the solver's step promises: gradient . inverse Hessian . gradient."""
    # A squared loss can reach 0, and with it all relative precision.
    floor = 1e-300 if objective.loss.rewards_certainty else 1e-9
    if objective.has_l1:
        # A step cut short at a zero promises little. The curvature along a scaled term is about 1
        # at most, so moving down the slope itself would gain about its square at least.
        slope = steepest_slope(gradient, point.weights, objective.l1)
        fall = max(abs(fall), float(np.abs(slope).max()) ** 2)
    return math.sqrt(abs(fall) / (point.value + floor))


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
        slope = steepest_slope(attempt.gradient, attempt.start.weights, objective.l1)
        return bool(np.abs(objective.design.gradient_in_own_units(slope)).max() <= SMALL_GRADIENT)

    def judge(self, objective: Objective, attempt: Attempt) -> Verdict:
        near = attempt.distance <= ROUNDING_DISTANCE
        if objective.may_lack_optimum:
            if attempt.start.loss < SEPARATED_LOSS and _all_right(objective, attempt.start):
                return steps.SEPARATED
            # Near an optimum the steps vanish. Steps that gain nothing, yet still move some scores
            # by about 1, are pushing separable rows towards certainty.
            if np.abs(attempt.score_change).max() > 0.25:
                if near and (attempt.stuck or attempt.previous_distance <= ROUNDING_DISTANCE):
                    return steps.SEPARATED
                return steps.STALLED if attempt.stuck else steps.GOING_ON
        if self.is_met(objective, attempt) or (near and _only_rounding_is_left(attempt)):
            return steps.CONVERGED
        return steps.STALLED if attempt.stuck else steps.GOING_ON


def _only_rounding_is_left(attempt: Attempt) -> bool:
    no_nearer = attempt.distance > 0.9 * attempt.previous_distance
    return attempt.stuck or (no_nearer and bool(np.abs(attempt.score_change).max() < 1e-6))


def _all_right(objective: Objective, point: Point) -> bool:
    return bool(np.abs(point.error[:, objective.shares > 0]).max() < 0.5)
