"""The loop that L-BFGS and Newton share: pick a direction, search along it, test the result."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from linclass.arrays import Floats, extremes
from linclass.fit import steps
from linclass.fit.method import SolverOptions
from linclass.fit.problem import Problem
from linclass.fit.redundancy import centre_levels, whole_categories
from linclass.fit.solvers.lbfgs import Lbfgs
from linclass.fit.solvers.line_search import line_search
from linclass.fit.solvers.newton import MOST_WEIGHTS_TO_SOLVE, Newton
from linclass.fit.solvers.objective import Objective, Point, steepest_slope
from linclass.fit.solvers.preconditioner import MAIN_AXES, Preconditioners, scattered
from linclass.fit.solvers.scaled import Scaled, scaling
from linclass.fit.solvers.stopping import (
    IDLE_ITERATIONS,
    Attempt,
    StoppingRule,
    distance_to_optimum,
)
from linclass.fit.solvers.warm_start import is_far, without_idle_terms
from linclass.fit.steps import Step, Verdict
from linclass.jobs import Working
from linclass.products import dot

LBFGS_PATIENCE, MOST_TOGETHER = 100, 32
# Under L1 each Newton step solves many systems.
MOST_L1_WEIGHTS = 600
WILD_DISTANCE = 100
# A first guess is made from this many rows, and taken at this distance from their own optimum.
ROWS_PER_WEIGHT, FEWEST_SAMPLED = 100, 4000
CLOSE_GUESS, MOST_GUESSES = 0.2, 5


class Directions(Protocol):
    def direction(self, point: Point, gradient: Floats) -> Working[Floats]: ...


class Standing(NamedTuple):
    weights: Floats
    loss: float
    verdict: Verdict


def minimize(
    problem: Problem, method: type[Lbfgs | Newton], options: SolverOptions
) -> Iterator[Step | None]:
    near, max_iter = options.resume or options.near, options.max_iter
    outputs, features = problem.output_count, problem.X.shape[1]
    yield Step(0, np.zeros((outputs, features)), np.zeros(outputs), problem.loss_at_zero)

    scaled = yield from scaling(problem)
    rule = StoppingRule(options.tol, problem, scaled, options.shown)
    preconditioners = Preconditioners()
    is_free = problem.has_intercept and problem.l1 == 0 == problem.l2
    categories = whole_categories(problem.X, problem.shares) if is_free else []

    def runs_of(count: int, start: Floats | None) -> list[Iterator[Standing | None]]:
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
    latest: dict[int, Standing] = {}
    for iteration in range(1, max_iter + 1):
        if iteration == MOST_TOGETHER and len(runs) < problems:
            runs = runs_of(problems, latest.pop(0).weights)
        for index, run in enumerate(runs):
            if index not in latest or latest[index].verdict.ending is None:
                latest[index] = yield from _next_standing(run)
        verdict = _joint_verdict([part.verdict for part in latest.values()])
        if verdict.ending is None and iteration == max_iter:
            verdict = steps.out_of_iterations(max_iter)
        coef, intercept = scaled.to_own_units(np.vstack([part.weights for part in latest.values()]))
        centre_levels(coef, intercept, categories)
        if problem.family.ignores_common_shift:
            intercept -= intercept.mean()
        yield Step(iteration, coef, intercept, sum(part.loss for part in latest.values()), *verdict)
        if verdict.ending is not None:
            return


def scaled_objective(problem: Problem, scaled: Scaled, targets: Floats) -> Objective:
    # One strength for each term, since each is scaled differently. The intercept is free.
    l1 = np.append(0.0, problem.l1 / scaled.scale)
    l2 = np.append(0.0, problem.l2 / scaled.scale / scaled.scale)
    objective = Objective(problem.family, scaled.columns, targets, problem.shares, l1, l2)
    objective.may_vanish |= bool(problem.weightless_classes.size)
    return objective


def _next_standing(run: Iterator[Standing | None]) -> Working[Standing]:
    while (standing := next(run)) is None:
        yield None
    return standing


def _joint_verdict(verdicts: list[Verdict]) -> Verdict:
    worst_first = (steps.GOING_ON, steps.SEPARATED, steps.STALLED, steps.CONVERGED)
    return min(verdicts, key=worst_first.index)


def _run(
    objective: Objective,
    chosen: type[Lbfgs | Newton],
    rule: StoppingRule,
    preconditioners: Preconditioners,
    start: Floats | None,
) -> Iterator[Standing | None]:
    method = chosen(objective, preconditioners)
    may_guess = start is None and isinstance(method, Lbfgs)
    guess = (yield from _guessing(objective)) if may_guess else None
    if start is None:
        point = guess or (yield from _starting(objective, None))
    else:
        point = yield from _warm_start(objective, start)
    distances: list[float] = []
    length = 1.0
    for iteration in itertools.count(1):
        # Later, Newton's method may take over from a step that seemed to be the last.
        ending = rule if iteration < LBFGS_PATIENCE else None
        point, attempt = yield from iterate(objective, method, point, iteration, length, ending)
        wait = IDLE_ITERATIONS if rule.shown and not isinstance(method, Newton) else 1
        verdict = rule.judge(objective, point, attempt, distances, wait)
        distances.append(attempt.distance)
        if not isinstance(method, Newton) and _needs_newton(objective, point, rule, attempt):
            method = Newton(objective, preconditioners, outright=not objective.columns.sparse)
            verdict, distances = steps.GOING_ON, []
        # While the curvature is falling, one step after another is too short by about as much.
        adapts = not (isinstance(method, Newton) or objective.has_l1 or objective.is_small)
        length = min(max(attempt.best_length, 1.0), 2.0) if adapts else 1.0
        yield Standing(point.weights, point.loss, verdict)


def _guessing(objective: Objective) -> Working[Point | None]:
    """In a long table, some of the rows lead most of the way at a fraction of the cost."""
    rows, (outputs, terms) = len(objective.shares), objective.shape
    size = max(ROWS_PER_WEIGHT * outputs * terms, FEWEST_SAMPLED)
    if rows < 8 * size or objective.has_l1 or not objective.l2[1:].all():
        return None
    chosen = (scattered(size) * rows).astype(np.intp)
    if not objective.shares[chosen].any():
        return None
    part = objective.of_rows(chosen)
    method = Lbfgs(part, Preconditioners())
    point = at_zero = yield from _starting(part, None)
    for iteration in range(1, MOST_GUESSES + 1):
        point, attempt = yield from iterate(part, method, point, iteration)
        if attempt.distance < CLOSE_GUESS:
            break
    guess = yield from _starting(objective, point.weights)
    return guess if guess.value < at_zero.value else None  # A wild row may not have been drawn.


def _warm_start(objective: Objective, weights: Floats) -> Working[Point]:
    """The point at these weights, or at zero if they are too far out to be of use."""
    weights = without_idle_terms(objective.columns, weights)
    if objective.family.ignores_common_shift:
        # Steps keep the mean over the classes as it is, and the L2 penalty is least where it is 0.
        weights -= weights.mean(axis=0) * (objective.l1 == 0)
    point = yield from _starting(objective, weights)
    # Under a penalty, weights that beat zero are bounded, and the optimum may be as far out.
    is_bounded = (objective.has_l1 or objective.l2.any()) and point.value <= objective.value_at_zero
    if is_bounded or not is_far(objective.columns, weights):
        return point
    return (yield from _starting(objective, None))


def _starting(objective: Objective, weights: Floats | None) -> Working[Point]:
    if weights is None:
        weights, logits = np.zeros(objective.shape), np.empty(objective.targets.shape)
        for rows, _ in objective.pieces:
            logits[:, rows] = 0
            yield None
    else:
        logits = yield from objective.multiplying(weights)
    return (yield from objective.evaluating(weights, logits))


def iterate(
    objective: Objective,
    method: Directions,
    point: Point,
    iteration: int,
    length: float = 1.0,
    rule: StoppingRule | None = None,
) -> Working[tuple[Point, Attempt]]:
    """One step. `length` is the multiple of it that is tried first.

    After a step that `rule` lets go unchecked the fit ends, so the logits are left as they were.
    """
    gradient = yield from objective.differentiating(point)
    direction = yield from method.direction(point, gradient)
    if isinstance(method, Lbfgs) and method.is_fresh:
        length = 1.0
    fall = objective.promised_fall(point, gradient, direction)
    slope = steepest_slope(gradient, point.weights, objective.l1) if objective.has_l1 else gradient
    distance = distance_to_optimum(objective, point, slope, fall)
    attempt = Attempt(iteration, slope, direction, fall, distance)
    if rule and rule.needs_no_search(objective, attempt):
        loss = point.loss + dot(gradient - objective.l2 * point.weights, direction)
        return point._replace(weights=point.weights + direction, loss=loss), attempt

    logit_change = yield from objective.multiplying(direction)
    lower = None
    if fall > 0:
        lower, length = yield from line_search(
            objective, point, direction, logit_change, fall, length
        )
    largest_move = max(map(abs, extremes(logit_change.ravel())))
    return lower or point, attempt._replace(
        largest_move=largest_move, stuck=lower is None, best_length=length
    )


def _needs_newton(objective: Objective, point: Point, rule: StoppingRule, attempt: Attempt) -> bool:
    """Whether L-BFGS should leave the rest to Newton's method."""
    if objective.may_lack_optimum and attempt.distance <= max(rule.tol, 1e-3):
        return True  # Only a Newton step tells an optimum from a slope that flattens for ever.
    if objective.columns.sparse and not objective.has_l1 and attempt.distance > WILD_DISTANCE:
        return True  # A rare column has lost its curvature, and the remembered steps now mislead.
    in_use = len(point.weights) * int(point.weights.any(axis=0).sum())
    if in_use > (MOST_L1_WEIGHTS if objective.has_l1 else MOST_WEIGHTS_TO_SOLVE):
        return False
    if objective.has_l1 and attempt.distance <= max(rule.tol, 1e-4):
        return True  # It settles which weights are exactly zero.
    return attempt.iteration >= LBFGS_PATIENCE or attempt.stuck
