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
from linclass.fit.method import Shown
from linclass.fit.problem import Problem
from linclass.fit.solvers.objective import Objective, Point
from linclass.fit.solvers.scaled import Scaled
from linclass.fit.steps import Verdict

TIGHT = 1e-7
FINEST = 1e-11
# Below this distance, rounding error may hide any further gain.
ROUNDING_DISTANCE = 3e-6
# By default a large fit may stop at this distance, once its plain gradient is small as well.
LOOSE, SMALL_GRADIENT, PATIENCE = 0.02, 1e-4, 100
# A large fit has more weights than this, and more multiplications in a gradient.
FEW_WEIGHTS, CHEAP_GRADIENT = 600, 1_000_000
# But not while a weight still moves a logit by this much, as a rare level's does for long.
SMALL_STEP = 0.01
SEPARATED_LOSS = 1e-6
# Weights that will be shown must have stopped moving by this much, in the units shown,
SHOWN_STEP = 5e-5
# and an L2 penalty must prove the levels' weights this near the optimum's.
PROVEN_DISTANCE = 4e-3
# With that proof, a long fit may stop at this distance.
NEAR = 1e-5
# L-BFGS nears the optimum unevenly, so it has this many iterations to better its best distance.
IDLE_ITERATIONS = 25


class Attempt(NamedTuple):
    """What one iteration found at the point it started from."""

    iteration: int
    slope: Floats
    """The gradient, with any L1 penalty."""
    direction: Floats
    fall: float
    """What the whole step promised: gradient . inverse Hessian . gradient."""
    distance: float
    largest_move: float = 0.0
    """Of any logit, over the whole proposed step."""
    stuck: bool = False
    """The line search found no lower point."""
    best_length: float = 1.0
    """As a multiple of the step."""


def distance_to_optimum(objective: Objective, point: Point, slope: Floats, fall: float) -> float:
    # An objective that reaches 0 takes all relative precision with it.
    floor = 1e-9 if objective.may_vanish else 1e-300
    # A step promises too little if it is cut short at a zero, or if the Hessian has vanished. The
    # curvature along a scaled term is about 1 at most, so a step down the slope gains its square.
    fall = max(abs(fall), float(np.abs(slope).max()) ** 2)
    return math.sqrt(fall / (abs(point.value) + floor))


class StoppingRule:
    def __init__(
        self, tol: float | None, problem: Problem, scaled: Scaled, shown: Shown | None = None
    ) -> None:
        self.tol, self.scaled = TIGHT if tol is None else tol, scaled
        self.shown = shown if tol is None and not problem.may_lack_optimum else None
        weights = problem.output_count * (1 + problem.X.shape[1])
        self.is_large = weights > FEW_WEIGHTS and weights * len(problem.X) > CHEAP_GRADIENT
        # Whether an optimum exists at all shows only at the very end.
        has_optimum = not problem.may_lack_optimum
        self.may_stop_early = tol is None and self.is_large and has_optimum and not shown

    def is_met(self, objective: Objective, attempt: Attempt) -> bool:
        if attempt.distance <= FINEST:
            return True
        is_provable = self.shown and objective.l2[1:].all()
        if attempt.distance <= self.tol:
            needs_proof = is_provable and (self.is_large or objective.columns.sparse)
            return self._has_settled(attempt) and (
                not needs_proof or self._is_proven(objective, attempt)
            )
        if attempt.distance <= NEAR and is_provable and not objective.is_small:
            return self._has_settled(attempt) and self._is_proven(objective, attempt)
        if not self.may_stop_early or attempt.distance > LOOSE:
            return False
        if np.abs(attempt.direction[:, 1:]).max() > SMALL_STEP:
            return False
        if attempt.iteration >= PATIENCE and attempt.distance <= LOOSE / 20:
            return True
        own_gradient = self.scaled.gradient_in_own_units(attempt.slope)
        return bool(np.abs(own_gradient).max() <= SMALL_GRADIENT)

    def needs_no_search(self, objective: Objective, attempt: Attempt) -> bool:
        """Whether it is a long fit's last step, and too short to show in the weights."""
        if not self.shown or objective.is_small or objective.has_l1 or attempt.fall <= 0:
            return False
        return self.is_met(objective, attempt) and self._has_settled(attempt)

    def _has_settled(self, attempt: Attempt) -> bool:
        if not self.shown:
            return True
        moves = self.shown(*self.scaled.to_own_units(attempt.direction))
        return bool(max(np.abs(each).max() for each in moves) <= SHOWN_STEP)

    def _is_proven(self, objective: Objective, attempt: Attempt) -> bool:
        # Where one category repeats another, only the penalty curves, and an estimate of the
        # Hessian can miss that. But no direction curves less than the penalty does.
        furthest = attempt.slope[:, 1:] / objective.l2[1:] / self.scaled.scale
        return bool(np.linalg.norm(furthest) <= PROVEN_DISTANCE)

    def judge(
        self, objective: Objective, point: Point, attempt: Attempt, earlier: list[float], wait: int
    ) -> Verdict:
        """`earlier` are the method's distances so far. It idles if `wait` in a row gain nothing."""
        previous_distance = earlier[-1] if earlier else math.inf
        near = attempt.distance <= ROUNDING_DISTANCE
        if objective.may_lack_optimum:
            if point.loss < SEPARATED_LOSS and _all_right(objective, point):
                return steps.SEPARATED
            # Near an optimum the steps vanish. Steps that gain nothing, yet go on moving some
            # logits by about 1, are pushing separable rows towards certainty.
            if attempt.largest_move > 0.25:
                if near and (attempt.stuck or previous_distance <= ROUNDING_DISTANCE):
                    return steps.SEPARATED
                return steps.STALLED if attempt.stuck else steps.GOING_ON
        latest = [*earlier, attempt.distance][-wait - 1 :]
        has_gained = len(latest) <= wait or min(latest[1:]) <= 0.9 * latest[0]
        idling = not has_gained and attempt.largest_move < 1e-6
        if self.is_met(objective, attempt) or (near and (attempt.stuck or idling)):
            return steps.CONVERGED
        return steps.STALLED if attempt.stuck else steps.GOING_ON


def _all_right(objective: Objective, point: Point) -> bool:
    right = objective.family.is_right(point.logits, objective.targets)
    return bool(right[:, objective.shares > 0].all())
