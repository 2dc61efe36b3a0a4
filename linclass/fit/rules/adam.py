"""Adam (Kingma and Ba, 2015): each weight moves by its mean gradient over that gradient's size."""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.rules.rule import Memory, Quantity, UpdateRule
from linclass.fit.solver import register

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


@register
class Adam(UpdateRule):
    name, place = "adam", 4
    choice = title = Message("Adam")
    formula = "W - {rate} D"

    def update(
        self, weights: Floats, gradient: Floats, rate: float, memory: Memory
    ) -> tuple[Floats, Memory]:
        count, mean, square = memory or (0, 0.0, 0.0)
        mean = BETA_1 * mean + (1 - BETA_1) * gradient
        square = BETA_2 * square + (1 - BETA_2) * gradient**2
        return weights - rate * _direction(count + 1, mean, square), (count + 1, mean, square)

    def quantities(self, memory: Memory) -> list[Quantity]:
        count, mean, square = memory
        corrected = f"A / (1 - {BETA_1}^{count}) / (√(V / (1 - {BETA_2}^{count})) + {EPSILON})"
        return [
            Quantity(Message("Mean gradient"), f"A = {BETA_1} A + {1 - BETA_1:g} G", mean),
            Quantity(Message("Mean square"), f"V = {BETA_2} V + {1 - BETA_2:g} G²", square),
            Quantity(Message("Direction"), f"D = {corrected}", _direction(*memory)),
        ]


def _direction(count: int, mean: Floats, square: Floats) -> Floats:
    # Both means start at 0, and would be too small at first without these corrections.
    size: Floats = np.sqrt(square / (1 - BETA_2**count))
    return mean / (1 - BETA_1**count) / (size + EPSILON)
