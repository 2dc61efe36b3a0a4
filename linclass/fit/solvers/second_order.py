"""The solvers that use the loss's curvature, as choices of the `solver` setting."""

from collections.abc import Iterator

from linclass.fit.method import CURVATURE, ONLY_L2, Method, Need, SolverOptions, register
from linclass.fit.problem import Problem
from linclass.fit.solvers.lbfgs import Lbfgs
from linclass.fit.solvers.minimize import minimize
from linclass.fit.solvers.newton import CHEAP_HESSIAN, MOST_WEIGHTS_TO_SOLVE, Newton
from linclass.fit.steps import Step, resumed
from linclass.messages import Message


class SecondOrder(Method):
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
class LbfgsMethod(SecondOrder):
    name, place = "lbfgs", 10
    choice = title = Message("L-BFGS")
    needs = (CURVATURE,)
    directions = Lbfgs
    iteration_limit = 2000

    @classmethod
    def is_quick_for(cls, problem: Problem) -> bool:
        return not NewtonMethod.is_quick_for(problem)


@register
class NewtonMethod(SecondOrder):
    name, place = "newton", 11
    choice, title = Message("Newton"), Message("Newton's method")
    needs = (CURVATURE, _FEW_WEIGHTS_UNDER_L1)
    directions = Newton
    iteration_limit = 500

    @classmethod
    def is_quick_for(cls, problem: Problem) -> bool:
        size = _system_size(problem)
        hessian_cost = problem.output_count * len(problem.y) * _terms_in_use(problem) * size
        return size <= MOST_WEIGHTS_TO_SOLVE and hessian_cost <= CHEAP_HESSIAN
