"""The Newton step under an L1 penalty: the d that minimises

    gradient . d  +  d . Hessian d / 2  +  sum(l1 |weights + d|)

Once each weight's sign is fixed the penalty is linear, and a linear system gives the minimum.
So guess the signs, solve, hold at exactly zero the weights that would cross it, and repeat.
"""

import numpy as np

from linclass.arrays import Floats
from linclass.fit.hessian import solve
from linclass.fit.objective import steepest_slope
from linclass.fit.steps import Working


def lasso_direction(
    matrix: Floats, gradient: Floats, weights: Floats, l1: Floats
) -> Working[Floats]:
    moved = weights
    settled = True
    for _ in range(20 + 2 * len(weights)):
        slope = steepest_slope(gradient + matrix @ (moved - weights), moved, l1)
        held = (moved == 0) & (l1 > 0)
        # Weights are let go from zero only once the others have found their minimum.
        released = held & (slope != 0) & settled
        if settled and moved is not weights and not released.any():
            break
        signs = np.where(held, -np.sign(slope), np.sign(moved)) * (l1 > 0)
        while True:
            step = solve(matrix, -slope, ~held | released)
            yield None
            backwards = released & (step * signs < 0)
            if not backwards.any():
                break
            released &= ~backwards
        was_settled = settled and moved is not weights
        moved, settled = _advance(matrix, slope, moved, step, signs)
        if was_settled and settled and not released.any():
            break
    return moved - weights


def _advance(
    matrix: Floats, slope: Floats, weights: Floats, step: Floats, signs: Floats
) -> tuple[Floats, bool]:
    """Go along `step` without changing a sign. Also says whether all of it could be taken."""
    crossing = (weights + step) * signs < 0
    if not crossing.any():
        return weights + step, True
    reaches_zero = np.full_like(weights, np.inf)
    reaches_zero[crossing] = -weights[crossing] / step[crossing]
    # Stopping at the first zero always gains. Going further often gains more, and zeroes several.
    first = reaches_zero.min()
    lengths = np.append(first, np.maximum(first, 0.5 ** np.arange(8)))[:, None]
    trials = np.where(lengths >= reaches_zero, 0.0, weights + lengths * step)
    moves = trials - weights
    values = moves @ slope + ((moves @ matrix) * moves).sum(axis=1) / 2
    return trials[values.argmin()], False
