"""The optimum of a hinge loss (a linear SVM), by Mehrotra's primal-dual interior-point method.

Subgradient descent only creeps towards the corners on which that optimum lies. So the loss is
restated as a quadratic programme. Each row has a slack, which is its loss, and a surplus:

    sign * logit + slack - surplus = margin,      slack >= 0,  surplus >= 0

Its dual variables are alpha, from 0 to 1, and beta = 1 - alpha. At the optimum alpha * surplus and
beta * slack are 0 (complementary slackness). Each iteration is a Newton step that shrinks those
products together. Their sum is the duality gap, which bounds the distance to the least objective.

An L1 penalty is a hinge too: |w| = w + 2 max(0, -w). Each weight then counts as one more row.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.matrix import Matrix
from linclass.core.products import dot, gram
from linclass.fit import steps
from linclass.fit.problem import Problem
from linclass.fit.solvers.design_matrix import DesignMatrix, design_matrix
from linclass.fit.solvers.hessian import SLICE, solve
from linclass.fit.solvers.scaled import scale_sparse_matrix
from linclass.fit.solvers.warm_start import is_far, without_idle_terms
from linclass.fit.steps import Step

USUAL_GAP = 1e-9
# A step stops this far along the way to the nearest bound.
STEP_SHARE = 0.995
# It stands in for the penalty of a weight that has none, where the system required one.
LEAST_CURVATURE = 1e-10


class Iterate(NamedTuple):
    """The primal and dual variables, or a change in them."""

    weights: Floats
    alpha: Floats
    beta: Floats
    surplus: Floats
    slack: Floats

    def moved(self, change: "Iterate", length: float) -> "Iterate":
        return Iterate(*(at + length * by for at, by in zip(self, change, strict=True)))

    def longest_step(self, change: "Iterate") -> float:
        """The longest step that keeps all but the weights at 0 or more."""
        fastest = max(float((-by / at).max()) for at, by in zip(self[1:], change[1:], strict=True))
        return 1 / max(fastest, 1e-9)


class HingeFit:
    """One output's problem, on centred and scaled columns."""

    def __init__(
        self, problem: Problem, columns: DesignMatrix, scale: Floats, targets: Floats, start: Floats
    ) -> None:
        self.columns, self.signs, self.normalised_weights = (
            columns,
            2 * targets - 1,
            problem.normalised_weights,
        )
        self.l1 = np.append(0.0, problem.l1 / scale)
        self.l2 = np.append(0.0, problem.l2 / scale / scale)
        self.l1_terms = np.flatnonzero(self.l1)
        self.costs = np.append(self.normalised_weights, 2 * self.l1[self.l1_terms])
        self.required = np.append(np.full(len(targets), problem.family.margin), 0.0 * self.l1_terms)
        excess, half = self.margins(start) - self.required, np.full(len(self.costs), 0.5)
        self.at = Iterate(start, half, half, excess.clip(0) + 1, (-excess).clip(0) + 1)
        self.infeasibility = 1.0
        """The share of the first residuals that is left."""

    def margins(self, weights: Floats) -> Floats:
        logits = self.columns.logits(weights[None])[0]
        return np.append(self.signs * logits, weights[self.l1_terms])

    def dual_sum(self, alphas: Floats) -> Floats:
        """The sum of cost * alpha * sign * x over the rows, for each weight."""
        weighted, rows = self.costs * alphas, len(self.signs)
        total: Floats = self.columns.transpose_times((self.signs * weighted[:rows])[None])[0]
        total[self.l1_terms] += weighted[rows:]
        return total

    def gap(self, at: Iterate) -> float:
        return dot(self.costs, at.alpha * at.surplus + at.beta * at.slack)

    def loss(self, weights: Floats) -> float:
        slacks = (self.required - self.margins(weights)).clip(0)
        return dot(self.normalised_weights, slacks[: len(self.normalised_weights)])

    def value(self, weights: Floats) -> float:
        penalty = dot(self.l2 * weights, weights) / 2 + dot(self.l1, np.abs(weights))
        return self.loss(weights) + penalty

    def is_within(self, share: float) -> bool:
        """Whether the objective is provably within this share of its least value."""
        value = self.value(self.at.weights)
        # Setting weights to exactly 0 moves rows off their margins, and that counts too.
        gap = self.gap(self.at) + max(self.value(self.sparse_weights()) - value, 0)
        if np.ptp(self.signs[self.normalised_weights > 0]) == 0:
            value += 1  # With every row on one side, the least value is 0.
        return value == 0 or max(gap / value, self.infeasibility) <= share

    def sparse_weights(self) -> Floats:
        """The weights, with an exact 0 for each that the L1 penalty holds there."""
        at, weights = self.at, self.at.weights.copy()
        is_zero = np.maximum(at.surplus / at.alpha, at.slack / at.beta) < 1e-4
        weights[self.l1_terms[is_zero[len(self.signs) :]]] = 0
        return weights

    def advance(self) -> Working[None]:
        at = self.at
        ratios = at.slack / at.beta + at.surplus / at.alpha
        solved = yield from self._newton_system(self.costs / ratios)
        dual_residual = self.dual_sum(at.alpha) - self.l2 * at.weights - self.l1
        primal_residual = self.required - self.margins(at.weights) - at.slack + at.surplus

        def towards(aim_above: Floats | float, aim_below: Floats | float) -> Iterate:
            """The step that would bring alpha * surplus and beta * slack to these aims."""
            above = aim_above / at.alpha - at.surplus
            below = aim_below / at.beta - at.slack
            wanted = primal_residual + above - below
            weights = solved(dual_residual + self.dual_sum(wanted / ratios))
            alpha = (wanted - self.margins(weights)) / ratios
            surplus = above - at.surplus * alpha / at.alpha
            return Iterate(weights, alpha, -alpha, surplus, below + at.slack * alpha / at.beta)

        # The predictor aims at 0, which shows how much the corrector can ask and must make up.
        predictor, gap = towards(0.0, 0.0), self.gap(at)
        yield None
        left = self.gap(at.moved(predictor, min(1.0, at.longest_step(predictor)))) / gap
        aim = left**3 * gap / (2 * self.costs.sum())
        change = towards(
            aim - predictor.alpha * predictor.surplus, aim - predictor.beta * predictor.slack
        )
        length = min(1.0, STEP_SHARE * at.longest_step(change))
        self.at, self.infeasibility = at.moved(change, length), self.infeasibility * (1 - length)

    def _newton_system(self, curvature: Floats) -> Working[Callable[[Floats], Floats]]:
        """A function that solves (X' diag(curvature) X + the penalty's Hessian) step = b."""
        (terms, rows), diagonal = self.columns.shape, self.l2.copy()
        diagonal[self.l1_terms] += curvature[rows:]
        if terms > 2 * rows and not len(self.l1_terms):
            return _dual_system(self.columns, curvature[:rows], diagonal)
        matrix, chunk = np.diag(diagonal), max(SLICE // terms**2, 128)
        if self.columns.sparse:
            matrix += self.columns.gram(curvature[:rows])
        else:
            roots = np.sqrt(curvature[:rows])
            for start in range(0, rows, chunk):
                piece = slice(start, start + chunk)
                matrix += gram(self.columns.by_term[:, piece] * roots[piece])
                yield None
        return lambda right_side: solve(matrix, right_side)


def _dual_system(
    columns: DesignMatrix, curvature: Floats, diagonal: Floats
) -> Callable[[Floats], Floats]:
    """The same solution for a wide table, with an unknown for each row and the intercept.

    It divides by the diagonal, which under L1 falls towards 0 for each weight in use.
    """
    reciprocals = np.append(0.0, 1 / np.where(diagonal > 0, diagonal, LEAST_CURVATURE)[1:])
    roots, ones = np.sqrt(reciprocals), columns.by_term[0]
    kernel = gram(columns.by_term[1:].T * roots[columns.dense_terms[1:]])
    if block := columns.sparse_matrix:
        kernel += block.scaled(roots[block.columns]).overlaps()
    kernel += np.diag(1 / np.maximum(curvature, 1e-30))
    # Without an intercept, the last equation only says that its step is 0.
    matrix = np.block([[kernel, -ones[:, None]], [-ones, 1 - ones[0]]])

    def solved(right_side: Floats) -> Floats:
        free_logits = columns.logits((right_side * reciprocals)[None])[0]
        found = np.linalg.solve(matrix, np.append(free_logits, -right_side[0]))
        step: Floats = (right_side - columns.transpose_times(found[None, :-1])[0]) * reciprocals
        step[0] = found[-1]
        return step

    return solved


def _scaling(problem: Problem) -> Working[tuple[DesignMatrix, Floats, Floats]]:
    """The columns, with each one's centre and scale."""
    X = problem.X if problem.X.is_sparse else Matrix.of(problem.X.dense())
    columns = yield from design_matrix(X, "C", problem.has_intercept)
    numbers, dense = columns.by_term[1:], columns.dense_terms[1:] - 1
    centre, scale, varies = np.zeros(X.shape[1]), np.ones(X.shape[1]), np.ones(X.shape[1], bool)
    numbers[:, problem.normalised_weights == 0] = numbers[:, [problem.normalised_weights.argmax()]]
    if problem.has_intercept:
        centre[dense] = numbers @ problem.normalised_weights
        reach = numbers.max(axis=1) / 2 - numbers.min(axis=1) / 2
    else:
        reach = np.abs(numbers).max(axis=1)
    varies[dense] = reach > 1e-15 * np.abs(centre[dense])
    scale[dense] = np.where(varies[dense], np.hypot(reach, np.sqrt(problem.l2) + problem.l1), 1.0)
    numbers -= centre[dense, None]
    numbers *= (varies / scale)[dense, None]
    scale_sparse_matrix(columns, problem, scale)
    return columns, centre, scale


def minimize_hinge(
    problem: Problem, tol: float | None, max_iter: int, start: Step | None
) -> Iterator[Step | None]:
    zeros = np.zeros((problem.output_count, problem.X.shape[1]))
    first = start or Step(0, zeros, zeros[:, 0], problem.loss_at_zero)
    yield replace(first, iteration=0)
    columns, centre, scale = yield from _scaling(problem)
    starts = np.column_stack([first.intercept + first.coef @ centre, first.coef * scale])
    starts = without_idle_terms(columns, starts)
    if is_far(starts, columns.logits(starts)):
        starts[:] = 0
    fits = [
        HingeFit(problem, columns, scale, targets, weights)
        for targets, weights in zip(problem.targets, starts, strict=True)
    ]
    share = USUAL_GAP if tol is None else max(tol**2 / 2, USUAL_GAP)
    unfinished = fits
    for iteration in range(1, max_iter + 1):
        for fit in unfinished:
            yield from fit.advance()
        unfinished = [fit for fit in unfinished if not fit.is_within(share)]
        status = steps.RUNNING if unfinished else steps.CONVERGED
        if any(fit.gap(fit.at) < 1e-40 for fit in unfinished):
            status = steps.STALLED
        elif unfinished and iteration == max_iter:
            status = steps.out_of_iterations(max_iter)
        weights = np.array([fit.sparse_weights() for fit in fits])
        coef = weights[:, 1:] / scale
        loss = sum(fit.loss(own) for fit, own in zip(fits, weights, strict=True))
        yield Step(iteration, coef, weights[:, 0] - coef @ centre, loss, *status)
        if status.ending:
            return
