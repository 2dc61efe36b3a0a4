"""The Newton step under an L1 penalty: the d that minimises

    gradient . d  +  d . Hessian d / 2  +  sum(l1 |weights + d|)

Once each weight's sign is fixed the penalty is linear, and a linear system gives the minimum.
So guess the signs, solve, hold at exactly zero the weights that would cross it, and repeat.
"""

import numpy as np

from linclass.arrays import Floats, Indices, ascending
from linclass.fit.solvers.hessian import hessian, solve
from linclass.fit.solvers.objective import Objective, Point, steepest_slope
from linclass.jobs import Working

FEWEST_CANDIDATES = 40
LEAST_CURVATURE = 1e-30
# In multiplications. A step that is cut short still gains, and the next one carries on.
MOST_WORK = 1_000_000_000


def lasso_direction(objective: Objective, point: Point, gradient: Floats) -> Working[Floats]:
    terms = _terms_in_play(objective, point, gradient)
    matrix = yield from hessian(objective, point, terms)
    l1 = np.tile(objective.l1[terms], len(gradient))
    # Where the loss has gone flat the penalty still slopes, and the step must follow it to zero.
    np.fill_diagonal(matrix, np.maximum(matrix.diagonal(), LEAST_CURVATURE * l1))
    step = yield from _minimum(
        matrix, gradient[:, terms].ravel(), point.weights[:, terms].ravel(), l1
    )
    direction = np.zeros_like(gradient)
    direction[:, terms] = step.reshape(len(gradient), -1)
    return direction


def _terms_in_play(objective: Objective, point: Point, gradient: Floats) -> Indices:
    """Those in use, and the unused ones that pull hardest. In a wide table most are neither."""
    in_use = point.weights.any(axis=0) | (objective.l1 == 0)
    pull = np.abs(steepest_slope(gradient, point.weights, objective.l1)).max(axis=0)
    pull[in_use] = np.inf
    count = int(in_use.sum()) * 5 // 4 + FEWEST_CANDIDATES
    return ascending(np.argsort(-pull)[:count])


def _minimum(matrix: Floats, gradient: Floats, weights: Floats, l1: Floats) -> Working[Floats]:
    moved, settled = weights, False
    for _ in range(20 + min(2 * len(weights), MOST_WORK // len(weights) ** 3)):
        slope = steepest_slope(gradient + matrix @ (moved - weights), moved, l1)
        held = (moved == 0) & (l1 > 0)
        # Weights leave zero only once the others have found their minimum, and a few at a time.
        pull = np.abs(slope) * held * settled
        released = pull > ascending(pull)[-min(len(pull), 9 + int((~held).sum()) // 4)]
        signs = np.where(held, -np.sign(slope), np.sign(moved)) * (l1 > 0)
        while True:
            if settled and not released.any():
                return moved - weights
            step = solve(matrix, -slope, ~held | released)
            yield None
            backwards = released & (step * signs < 0)
            if not backwards.any():
                break
            released &= ~backwards
        moved, settled = _advance(matrix, slope, moved, step, signs)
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
