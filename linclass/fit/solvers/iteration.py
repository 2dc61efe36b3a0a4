"""One iteration of L-BFGS or Newton: find a direction, and search along it."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.fit.solvers.lbfgs import Lbfgs
from linclass.fit.solvers.line_search import line_search
from linclass.fit.solvers.objective import Objective, Point, pseudo_gradient
from linclass.fit.solvers.stopping import Iteration, newton_decrement


class Directions(Protocol):
    def direction(self, point: Point, gradient: Floats) -> Working[Floats]: ...


def iterate(
    objective: Objective,
    method: Directions,
    point: Point,
    number: int,
    length: float = 1.0,
    is_negligible: Callable[[float, float], bool] = lambda decrease, largest_move: False,
) -> Working[tuple[Point, Iteration]]:
    """The next point, and what was found on the way. `length` is the step length tried first.

    A step that `is_negligible` is not taken.
    """
    gradient = yield from objective.differentiating(point)
    direction = yield from method.direction(point, gradient)
    if isinstance(method, Lbfgs) and method.is_fresh:
        length = 1.0
    decrease = objective.predicted_decrease(point, gradient, direction)
    logit_change = yield from objective.multiplying(direction)
    lower, largest_move = None, float(np.abs(logit_change).max())
    if decrease > 0 and not is_negligible(decrease, largest_move):
        lower, length = yield from line_search(
            objective, point, direction, logit_change, decrease, length
        )
    if objective.has_l1:
        gradient = pseudo_gradient(gradient, point.weights, objective.l1)
    decrement = newton_decrement(objective, point, gradient, decrease)
    found = Iteration(number, gradient, direction, decrement, largest_move, lower is None, length)
    return lower or point, found
