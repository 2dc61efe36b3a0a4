"""Maximising a likelihood with fit/'s solvers, to the precision that standard errors need.

The information of many terms costs far more than a gradient. So L-BFGS goes first, and Fisher
scoring, which is Newton's method on the information, often has nothing left to do but confirm it.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.jobs import Working
from linclass.core.products import dot
from linclass.fit.solvers.iteration import iterate
from linclass.fit.solvers.lbfgs import Lbfgs
from linclass.fit.solvers.objective import Objective, Point
from linclass.fit.solvers.preconditioner import Preconditioner, Preconditioners
from linclass.inference.likelihood import Likelihood

MOST_STEPS, MOST_LBFGS_STEPS = 200, 30
SETTLED = 1e-14
"""The gain in mean log-likelihood below which a step is the last. Newton squares what is left."""
STILL = 1e-8
"""A step that moves no logit by this much changes no error that is shown."""
HIDDEN_BY_ROUNDING = 1e-9
LBFGS_FROM_WEIGHTS = 12
"""With fewer weights, a step of Fisher scoring is as cheap."""


class Optimum(NamedTuple):
    """The maximum, and the last point that was evaluated, which is all but the same."""

    weights: Floats
    value: float
    point: Point
    gradient: Floats
    information_root: Floats
    damped_root: Floats
    """A root of the covariance, with the damping that the steps had."""


class FisherScoring:
    """Newton's directions within the span of `allowed`, from the root of the information."""

    def __init__(self, likelihood: Likelihood, allowed: Floats) -> None:
        self.likelihood, self.allowed = likelihood, allowed

    def direction(self, point: Point, gradient: Floats) -> Working[Floats]:
        self.information = yield from self.likelihood.information_root(point.logits)
        self.root = yield from self.likelihood.covariance_root(self.information, self.allowed)
        return (yield from self.likelihood.newton_direction(point, gradient, self.root))


def maximise(
    likelihood: Likelihood,
    point: Point,
    allowed: Floats,
    slack: float = 0.0,
    most_steps: int = MOST_STEPS,
) -> Working[Optimum | None]:
    """The maximum along mixtures of `allowed`'s rows from `point`. None if rounding hides it.

    The errors must settle as well as the objective: while one wild value dominates the
    information, steps gain almost nothing though the maximum is far away. A caller that needs
    only the log-likelihood may allow it to be off by `slack`.
    """

    def is_last(decrease: float, move: float) -> bool:
        # Over so short a step the objective is a parabola, whose lowest point need not be visited.
        doubt = decrease * likelihood.total_weight * (move + 0.01)
        return move < STILL or (move < 0.05 and doubt < slack)

    method = FisherScoring(likelihood, allowed)
    errors, is_settled = np.zeros(allowed.shape[1]), False
    for number in range(most_steps):
        lower, step = yield from iterate(likelihood, method, point, number, is_negligible=is_last)
        decrease = -dot(step.gradient, step.direction)
        here = Optimum(
            point.weights, point.value, point, step.gradient, method.information, method.root
        )
        if is_settled:
            return here
        if is_last(decrease, step.largest_move):
            weights = point.weights + step.direction
            return here._replace(weights=weights, value=point.value - decrease / 2)
        if step.stuck:
            return here if decrease < HIDDEN_BY_ROUNDING else None
        point, earlier, errors = lower, errors, np.linalg.norm(method.root, axis=1)
        is_steady = step.largest_move < 0.01 or np.allclose(errors, earlier, rtol=0.01, atol=0)
        is_settled = is_steady and decrease < max(SETTLED, slack / likelihood.total_weight / 10)
    return None


class _RoughCovariance(Preconditioners):
    """One preconditioner for the whole fit. No step then leaves the span of `root`'s columns."""

    def __init__(self, likelihood: Likelihood, root: Floats) -> None:
        self._divide = partial(likelihood.divide, root=root)

    def at(
        self, objective: Objective, point: Point, free: Mask | None = None, iteration: int = 0
    ) -> Working[Preconditioner]:
        yield None
        return self._divide


def approach(
    likelihood: Likelihood, point: Point, root: Floats, still: float = STILL
) -> Working[tuple[Point, bool]]:
    """A point nearer the maximum, by L-BFGS, where `root @ root.T` is about the covariance.

    Also says whether the next step would have moved no logit by `still`.
    """
    method = Lbfgs(likelihood, _RoughCovariance(likelihood, root))
    for number in range(MOST_LBFGS_STEPS if len(root) >= LBFGS_FROM_WEIGHTS else 0):
        point, step = yield from iterate(
            likelihood, method, point, number, is_negligible=lambda _, move: move < still / 3
        )
        if step.stuck:
            return point, step.largest_move < still / 3
    return point, False
