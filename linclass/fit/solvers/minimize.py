"""The loop that L-BFGS and Newton share: pick a direction, search along it, test the result."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.fit import steps
from linclass.fit.collinearity import centre_levels, whole_categories
from linclass.fit.problem import Problem
from linclass.fit.solver import SolverOptions
from linclass.fit.solvers.iteration import iterate
from linclass.fit.solvers.lbfgs import Lbfgs
from linclass.fit.solvers.newton import MOST_WEIGHTS_TO_SOLVE, Newton
from linclass.fit.solvers.objective import Objective, Point
from linclass.fit.solvers.preconditioner import MAIN_AXES, Preconditioners
from linclass.fit.solvers.scaled import Scaled, scaling
from linclass.fit.solvers.speedups.subsample import subsample_start
from linclass.fit.solvers.stopping import IDLE_ITERATIONS, Iteration, StoppingRule
from linclass.fit.solvers.warm_start import warm_start
from linclass.fit.steps import Status, Step

# L-BFGS hands over to Newton's method after this many iterations.
LBFGS_PATIENCE = 100
# One-vs-rest problems share their passes over the rows this long; the slow ones then go on alone.
MOST_TOGETHER = 32
# Under L1 each Newton step solves many systems.
MOST_L1_WEIGHTS = 600
WILD_DECREMENT = 100


class State(NamedTuple):
    """Where the fit of some outputs is, after an iteration."""

    weights: Floats
    loss: float
    status: Status


def minimize(
    problem: Problem, method: type[Lbfgs | Newton], options: SolverOptions
) -> Iterator[Step | None]:
    """The steps of the fit. It works on scaled columns, and reports in the units of X."""
    near, max_iter = options.resume or options.near, options.max_iter
    outputs, features = problem.output_count, problem.X.shape[1]
    even = problem.family.even_intercepts(outputs)
    yield Step(0, np.zeros((outputs, features)), even, problem.loss_at_zero)

    scaled = yield from scaling(problem)
    rule = StoppingRule(options.tol, problem, scaled, options.shown)
    preconditioners = Preconditioners()
    is_free = problem.has_intercept and problem.l1 == 0 == problem.l2
    categories = whole_categories(problem.X, problem.normalised_weights) if is_free else []

    def runs_of(count: int, start: Floats | None) -> list[Iterator[State | None]]:
        parts = np.split(problem.targets, count)
        starts = [None] * count if start is None else np.split(start, count)
        return [
            _run(scaled_objective(problem, scaled, part), method, rule, preconditioners, weights)
            for part, weights in zip(parts, starts, strict=True)
        ]

    # Outputs that do not affect each other are separate problems, advanced side by side. But a
    # wide table is read faster for all of them at once, so there they begin as one problem.
    problems = 1 if problem.family.couples_outputs else outputs
    is_wide = len(scaled.columns.by_term) > 2 * MAIN_AXES and not problem.l1
    together = is_wide and rule.may_stop_early and method is not Newton
    start = scaled.from_own_units(near.coef, near.intercept) if near else None
    runs = runs_of(1 if together else problems, start)
    latest: dict[int, State] = {}
    for iteration in range(1, max_iter + 1):
        if iteration == MOST_TOGETHER and len(runs) < problems:
            runs = runs_of(problems, latest.pop(0).weights)
        for index, run in enumerate(runs):
            if index not in latest or latest[index].status.ending is None:
                latest[index] = yield from _next_state(run)
        status = _joint_status([part.status for part in latest.values()])
        if status.ending is None and iteration == max_iter:
            status = steps.out_of_iterations(max_iter)
        coef, intercept = scaled.to_own_units(np.vstack([part.weights for part in latest.values()]))
        centre_levels(coef, intercept, categories)
        if problem.family.ignores_common_shift:
            intercept -= intercept.mean()
        yield Step(iteration, coef, intercept, sum(part.loss for part in latest.values()), *status)
        if status.ending is not None:
            return


def scaled_objective(problem: Problem, scaled: Scaled, targets: Floats) -> Objective:
    # One strength for each term, since each is scaled differently. The intercept is free.
    l1 = np.append(0.0, problem.l1 / scaled.scale)
    l2 = np.append(0.0, problem.l2 / scaled.scale / scaled.scale)
    if problem.has_ties:
        l2 /= len(targets)  # Each output has a copy of a slope that is penalised once.
    objective = Objective(
        problem.family, scaled.columns, targets, problem.normalised_weights, l1, l2
    )
    objective.may_vanish |= bool(problem.weightless_classes.size)
    return objective


def _next_state(run: Iterator[State | None]) -> Working[State]:
    while (state := next(run)) is None:
        yield None
    return state


def _joint_status(statuses: list[Status]) -> Status:
    worst_first = (steps.RUNNING, steps.SEPARATED, steps.STALLED, steps.CONVERGED)
    return min(statuses, key=worst_first.index)


def _run(
    objective: Objective,
    chosen: type[Lbfgs | Newton],
    rule: StoppingRule,
    preconditioners: Preconditioners,
    start: Floats | None,
) -> Iterator[State | None]:
    method = chosen(objective, preconditioners)
    point = None
    if start is not None:
        point = yield from warm_start(objective, start)
    elif chosen is Lbfgs:
        point = yield from subsample_start(objective)
    point = point or (yield from objective.at_zero())
    decrements: list[float] = []
    length = 1.0
    for number in itertools.count(1):
        point, found = yield from iterate(objective, method, point, number, length)
        patience = IDLE_ITERATIONS if rule.shown and isinstance(method, Lbfgs) else 1
        status = rule.status(objective, point, found, decrements, patience)
        decrements.append(found.decrement)
        if isinstance(method, Lbfgs) and _needs_newton(objective, point, rule, found):
            method = Newton(objective, preconditioners, direct=not objective.columns.sparse)
            status, decrements = steps.RUNNING, []
        # While the curvature is falling, one step after another is too short by about as much.
        adapts = isinstance(method, Lbfgs) and not (objective.has_l1 or objective.is_small)
        length = min(max(found.best_length, 1.0), 2.0) if adapts else 1.0
        yield State(point.weights, point.loss, status)


def _needs_newton(objective: Objective, point: Point, rule: StoppingRule, found: Iteration) -> bool:
    """Whether L-BFGS should leave the rest to Newton's method."""
    if objective.may_lack_optimum and found.decrement <= max(rule.tol, 1e-3):
        return True  # Only a Newton step tells an optimum from a slope that flattens for ever.
    if objective.columns.sparse and not objective.has_l1 and found.decrement > WILD_DECREMENT:
        return True  # A rare column has lost its curvature, and the remembered steps now mislead.
    in_use = len(point.weights) * int(point.weights.any(axis=0).sum())
    if in_use > (MOST_L1_WEIGHTS if objective.has_l1 else MOST_WEIGHTS_TO_SOLVE):
        return False
    if objective.has_l1 and found.decrement <= max(rule.tol, 1e-4):
        return True  # It settles which weights are exactly zero.
    return found.number >= LBFGS_PATIENCE or found.stuck
