"""A cheap stand-in for the inverse Hessian."""

from collections.abc import Callable

import numpy as np

from linclass.arrays import Floats
from linclass.fit.objective import Objective, Point
from linclass.fit.steps import Working

Preconditioner = Callable[[Floats], Floats]


def preconditioner(objective: Objective, point: Point) -> Working[Preconditioner]:
    curvature = objective.loss.curvature(point.error).mean(axis=0) * objective.shares
    by_term = objective.design.by_term
    diagonal = np.einsum("tr,tr,r->t", by_term, by_term, curvature) + objective.l2
    inverse = (diagonal > 1e-200) / np.maximum(diagonal, 1e-200)
    yield None
    return lambda gradient: gradient * inverse
