"""Newton's method: step to the minimum of the objective's quadratic approximation.

    Hessian @ direction = -gradient

A small system is solved directly. A large one is solved roughly, by conjugate gradients, which
need only products with the Hessian; this is truncated Newton, or Newton-CG.
"""

from collections.abc import Callable

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.products import dot
from linclass.fit.solvers.hessian import DAMPING, hessian, solve
from linclass.fit.solvers.lasso import lasso_direction
from linclass.fit.solvers.objective import Objective, Point
from linclass.fit.solvers.preconditioner import SLOW, Preconditioner, Preconditioners

MOST_WEIGHTS_TO_SOLVE = 1200
CHEAP_HESSIAN = 20_000_000
"""The most multiplications, rows x weights², for which the Hessian is formed."""
MOST_CG_ITERATIONS = 100
ROUNDING_RESIDUAL = 1e-21
"""A squared residual that is only rounding error, as a share of the objective."""


class Newton:
    def __init__(
        self, objective: Objective, preconditioners: Preconditioners, *, direct: bool = False
    ) -> None:
        self.objective = objective
        self.preconditioners = preconditioners
        outputs, terms = objective.shape
        self.direct = (
            direct or len(objective.normalised_weights) * (outputs * terms) ** 2 <= CHEAP_HESSIAN
        )

    def direction(self, point: Point, gradient: Floats) -> Working[Floats]:
        if self.objective.has_l1:
            return (yield from lasso_direction(self.objective, point, gradient))
        if self.direct and gradient.size <= MOST_WEIGHTS_TO_SOLVE:
            return (yield from self._solve_directly(point, gradient))
        precondition = yield from self.preconditioners.at(
            self.objective, point, iteration=SLOW if self.direct else 0
        )
        direction, solved = yield from self._conjugate_gradients(point, gradient, precondition)
        if self.objective.may_lack_optimum and (yield from self._is_along_null_space(direction)):
            direction, solved = yield from self._conjugate_gradients(
                point, gradient, precondition, ROUNDING_RESIDUAL
            )
        self.direct |= not solved
        return direction

    def _is_along_null_space(self, direction: Floats) -> Working[bool]:
        """Whether a step moves weights far and logits hardly at all.

        Some directions are flat, as when a category's indicators add up to the intercept. Solving
        for a residual that is only rounding error sends the weights along those into the billions.
        """
        longest = np.abs(direction).max()
        if longest < 1:
            return False
        logit_change = yield from self.objective.multiplying(direction)
        return bool(longest > 1e4 * np.abs(logit_change).max())

    def _solve_directly(self, point: Point, gradient: Floats) -> Working[Floats]:
        matrix = yield from hessian(self.objective, point)
        numbers = self.objective.family.parameters(*gradient.shape).ravel()
        system = matrix
        if self.objective.family.shares_slopes:  # The entries of one parameter add up.
            numbers = np.unique(numbers, return_inverse=True)[1]
            count = numbers.max() + 1
            pairs = (count * numbers[:, None] + numbers).ravel()
            system = np.asarray(np.bincount(pairs, matrix.ravel()), float).reshape(count, count)

        def divide(vector: Floats) -> Floats:
            sums = np.asarray(np.bincount(numbers, vector.ravel()), float)
            return solve(system, sums)[numbers].reshape(vector.shape)

        direction = divide(-gradient)
        # Forming the Hessian loses half the digits of nearly dependent columns, such as high
        # powers. Where the damping has then held the step back, products recover them.
        decrease = -dot(gradient, direction)
        held_back = DAMPING * dot(matrix.diagonal(), direction.ravel() ** 2)
        if held_back > 0.1 * decrease > 1e-14 * point.value:
            direction, _ = yield from self._conjugate_gradients(point, gradient, divide)
        return direction

    def _conjugate_gradients(
        self, point: Point, gradient: Floats, precondition: Preconditioner, least: float = 0.0
    ) -> Working[tuple[Floats, bool]]:
        def forcing(size: float) -> float:
            # A rough direction will do far from the optimum. Near it, it would miss separable rows.
            if self.objective.may_lack_optimum and size < 1e-8 * point.value:
                return max(1e-8, least * point.value / (size or 1))
            return min(max(size / (point.value or 1), 1e-3), 0.1)

        return conjugate_gradients(self.objective, point, gradient, precondition, forcing)


def conjugate_gradients(
    objective: Objective,
    point: Point,
    gradient: Floats,
    precondition: Preconditioner,
    forcing: Callable[[float], float],
) -> Working[tuple[Floats, bool]]:
    """Newton's direction, and whether the squared residual fell by `forcing(its first size)`.

    It stops early at a direction along which the objective does not curve upwards.
    """
    direction, residual = np.zeros_like(gradient), -gradient
    search = precondition(residual)
    size = dot(residual, search)
    goal = forcing(size) * size
    for _ in range(MOST_CG_ITERATIONS):
        product = yield from objective.hessian_times(point, search)
        curvature = dot(search, product)
        if not curvature > 0:
            return (direction if direction.any() else search), False
        direction += size / curvature * search
        residual = residual - size / curvature * product
        preconditioned = precondition(residual)
        size, previous = dot(residual, preconditioned), size
        if size <= goal:
            return direction, True
        search = preconditioned + size / previous * search
    return direction, False
