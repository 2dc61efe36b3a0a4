"""The second-order solvers, and what each needs: L-BFGS, Newton and the interior-point method."""

from collections.abc import Iterator

from linclass.core.matrix import Codes
from linclass.core.messages import Message
from linclass.fit.problem import Problem
from linclass.fit.solver import HESSIAN, ONLY_L2, Need, Solver, SolverOptions, register
from linclass.fit.solvers.design_matrix import sparse_blocks
from linclass.fit.solvers.lbfgs import Lbfgs
from linclass.fit.solvers.minimize import minimize
from linclass.fit.solvers.newton import CHEAP_HESSIAN, MOST_WEIGHTS_TO_SOLVE, Newton
from linclass.fit.steps import Step, resumed


class SecondOrder(Solver):
    directions: type[Lbfgs | Newton]

    def solve(self, problem: Problem, options: SolverOptions) -> Iterator[Step | None]:
        return resumed(minimize(problem, self.directions, options), options.resume)


def _terms_in_use(problem: Problem) -> int:
    rows, features = problem.X.shape
    # An L1 penalty leaves about as many terms in use as there are rows, at most.
    return min(1 + features, rows) if problem.l1 > 0 else 1 + features


def _system_size(problem: Problem) -> int:
    return _terms_in_use(problem) * (problem.output_count if problem.family.couples_outputs else 1)


_FEW_WEIGHTS_UNDER_L1 = Need(
    lambda problem: problem.l1 == 0 or _system_size(problem) <= MOST_WEIGHTS_TO_SOLVE,
    lambda solver, _: Message(
        "The {solver} solver cannot fit an L1 penalty, for so many weights.", solver=solver
    ),
    [ONLY_L2],
)


@register
class LbfgsSolver(SecondOrder):
    name, place = "lbfgs", 10
    choice = title = Message("L-BFGS")
    needs = (HESSIAN,)
    directions = Lbfgs
    iteration_limit = 2000

    @classmethod
    def is_quick_for(cls, problem: Problem) -> bool:
        return not NewtonSolver.is_quick_for(problem)


@register
class NewtonSolver(SecondOrder):
    name, place = "newton", 11
    choice, title = Message("Newton"), Message("Newton's method")
    needs = (HESSIAN, _FEW_WEIGHTS_UNDER_L1)
    directions = Newton
    iteration_limit = 500

    @classmethod
    def is_quick_for(cls, problem: Problem) -> bool:
        size = _system_size(problem)
        hessian_cost = problem.output_count * len(problem.y) * _terms_in_use(problem) * size
        return size <= MOST_WEIGHTS_TO_SOLVE and hessian_cost <= CHEAP_HESSIAN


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
class InteriorPoint(Solver):
    name, place = "interior", 12
    choice, title = Message("Interior point"), Message("an interior-point method")
    needs = (_MARGIN, _SMALL_SYSTEM)
    iteration_limit = 200

    def solve(self, problem: Problem, options: SolverOptions) -> Iterator[Step | None]:
        from linclass.fit.solvers.interior import minimize_hinge  # The page loads it on first use.

        fit = minimize_hinge(problem, options.tol, options.max_iter, options.resume)
        return resumed(fit, options.resume)
