"""Intervals and tests by the profile likelihood, penalised or plain.

Hold one coefficient at t, and maximise over the others. Twice the fall from the overall maximum
is the deviance D(t). The interval is where D stays below a critical value, and D(0) tests the
coefficient. Unlike Wald's, neither takes the likelihood to be symmetric about its maximum.
"""

import math

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.distributions import critical_value, two_tails
from linclass.core.jobs import Working
from linclass.core.products import dot
from linclass.fit.solvers.objective import Point
from linclass.inference.maximise import Optimum, maximise
from linclass.inference.maximum_likelihood import MaximumLikelihood
from linclass.inference.significance import Interval

MOST_TRIALS, NEWTON_TRIALS = 80, 8
CLOSE = 1e-4
"""In the root of the deviance. One more of Newton's steps then squares the miss."""
CLOSE_AT_ONCE = 0.01
"""If Wald's end misses by so little, the profile is nearly straight, and a step cubes the miss."""
SLACK = 1e-6
"""In the log-likelihood."""


class Profile:
    """The profile likelihood of the coefficient `contrast @ weights.ravel()`."""

    def __init__(self, maximum: MaximumLikelihood, contrast: Floats) -> None:
        likelihood, root, allowed = maximum.likelihood, maximum.root, maximum.allowed
        self.likelihood, self.best = likelihood, maximum.optimum
        self.estimate = dot(contrast, self.best.weights)
        self.error = float(np.linalg.norm(contrast @ root))
        path = root @ (contrast @ root)
        self.path = (path / dot(contrast, path)).reshape(likelihood.shape)
        """How the weights would follow a unit rise of the coefficient, if D were a parabola."""
        # Elimination, unlike a projection, keeps a slope exactly where it is held.
        effects = allowed @ contrast
        pivot = np.abs(effects).argmax()
        others = allowed - np.outer(effects / effects[pivot], allowed[pivot])
        self.allowed = np.delete(others, pivot, axis=0)

    def interval(self, widening: float, df: float) -> Working[Interval]:
        """`widening` is the factor by which groups multiply this coefficient's error."""
        goal = critical_value(df) * widening
        at_zero = yield from self._at_zero()
        z = None if at_zero is None else self._root_of_deviance(at_zero)
        ends = []
        for side in (-1, 1):
            distance, point = 0.0, self.best
            if at_zero and z is not None and z < goal and side * self.estimate < 0:
                distance, point = abs(self.estimate), at_zero  # So the test and the interval agree.
            reach = yield from self._reach(side, goal, distance, point)
            ends.append(None if reach is None else self.estimate + side * reach)
        return Interval(ends[0], ends[1], None if z is None else two_tails(z / widening, df))

    def _at_zero(self) -> Working[Optimum | None]:
        start = yield from self.likelihood.at(self.best.weights - self.estimate * self.path)
        # Where D is far from a parabola, the path leads astray.
        if (
            not self.likelihood.gain(start.value, self.best.value)
            < (self.estimate / self.error) ** 2
        ):
            origin = yield from self.likelihood.at(np.zeros_like(self.path))
            start = min(start, origin, key=lambda point: point.value)
        return (yield from self._maximise(start))

    def _reach(
        self, side: int, goal: float, least: float, anchor: Optimum
    ) -> Working[float | None]:
        """How far from the estimate the root of D reaches `goal`. `anchor` is at distance `least`.

        That root is nearly linear in t, so Newton's method finds it, within a shrinking bracket.
        """
        inside, outside, course = least, math.inf, side * self.path
        distance = max(goal * self.error, 1.1 * least)
        for trial in range(MOST_TRIALS):
            start = yield from self.likelihood.at(anchor.weights + (distance - inside) * course)
            held = yield from self._maximise(start)
            reached, proposed = math.inf, math.nan
            if held is not None:
                reached = self._root_of_deviance(held)
                rise = side * dot(held.gradient, self.path)
                if rise > 0 and trial < NEWTON_TRIALS:
                    rate = rise * self.likelihood.total_weight
                    proposed = distance + (goal - reached) * reached / rate
                is_walds = trial == 0 and least == 0 and math.isfinite(proposed)
                if abs(reached - goal) < (CLOSE_AT_ONCE if is_walds else CLOSE):
                    return proposed if abs(proposed - distance) < 0.01 * distance else distance
                if reached < goal:
                    course = (held.weights - anchor.weights) / (distance - inside)
                    inside, anchor = distance, held
            if reached > goal:
                outside = distance
            if outside - inside < 1e-9 * max(self.error, inside):
                # A wild value makes a wall at zero. Any other leap in D is the work of rounding.
                return inside if abs(self.estimate + side * inside) < 1e-6 * self.error else None
            farthest = min(outside, 4 * distance)
            distance = proposed if inside < proposed < farthest else (inside + farthest) / 2
        return None

    def _maximise(self, start: Point) -> Working[Optimum | None]:
        if not math.isfinite(start.value):
            return None
        return (yield from maximise(self.likelihood, start, self.allowed, SLACK))

    def _root_of_deviance(self, held: Optimum) -> float:
        return math.sqrt(max(2 * self.likelihood.gain(held.value, self.best.value), 0.0))
