"""Momentum: a step against a velocity, which gathers the gradients so far."""

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.rules.rule import Memory, Quantity, UpdateRule
from linclass.fit.solver import register

KEPT = 0.9


@register
class Momentum(UpdateRule):
    name, place = "momentum", 3
    choice, title = Message("Momentum"), Message("descent with momentum")
    formula = "W - {rate} V"

    def update(
        self, weights: Floats, gradient: Floats, rate: float, memory: Memory
    ) -> tuple[Floats, Memory]:
        earlier = memory[-1] if memory else 0 * gradient
        velocity = KEPT * earlier + gradient
        return weights - rate * velocity, (earlier, velocity)

    def quantities(self, memory: Memory) -> list[Quantity]:
        earlier, velocity = memory
        return [
            Quantity(Message("Velocity so far"), "V₀", earlier),
            Quantity(Message("Velocity"), f"V = {KEPT} V₀ + G", velocity),
        ]
