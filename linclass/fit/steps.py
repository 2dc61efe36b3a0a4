"""What a solver reports as it goes, and the sentences on how a fit ended."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Message, Plural

Ending = Literal["converged", "limit", "diverged"]
Memory = tuple[Any, ...]
"""What an update rule carries from one update to the next, such as a velocity."""
_UNFINISHED = Message("The fit has not ended.")


class Status(NamedTuple):
    """Whether a fit has ended, and how. Step has the same fields."""

    ending: Ending | None = None
    text: Message = _UNFINISHED
    unbounded: bool = False


RUNNING = Status()


@dataclass(frozen=True)
class Step:
    """The weights at one iteration, and how the fit ended if it has."""

    iteration: int
    """The count of iterations, from 0 at the start. In descent they are passes or updates."""
    coef: Floats
    """The weights (outputs x features), in the units of X."""
    intercept: Floats
    loss: float | None
    """The weighted mean loss, without the penalty. None in the middle of a pass."""
    ending: Ending | None = None
    text: Message = _UNFINISHED
    """How it ended."""
    unbounded: bool = False
    """Whether the classes are separable and there is no penalty, so that no optimum exists."""
    next_rows: Indices | None = None
    """The rows of the update that follows. None for all rows."""
    next_rate: float | None = None
    memory: Memory = ()

    @classmethod
    def at(
        cls,
        iteration: int,
        weights: Floats,
        loss: float | None,
        status: Status = RUNNING,
        rows: Indices | None = None,
        rate: float | None = None,
        memory: Memory = (),
    ) -> "Step":
        """A Step with a copy of `weights` (outputs x terms), whose term 0 is the intercept."""
        coef, intercept = weights[:, 1:].copy(), weights[:, 0].copy()
        return cls(iteration, coef, intercept, loss, *status, rows, rate, memory)

    @property
    def message(self) -> str:
        return str(self.text) if self.ending else ""


def resumed(fit: Iterator[Step | None], start: Step | None) -> Iterator[Step | None]:
    """The fit's steps, counted on from `start` if it began there."""
    for step in fit:
        if step is None or start is None:
            yield step
        elif step.iteration:
            yield replace(step, iteration=start.iteration + step.iteration)
        else:
            yield start


CONVERGED = Status("converged", Message("The fit reached the optimum."))
SEPARATED = Status(
    "limit",
    Message(
        "The classes can be separated, wholly or in part, so without a penalty there is no "
        "optimum: larger weights always fit better. The fit stopped at finite weights, whose size "
        "means nothing. A penalty gives a definite answer."
    ),
    unbounded=True,
)
STALLED = Status(
    "limit",
    Message(
        "The fit stopped short of the optimum, because rounding error hides any further gain. "
        "Some columns are almost combinations of others; a stronger penalty would help."
    ),
)
DIVERGED = Status(
    "diverged",
    Message(
        "The fit diverged: the loss grew instead of falling, because the learning rate is too "
        "large for these columns and this penalty. Lower the rate, or standardise the columns."
    ),
)
CROSSED = Status(
    "diverged",
    Message("A step put the cut points out of order, because the learning rate is too large."),
)


def out_of_iterations(limit: int) -> Status:
    text = Plural(
        "The fit stopped at its limit of {count:,} iteration, short of the optimum.",
        "The fit stopped at its limit of {count:,} iterations, short of the optimum.",
        limit,
    )
    return Status("limit", text)


def still_mistaken(limit: int) -> Status:
    text = Plural(
        "After {count:,} pass some rows are still wrong. A perceptron stops only when all are "
        "right, so where classes overlap it never settles. The hinge and logistic models do.",
        "After {count:,} passes some rows are still wrong. A perceptron stops only when all are "
        "right, so where classes overlap it never settles. The hinge and logistic models do.",
        limit,
    )
    return Status("limit", text)


def out_of_passes(limit: int, *, loss_rose: bool) -> Status:
    worse = Plural(
        "After {count:,} pass the loss is higher than at the start. "
        "The learning rate is too large.",
        "After {count:,} passes the loss is higher than at the start. "
        "The learning rate is too large.",
        limit,
    )
    short = Plural(
        "The fit stopped after {count:,} pass, short of the optimum.",
        "The fit stopped after {count:,} passes, short of the optimum.",
        limit,
    )
    return Status("limit", worse if loss_rose else short)
