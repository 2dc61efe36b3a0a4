"""Find a direction d with A d >= 0 and A d != 0, or show that there is none.

Minimise |d| over d = A.T (1 + multipliers), multipliers >= 0, by Lawson and Hanson's method for
non-negative least squares. At the minimum A d >= 0 and sum(A d) = |d|^2, so a non-zero d is such
a direction. If d is zero, a positive mixture of A's rows cancels, and none exists (Stiemke).

When A's columns are orthonormal, |d| is either 0 or at least 1: the verdict is not a close one.
"""

from collections.abc import Callable

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.messages import InputError, Message

TOO_CLOSE_TO_CALL = Message(
    "These classes are so nearly separated that rounding decides the estimates. "
    "Leave out columns that almost repeat each other or the label."
)


def find_direction(
    row_sum: Floats, worst_row: Callable[[Floats], Floats | None]
) -> Working[Floats | None]:
    """A has orthonormal columns, and is never held in memory.

    `row_sum` is the sum of its rows. `worst_row(d)` is the row whose product with d is the most
    negative, or None if no product is negative beyond rounding.
    """
    active = _ActiveRows(len(row_sum))
    multipliers = np.zeros(0)
    for _ in range(100 + 30 * len(row_sum)):
        direction = active.remainder(row_sum)
        if np.linalg.norm(direction) < 0.5:
            return None
        row = worst_row(direction)
        if row is None:
            return direction
        active.add(row)
        multipliers = np.append(multipliers, 0.0)
        # Move towards the best multipliers, letting go of each row whose multiplier reaches 0.
        while ((best := active.amounts(-row_sum)) < 0).any():
            falling = np.flatnonzero(best < 0)
            reach = multipliers[falling] / (multipliers[falling] - best[falling])
            multipliers = np.maximum(multipliers + reach.min() * (best - multipliers), 0)
            leaving = int(falling[reach.argmin()])
            multipliers = np.delete(multipliers, leaving)
            active.remove(leaving)
        multipliers = best
        yield None
    raise InputError(TOO_CLOSE_TO_CALL)


class _ActiveRows:
    """An orthonormal basis of a changing set of rows, with basis = recipes @ rows."""

    def __init__(self, size: int) -> None:
        self.basis = np.zeros((0, size))
        self.recipes = np.zeros((0, 0))

    def remainder(self, vector: Floats) -> Floats:
        """The part of a vector outside the rows' span. The second pass removes the rounding."""
        for _ in range(2):
            vector = vector - (self.basis @ vector) @ self.basis
        return vector

    def amounts(self, vector: Floats) -> Floats:
        """The mixture of the rows that comes nearest to a vector."""
        mixture: Floats = (self.basis @ vector) @ self.recipes
        return mixture

    def add(self, row: Floats) -> None:
        rest = self.remainder(row)
        length = np.linalg.norm(rest)
        recipe = np.append(-self.amounts(row), 1) / length
        self.recipes = np.vstack([np.pad(self.recipes, ((0, 0), (0, 1))), recipe])
        self.basis = np.vstack([self.basis, rest / length])

    def remove(self, index: int) -> None:
        """Reflect the basis so that only its last vector uses this row, then drop that vector."""
        mirror = self.recipes[:, index].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        mirror /= np.linalg.norm(mirror)
        self.basis = (self.basis - 2 * np.outer(mirror, mirror @ self.basis))[:-1]
        recipes = (self.recipes - 2 * np.outer(mirror, mirror @ self.recipes))[:-1]
        self.recipes = np.delete(recipes, index, axis=1)
