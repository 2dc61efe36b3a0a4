"""What a solver is: it declares what it needs of a problem, and has one `solve`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from linclass.core.arrays import Floats
from linclass.core.messages import Fix, Message
from linclass.fit.problem import Problem
from linclass.fit.steps import Step

Shown = Callable[[Floats, Floats], tuple[Floats, Floats]]
"""A linear map from weights and intercepts to those that a reader sees."""


@dataclass(frozen=True)
class SolverOptions:
    """Where a fit starts, how it steps and when it stops. LinearClassifier describes each."""

    tol: float | None
    max_iter: int
    resume: Step | None = None
    near: Step | None = None
    shown: Shown | None = None

    # For gradient descent only.
    start: float = 0.0
    learning_rate: float = 0.1
    decays: bool = False
    rate_floor: float = 0.0
    shuffle: bool = False
    seed: int | None = None
    summed: bool = False
    each_update: bool = False


class Need(NamedTuple):
    """Something that a solver requires of a problem."""

    is_met: Callable[[Problem], bool]
    refusal: Callable[[str, Problem], Message]
    """The message, from the solver's name and a problem that does not meet the need."""
    fixes: Sequence[Fix] = ()
    """The remedies other than a change of solver."""


ONLY_L2 = Fix(Message("Use L2 only"), {"l1_ratio": 0.0})
NO_L1 = Need(
    lambda problem: problem.l1 == 0,
    lambda solver, _: Message(
        "The {solver} solver cannot fit an L1 penalty, as it has no gradient at zero.",
        solver=solver,
    ),
    [ONLY_L2],
)
HESSIAN = Need(
    lambda problem: problem.family.has_hessian,
    lambda solver, problem: Message(
        "The {solver} solver needs a loss with curvature, and the {model} model has none.",
        solver=solver,
        model=problem.family.name,
    ),
)
MODEL_NEEDS = (
    Need(
        lambda problem: problem.l1 == 0 or not problem.has_ties,
        lambda _, problem: Message(
            "The {model} model takes no L1 penalty.", model=problem.family.name
        ),
        [ONLY_L2],
    ),
    Need(
        lambda it: it.has_intercept or not (it.has_ties or it.family.has_closed_form),
        lambda _, problem: Message(
            "The {model} model needs its intercepts.", model=problem.family.name
        ),
    ),
)
"""What no solver can do without."""


class Solver(ABC):
    """A solver, as one fit uses it."""

    name: str
    """Its name in the `solver` setting."""
    place: float = math.inf
    """Its position in the list of solvers."""
    choice: Message
    """Its line in that list."""
    title: Message
    """Its name, as it stands within a sentence."""
    needs: Sequence[Need] = ()

    is_descent = False
    """Whether it steps by a learning rate, on the columns as they are."""
    takes_batches = False
    usual_batch_size: int | None = None

    def __init__(self, batch_size: int | None = None) -> None:
        self.batch_size = (batch_size or self.usual_batch_size) if self.takes_batches else None
        """The rows in an update. None is all of them."""

    @abstractmethod
    def solve(self, problem: Problem, options: SolverOptions) -> Iterator[Step | None]:
        """Minimises the objective. The first Step is the start, and the last has an ending.

        None is a chance to pause.
        """

    def updates_per_pass(self, rows: int) -> int:
        return math.ceil(rows / (self.batch_size or rows))

    @property
    def is_plain_descent(self) -> bool:
        """Whether its update is exactly `weights - rate * gradient`."""
        return False

    @property
    def is_stochastic(self) -> bool:
        return self.batch_size is not None

    @property
    def iteration_limit(self) -> int:
        """What `max_iter` is when it is not given."""
        return 100 if self.is_stochastic else 1000

    @classmethod
    def unmet_need(cls, problem: Problem) -> Need | None:
        return next((need for need in cls.needs if not need.is_met(problem)), None)

    @classmethod
    def is_quick_for(cls, problem: Problem) -> bool:
        """Whether "auto" should put it before the others that suit."""
        return False


SOLVERS: dict[str, type[Solver]] = {}
# What the settings offer, and when they apply. Each is kept in step with METHODS.
SOLVER_CHOICES: dict[str, Message] = {}
DESCENT_SOLVERS: list[str] = []
BATCH_SOLVERS: list[str] = []

Registered = TypeVar("Registered", bound=type[Solver])


def register(method: Registered) -> Registered:
    """Makes a method a value of the `solver` setting, at every door."""
    SOLVERS[method.name] = method
    _list_choices()
    return method


def unregister(name: str) -> None:
    del SOLVERS[name]
    _list_choices()


def suitable_methods(problem: Problem) -> list[type[Solver]]:
    """The solvers whose needs the problem meets, the best for it first."""
    favourite = problem.family.favourite_solver
    return sorted(
        (it for it in SOLVERS.values() if not it.unmet_need(problem)),
        key=lambda it: (it.name != favourite, not it.is_quick_for(problem), it.place),
    )


def _list_choices() -> None:
    methods = sorted(SOLVERS.values(), key=lambda it: it.place)
    SOLVER_CHOICES.clear()
    SOLVER_CHOICES.update({"auto": Message("Automatic")} | {it.name: it.choice for it in methods})
    DESCENT_SOLVERS[:] = [it.name for it in methods if it.is_descent]
    BATCH_SOLVERS[:] = [it.name for it in methods if it.takes_batches]
