"""Newton's method: step to the minimum of the objective's quadratic approximation.

    Hessian @ direction = -gradient

Small systems are solved outright, and large ones roughly, by conjugate gradients.
"""

import numpy as np

from linclass.arrays import Floats
from linclass.fit.hessian import hessian, solve
from linclass.fit.lasso import lasso_direction
from linclass.fit.objective import Objective, Point
from linclass.fit.preconditioner import Preconditioners
from linclass.fit.products import dot
from linclass.fit.steps import Working

MOST_WEIGHTS_TO_SOLVE = 600


class Newton:
    def __init__(self, objective: Objective, preconditioners: Preconditioners) -> None:
        self.objective = objective
        self.preconditioners = preconditioners

    def direction(self, point: Point, gradient: Floats) -> Working[Floats]:
        objective = self.objective
        if gradient.size > MOST_WEIGHTS_TO_SOLVE and not objective.has_l1:
            return (yield from self._conjugate_gradients(point, gradient))
        matrix = yield from hessian(objective, point)
        if objective.has_l1:
            l1 = np.tile(objective.l1, len(gradient))
            flat = yield from lasso_direction(matrix, gradient.ravel(), point.weights.ravel(), l1)
        else:
            flat = solve(matrix, -gradient.ravel())
        return flat.reshape(gradient.shape)

    def _conjugate_gradients(self, point: Point, gradient: Floats) -> Working[Floats]:
        precondition = yield from self.preconditioners.at(self.objective, point)
        direction, residual = np.zeros_like(gradient), -gradient
        search = precondition(residual)
        size = dot(residual, search)
        goal = 0.01 * size
        for _ in range(250):
            bent = self.objective.hessian_times(point, search)
            if not (curvature := dot(search, bent)) > 0:
                break
            direction += size / curvature * search
            residual = residual - size / curvature * bent
            preconditioned = precondition(residual)
            size, previous = dot(residual, preconditioned), size
            if size <= goal:
                break
            search = preconditioned + size / previous * search
            yield None
        return direction
