"""The proximal Newton step, for an L1 (lasso) penalty: the d that minimises

    gradient . d  +  d . Hessian d / 2  +  sum(l1 |weights + d|)

Once each weight's sign is fixed the penalty is linear, and a linear system gives the minimum.
So this active-set method guesses the signs, solves, holds at exactly zero the weights that would
cross it, and repeats.
"""

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working
from linclass.fit.solvers.hessian import hessian, solve
from linclass.fit.solvers.objective import Objective, Point, pseudo_gradient

FEWEST_CANDIDATES = 40
LEAST_CURVATURE = 1e-30
# In multiplications. A step that is cut short still gains, and the next one carries on.
MOST_WORK = 1_000_000_000


def lasso_direction(objective: Objective, point: Point, gradient: Floats) -> Working[Floats]:
    terms = _working_set(objective, point, gradient)
    matrix = yield from hessian(objective, point, terms)
    l1 = np.tile(objective.l1[terms], len(gradient))
    # Where the loss has gone flat the penalty still slopes, and the step must follow it to zero.
    np.fill_diagonal(matrix, np.maximum(matrix.diagonal(), LEAST_CURVATURE * l1))
    step = yield from _active_set_step(
        matrix, gradient[:, terms].ravel(), point.weights[:, terms].ravel(), l1
    )
    direction = np.zeros_like(gradient)
    direction[:, terms] = step.reshape(len(gradient), -1)
    return direction


def _working_set(objective: Objective, point: Point, gradient: Floats) -> Indices:
    """The terms in use, and the unused ones with the steepest gradients: few of a wide table's."""
    in_use = point.weights.any(axis=0) | (objective.l1 == 0)
    violation = np.abs(pseudo_gradient(gradient, point.weights, objective.l1)).max(axis=0)
    violation[in_use] = np.inf
    count = int(in_use.sum()) * 5 // 4 + FEWEST_CANDIDATES
    return np.sort(np.argsort(-violation)[:count])


def _active_set_step(
    matrix: Floats, gradient: Floats, weights: Floats, l1: Floats
) -> Working[Floats]:
    moved, settled = weights, False
    for _ in range(20 + min(2 * len(weights), MOST_WORK // len(weights) ** 3)):
        slope = pseudo_gradient(gradient + matrix @ (moved - weights), moved, l1)
        held = (moved == 0) & (l1 > 0)
        # Weights leave zero only once the others have found their minimum, and a few at a time.
        violation = np.abs(slope) * held * settled
        released = violation > np.sort(violation)[-min(len(violation), 9 + int((~held).sum()) // 4)]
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
    """The weights after as much of `step` as changes no sign, and whether that was all of it."""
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
