"""The loop that L-BFGS and Newton share: pick a direction, search along it, test the result."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linclass.arrays import Floats
from linclass.fit import steps
from linclass.fit.design import Design
from linclass.fit.lbfgs import Lbfgs
from linclass.fit.line_search import line_search
from linclass.fit.newton import Newton
from linclass.fit.objective import Objective, Point
from linclass.fit.problem import Problem
from linclass.fit.steps import Step, Verdict, Working

# Below this distance from the optimum, rounding error may hide any gain.
ROUNDING_DISTANCE = 3e-6
SEPARATED_LOSS = 1e-6
PERFECT_FIT = 1e-24


class Progress(NamedTuple):
    weights: Floats
    loss: float
    verdict: Verdict


def minimize(problem: Problem, solver: str, tol: float, max_iter: int) -> Iterator[Step | None]:
    outputs, features = len(problem.targets), problem.X.shape[1]
    start_loss = problem.loss.evaluate(np.zeros((outputs, 1)), problem.targets[:, :1]).losses[0]
    yield Step(0, np.zeros((outputs, features)), np.zeros(outputs), float(start_loss))

    design = Design(problem)
    # Outputs that do not affect each other are separate problems, advanced side by side.
    parts = [problem.targets] if problem.loss.couples_outputs else problem.targets[:, None]
    runs = [_run(Objective(problem, design, part), solver, tol) for part in parts]
    latest: dict[int, Progress] = {}
    for iteration in range(1, max_iter + 1):
        for index, run in enumerate(runs):
            if index not in latest or latest[index].verdict.ending is None:
                latest[index] = yield from _next_progress(run)
        verdict = _joint_verdict([part.verdict for part in latest.values()])
        if verdict.ending is None and iteration == max_iter:
            verdict = steps.out_of_iterations(max_iter)
        coef, intercept = design.to_own_units(np.vstack([part.weights for part in latest.values()]))
        if problem.loss.couples_outputs:
            intercept -= intercept.mean()
        yield Step(iteration, coef, intercept, sum(part.loss for part in latest.values()), *verdict)
        if verdict.ending is not None:
            return


def _next_progress(run: Iterator[Progress | None]) -> Working[Progress]:
    while (progress := next(run)) is None:
        yield None
    return progress


def _joint_verdict(verdicts: list[Verdict]) -> Verdict:
    worst_first = (steps.GOING_ON, steps.SEPARATED, steps.STALLED, steps.CONVERGED)
    return min(verdicts, key=worst_first.index)


def _run(objective: Objective, solver: str, tol: float) -> Iterator[Progress | None]:
    method = Lbfgs(objective) if solver == "lbfgs" else Newton(objective)
    point = objective.origin()
    while True:
        gradient = objective.gradient(point)
        yield None
        direction = yield from method.direction(point, gradient)
        score_change = objective.design.scores(direction)
        fall = objective.promised_fall(point, gradient, direction)
        # The gradient's length, in units set by the curvature and by the objective's size.
        distance = math.sqrt(abs(fall) / point.value)
        lower = None
        if fall > 0:
            lower = yield from line_search(objective, point, direction, score_change, fall)
        point = lower or point

        verdict = _judge(objective, point, score_change, distance, tol, stuck=lower is None)
        if isinstance(method, Lbfgs) and objective.may_lack_optimum and distance <= tol:
            # Only a Newton step tells an optimum from a slope that flattens for ever.
            method, verdict = Newton(objective), steps.GOING_ON
        yield Progress(point.weights, point.loss, verdict)


def _judge(
    objective: Objective,
    point: Point,
    score_change: Floats,
    distance: float,
    tol: float,
    *,
    stuck: bool,
) -> Verdict:
    if objective.may_lack_optimum:
        if point.loss < SEPARATED_LOSS and np.abs(point.error[:, objective.shares > 0]).max() < 0.5:
            return steps.SEPARATED
        # Near an optimum Newton's steps vanish. Steps that gain nothing, yet still move some
        # scores by about 1, are pushing separable rows towards certainty.
        if np.abs(score_change).max() > 0.25 and not (stuck and distance > ROUNDING_DISTANCE):
            return steps.SEPARATED if distance <= ROUNDING_DISTANCE else steps.GOING_ON
    if (
        distance <= max(tol, 1e-11)
        or point.value < PERFECT_FIT * (not objective.loss.rewards_certainty)
        or point.value == 0
    ):
        return steps.CONVERGED
    if stuck:
        return steps.CONVERGED if distance <= ROUNDING_DISTANCE else steps.STALLED
    return steps.GOING_ON
