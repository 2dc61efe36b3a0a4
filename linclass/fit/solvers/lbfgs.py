"""L-BFGS, a quasi-Newton method: it learns the curvature from the last few steps.

    s = the step in the weights,   y = the change in the gradient,   so that   Hessian @ s ≈ y

The two-loop recursion multiplies by the inverse Hessian that those pairs imply, starting from the
preconditioner. Under L1 each step stays within one orthant, as in OWL-QN.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.jobs import Working
from linclass.core.products import dot
from linclass.fit.solvers.objective import Objective, Point, pseudo_gradient
from linclass.fit.solvers.preconditioner import Preconditioner, Preconditioners

# Pairs of step and change in gradient. They cost little beside a pass over the rows.
MEMORY = 20
# The curvature changes fast at first and then settles. The preconditioner is renewed at every
# 32nd iteration, and at these.
RENEWALS, RENEWALS_IF_SMALL = (2, 6, 24), (1, 2, 4, 8, 16)
# A large fit keeps a preconditioner that has just divided the gradient by this much.
GOOD_CUT = 4


class Pair(NamedTuple):
    s: Floats
    y: Floats


class Lbfgs:
    def __init__(self, objective: Objective, preconditioners: Preconditioners) -> None:
        self.objective = objective
        self.preconditioners = preconditioners
        self.pairs: deque[Pair] = deque(maxlen=MEMORY)
        self.previous: tuple[Floats, Floats] | None = None
        self.iteration = 0
        self.knows_only_zero = True
        self.is_fresh = False
        """Whether the last direction owes nothing to earlier steps."""
        self.renewals = RENEWALS_IF_SMALL if objective.is_small else RENEWALS

    def direction(self, point: Point, gradient: Floats) -> Working[Floats]:
        if self.previous is not None:
            self.pairs.append(Pair(point.weights - self.previous[0], gradient - self.previous[1]))
        self.previous, self.is_fresh = (point.weights, gradient), False
        if self.objective.has_l1 and self.objective.columns.sparse:
            # Levels come into use and drop out by the hundred.
            free = _slope_and_free(self.objective, point, gradient)[1]
            self.precondition = yield from self.preconditioners.at(self.objective, point, free)
        elif self._is_renewal_due(gradient):
            self.precondition = yield from self.preconditioners.at(
                self.objective, point, iteration=self.iteration
            )
            self.is_fresh = self.knows_only_zero and not self.objective.is_small
            if self.is_fresh:
                self.pairs.clear()  # They tell of a curvature that is long gone.
            self.knows_only_zero = not point.weights.any()
        self.iteration += 1
        if self.objective.has_l1:
            return self._within_orthant(point, gradient)
        return two_loop_recursion(-gradient, list(self.pairs), self.precondition)

    def _is_renewal_due(self, gradient: Floats) -> bool:
        if self.iteration not in self.renewals:
            return self.iteration % 32 == 0
        if self.objective.is_small or self.objective.has_l1 or self.knows_only_zero:
            return True
        before = gradient - self.pairs[-1].y
        sizes = [dot(it, self.precondition(it)) for it in (before, gradient)]
        return sizes[0] < GOOD_CUT**2 * sizes[1]

    def _within_orthant(self, point: Point, gradient: Floats) -> Floats:
        """A direction that changes no weight's sign. Along it the L1 penalty is linear."""
        weights, l1 = point.weights, self.objective.l1
        slope, free = _slope_and_free(self.objective, point, gradient)
        places = np.flatnonzero(free)  # In a wide table they are few.

        def in_place(values: Floats) -> Floats:
            whole = np.zeros(weights.shape)
            whole.put(places, values)
            return whole

        pairs = [Pair(s.take(places), y.take(places)) for s, y in self.pairs]
        direction = in_place(
            two_loop_recursion(
                -slope.take(places), pairs, lambda it: self.precondition(in_place(it)).take(places)
            )
        )
        signs = np.where(weights == 0, -np.sign(slope), np.sign(weights)) * (l1 > 0)
        for _ in range(40):
            clipped = np.where((weights + direction) * signs < 0, -weights, direction)
            if dot(slope, clipped) <= dot(slope, direction) / 2:
                break
            direction = direction / 2
        return clipped


def _slope_and_free(objective: Objective, point: Point, gradient: Floats) -> tuple[Floats, Mask]:
    """The slope with the L1 penalty, and the weights that the penalty does not hold at zero."""
    slope = pseudo_gradient(gradient, point.weights, objective.l1)
    return slope, (point.weights != 0) | (slope != 0) | (objective.l1 == 0)


def two_loop_recursion(q: Floats, pairs: list[Pair], precondition: Preconditioner) -> Floats:
    """The inverse Hessian that the pairs imply, times q (Nocedal and Wright, algorithm 7.4)."""
    usable = [(s, y, sy) for s, y in pairs if (sy := dot(s, y)) > 0]
    alphas = []
    for s, y, sy in reversed(usable):
        alphas.append(dot(s, q) / sy)
        q = q - alphas[-1] * y
    r = precondition(q)
    if usable:
        _, y, sy = usable[-1]
        r *= sy / max(dot(y, precondition(y)), 1e-3 * sy)
    for s, y, sy in usable:
        r += (alphas.pop() - dot(y, r) / sy) * s
    return r
