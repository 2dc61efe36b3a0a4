"""The solver for a loss with a kink, as a choice of the `solver` setting."""

from collections.abc import Iterator

from linclass.fit.method import Method, Need, SolverOptions, register
from linclass.fit.problem import Problem
from linclass.fit.solvers.columns import sparse_blocks
from linclass.fit.steps import Step, resumed
from linclass.matrix import Codes
from linclass.messages import Message

LARGEST_SYSTEM = 4000

# It writes categories out, which the estimate of a training's memory does not count.
MOST_INDICATORS = 20_000_000

_MARGIN = Need(
    lambda problem: bool(problem.family.margin),
    lambda solver, problem: Message(
        "The {solver} solver needs a loss with a margin, and the {model} model has none.",
        solver=solver,
        model=problem.family.name,
    ),
)
_SMALL_SYSTEM = Need(
    lambda problem: (
        (problem.X.shape[1] <= LARGEST_SYSTEM and _indicators(problem) <= MOST_INDICATORS)
        or (problem.l1 == 0 and 2 * len(problem.X) <= LARGEST_SYSTEM)
    ),
    lambda solver, _: Message(
        "The {solver} solver cannot take so many rows and terms at once.", solver=solver
    ),
)


def _indicators(problem: Problem) -> int:
    coded = [block for block in sparse_blocks(problem.X) if isinstance(block, Codes)]
    return len(problem.X) * sum(len(block.columns) for block in coded)


@register
class InteriorPoint(Method):
    name, place = "interior", 12
    choice, title = Message("Interior point"), Message("an interior-point method")
    needs = (_MARGIN, _SMALL_SYSTEM)
    iteration_limit = 200

    def solve(self, problem: Problem, options: SolverOptions) -> Iterator[Step | None]:
        from linclass.fit.solvers.interior import minimize_hinge  # The page loads it on first use.

        fit = minimize_hinge(problem, options.tol, options.max_iter, options.resume)
        return resumed(fit, options.resume)
