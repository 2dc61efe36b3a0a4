"""Gradient descent: a step against the gradient of all the rows."""

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.rules.rule import Memory, UpdateRule
from linclass.fit.solver import register


@register
class GradientDescent(UpdateRule):
    name, place = "gd", 1
    choice, title = Message("Gradient descent"), Message("gradient descent")
    formula = "W - {rate} G"
    takes_batches = False

    @property
    def is_plain_descent(self) -> bool:
        return type(self).update is GradientDescent.update

    def update(
        self, weights: Floats, gradient: Floats, rate: float, memory: Memory
    ) -> tuple[Floats, Memory]:
        return weights - rate * gradient, memory
