"""L-BFGS: learn the curvature from how the gradient changed over the last few steps."""

from collections import deque

from linclass.arrays import Floats
from linclass.fit.objective import Objective, Point
from linclass.fit.preconditioner import Preconditioner, preconditioner
from linclass.fit.products import dot
from linclass.fit.steps import Working

MEMORY = 20


class Lbfgs:
    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.pairs: deque[tuple[Floats, Floats, float]] = deque(maxlen=MEMORY)
        """A step, the change of gradient over it, and their dot product."""
        self.previous: tuple[Floats, Floats] | None = None
        self.precondition: Preconditioner | None = None

    def direction(self, point: Point, gradient: Floats) -> Working[Floats]:
        if self.previous is not None:
            step, change = point.weights - self.previous[0], gradient - self.previous[1]
            if (curvature := dot(step, change)) > 0:
                self.pairs.append((step, change, curvature))
        self.previous = point.weights, gradient
        if self.precondition is None:
            self.precondition = yield from preconditioner(self.objective, point)
        return self._two_loops(-gradient, self.precondition)

    def _two_loops(self, direction: Floats, precondition: Preconditioner) -> Floats:
        """Multiply by the inverse Hessian that the pairs imply."""
        amounts = []
        for step, change, curvature in reversed(self.pairs):
            amounts.append(dot(step, direction) / curvature)
            direction = direction - amounts[-1] * change
        direction = precondition(direction)
        if self.pairs:
            _, change, curvature = self.pairs[-1]
            direction *= curvature / dot(change, precondition(change))
        for step, change, curvature in self.pairs:
            direction += (amounts.pop() - dot(change, direction) / curvature) * step
        return direction
