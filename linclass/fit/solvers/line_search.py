"""The line search: a step that lowers the objective and meets the strong Wolfe condition.

Logits are linear in the weights, so one matrix product gives the logits at every length, and each
trial costs only an evaluation of the loss.
"""

import math

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.fit.solvers.objective import Objective, Point

TRIALS = 60
WOLFE = 0.2
LONGEST = 16.0
# Close to the optimum the value changes by less than its own rounding error.
ROUNDING = 1e-13


def line_search(
    objective: Objective,
    start: Point,
    direction: Floats,
    logit_change: Floats,
    decrease: float,
    length: float = 1.0,
) -> Working[tuple[Point | None, float]]:
    """A point near the lowest on the line, or None, and the step length that now seems best.

    The slope at `start` is `-decrease`, and `length` is tried first.
    """
    short, short_slope = 0.0, -decrease
    long, long_slope = math.inf, math.inf
    # A step that promises far more than there is to gain has as many halvings ahead of it.
    for _ in range(TRIALS + max(math.frexp(decrease)[1], 0)):
        point = yield from objective.moving(start, direction, logit_change, length)
        no_higher = point.value <= start.value + ROUNDING * abs(start.value)
        slope = yield from objective.slope(point, direction, logit_change)
        if no_higher and abs(slope) <= WOLFE * decrease:
            return point, length / (1 + slope / decrease)
        # Only the whole step lands on exact zeros, so under L1 it is never lengthened.
        if no_higher and objective.has_l1 and length == 1 and slope < 0:
            return point, length
        if no_higher and slope < 0:
            short, short_slope = length, slope
        else:
            long, long_slope = length, slope
        if short >= LONGEST:
            return point, length
        del point  # Its arrays are as long as the table.
        if long - short <= 1e-3 * short:
            break
        length = _next_length(short, short_slope, long, long_slope, decrease)
    if not short:
        return None, 1.0
    return (yield from objective.moving(start, direction, logit_change, short)), short


def _next_length(
    short: float, short_slope: float, long: float, long_slope: float, decrease: float
) -> float:
    """The secant step: where the slope would be zero if it changed steadily, within safe bounds."""
    if long == math.inf:
        flattened = max(1 + short_slope / decrease, 0.25)
        return short * max(1 / flattened, 2)
    share = short_slope / (short_slope - long_slope) if long_slope > 0 else 0.5
    return short + (long - short) * min(max(share, 0.1), 0.7)
