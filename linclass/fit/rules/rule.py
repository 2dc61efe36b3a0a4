"""An update rule (optimiser) of gradient descent: how a gradient and a rate become new weights.

Arrays are (outputs x terms), and term 0 is the intercept.
"""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.problem import Problem
from linclass.fit.solver import NO_L1, Solver, SolverOptions
from linclass.fit.solvers.descent import Descent
from linclass.fit.steps import Memory, Step

__all__ = ["Memory", "Quantity", "UpdateRule"]


class Quantity(NamedTuple):
    """A table on the way from the gradient to the new weights, such as a velocity."""

    title: Message
    formula: str
    values: Floats


class UpdateRule(Solver):
    formula: str
    """The formula of the new weights, with `{rate}` for the learning rate."""
    needs = (NO_L1,)
    is_descent = takes_batches = True

    def solve(self, problem: Problem, options: SolverOptions) -> Iterator[Step | None]:
        return Descent(problem, self, options).steps(self.update)

    @abstractmethod
    def update(
        self, weights: Floats, gradient: Floats, rate: float, memory: Memory
    ) -> tuple[Floats, Memory]:
        """The new weights, and what the next update should remember. At first `memory` is empty.

        Earlier steps are kept for Back, so no array may be changed in place.
        """

    def quantities(self, memory: Memory) -> list[Quantity]:
        """What a reader needs in order to follow the update that left this memory."""
        return []
