"""When L-BFGS and Newton stop, and what they may claim.

The measure is the Newton decrement, relative to the objective:

    decrement = sqrt(gradient . inverse Hessian . gradient / objective)

It is the gradient's length in units set by the curvature, so no choice of units for the columns
changes it. The objective is above its minimum by about decrement² / 2 of itself.
"""

import math
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.fit import steps
from linclass.fit.problem import Problem
from linclass.fit.solver import Shown
from linclass.fit.solvers.objective import Objective, Point
from linclass.fit.solvers.scaled import Scaled
from linclass.fit.steps import Status

TIGHT = 1e-7
FINEST = 1e-11
# Below this decrement, rounding error may hide any further gain.
ROUNDING_DECREMENT = 3e-6
# By default a large fit may stop at this decrement, once its plain gradient is small as well.
LOOSE, SMALL_GRADIENT, PATIENCE = 0.02, 1e-4, 100
# A large fit has more weights than this, and more multiplications in a gradient.
FEW_WEIGHTS, CHEAP_GRADIENT = 600, 1_000_000
# But not while a weight still moves a logit by this much, as a rare level's does for long.
SMALL_STEP = 0.01
# A mean loss this small, with every row on its own side, means that the classes are separated.
SEPARATED_LOSS = 1e-6
# Weights that will be shown must have stopped moving by this much, in the units shown,
SHOWN_STEP = 5e-5
# and an L2 penalty must prove the levels' weights this near the optimum's.
PROVEN_GAP = 4e-3
# With that proof, a long fit may stop at this decrement.
NEAR = 1e-5
# L-BFGS nears the optimum unevenly, so it has this many iterations to better its best decrement.
IDLE_ITERATIONS = 25


class Iteration(NamedTuple):
    """What one iteration found at the point it started from."""

    number: int
    gradient: Floats
    """The gradient, with any L1 penalty."""
    direction: Floats
    decrement: float
    largest_move: float
    """The largest change of a logit, over the whole proposed step."""
    stuck: bool
    """Whether the line search found no lower point."""
    best_length: float
    """The step length that now seems best."""


def newton_decrement(
    objective: Objective, point: Point, gradient: Floats, decrease: float
) -> float:
    """The relative decrement, from the decrease that the proposed step predicts."""
    # An objective that reaches 0 takes all relative precision with it.
    floor = 1e-9 if objective.may_vanish else 1e-300
    # A step predicts too little if it is cut short at a zero, or if the Hessian has vanished. The
    # curvature along a scaled term is about 1 at most, so a gradient step gains about its square.
    decrease = max(abs(decrease), float(np.abs(gradient).max()) ** 2)
    return math.sqrt(decrease / (abs(point.value) + floor))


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

    def is_met(self, objective: Objective, found: Iteration) -> bool:
        if found.decrement <= FINEST:
            return True
        is_provable = self.shown and objective.l2[1:].all()
        if found.decrement <= self.tol:
            needs_proof = is_provable and (self.is_large or objective.columns.sparse)
            return self._has_settled(found) and (
                not needs_proof or self._is_proven(objective, found)
            )
        if found.decrement <= NEAR and is_provable and not objective.is_small:
            return self._has_settled(found) and self._is_proven(objective, found)
        if not self.may_stop_early or found.decrement > LOOSE:
            return False
        if np.abs(found.direction[:, 1:]).max() > SMALL_STEP:
            return False
        if found.number >= PATIENCE and found.decrement <= LOOSE / 20:
            return True
        own_gradient = self.scaled.gradient_in_own_units(found.gradient)
        return bool(np.abs(own_gradient).max() <= SMALL_GRADIENT)

    def _has_settled(self, found: Iteration) -> bool:
        if not self.shown:
            return True
        moves = self.shown(*self.scaled.to_own_units(found.direction))
        return bool(max(np.abs(each).max() for each in moves) <= SHOWN_STEP)

    def _is_proven(self, objective: Objective, found: Iteration) -> bool:
        # Where one category repeats another, only the penalty curves, and an estimate of the
        # Hessian can miss that. But no direction curves less than the penalty does.
        furthest = found.gradient[:, 1:] / objective.l2[1:] / self.scaled.scale
        return bool(np.linalg.norm(furthest) <= PROVEN_GAP)

    def status(
        self,
        objective: Objective,
        point: Point,
        found: Iteration,
        earlier: list[float],
        patience: int,
    ) -> Status:
        """The status after an iteration, given the method's `earlier` decrements.

        The method is idling if `patience` iterations in a row gain nothing.
        """
        previous = earlier[-1] if earlier else math.inf
        near = found.decrement <= ROUNDING_DECREMENT
        if objective.may_lack_optimum:
            if point.loss < SEPARATED_LOSS and _all_right(objective, point):
                return steps.SEPARATED
            # Near an optimum the steps vanish. Steps that gain nothing, yet go on moving some
            # logits by about 1, are pushing separable rows towards certainty.
            if found.largest_move > 0.25:
                if near and (found.stuck or previous <= ROUNDING_DECREMENT):
                    return steps.SEPARATED
                return steps.STALLED if found.stuck else steps.RUNNING
        latest = [*earlier, found.decrement][-patience - 1 :]
        has_gained = len(latest) <= patience or min(latest[1:]) <= 0.9 * latest[0]
        idling = not has_gained and found.largest_move < 1e-6
        if self.is_met(objective, found) or (near and (found.stuck or idling)):
            return steps.CONVERGED
        return steps.STALLED if found.stuck else steps.RUNNING


def _all_right(objective: Objective, point: Point) -> bool:
    right = objective.family.is_right(point.logits, objective.targets)
    return bool(right[:, objective.normalised_weights > 0].all())
