"""The optimum of a hinge loss, by Mehrotra's interior-point method.

Descent only creeps towards the kinks on which that optimum lies. So the loss is restated: each
row has a shortfall and a surplus, both 0 or more, with

    sign * logit + shortfall - surplus = margin

and costs its shortfall. It also has a pull on the weights, from 0 to 1, and a slack of 1 - pull.
At the optimum, pull * surplus and slack * shortfall are 0. Each iteration is a Newton step that
shrinks those products together, and their sum bounds the distance to the least objective.

An L1 penalty is a hinge too: |w| = w + 2 max(0, -w). Each weight then counts as one more row.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from linclass.arrays import Floats
from linclass.fit import steps
from linclass.fit.problem import Problem
from linclass.fit.solvers.columns import Columns, columns_of
from linclass.fit.solvers.hessian import SLICE, solve
from linclass.fit.solvers.scaled import scale_sparse_matrix
from linclass.fit.solvers.warm_start import is_far, without_idle_terms
from linclass.fit.steps import Step
from linclass.jobs import Working
from linclass.matrix import Matrix
from linclass.products import dot, gram

USUAL_GAP = 1e-9
# A step stops this far along the way to the nearest bound.
STEP_SHARE = 0.995
# It stands in for the penalty of a weight that has none, where the system needs one.
LEAST_STIFFNESS = 1e-10


class Iterate(NamedTuple):
    weights: Floats
    pull: Floats
    slack: Floats
    surplus: Floats
    shortfall: Floats

    def moved(self, change: "Iterate", length: float) -> "Iterate":
        return Iterate(*(at + length * by for at, by in zip(self, change, strict=True)))

    def room_for(self, change: "Iterate") -> float:
        """The longest step that keeps all but the weights at 0 or more."""
        fastest = max(float((-by / at).max()) for at, by in zip(self[1:], change[1:], strict=True))
        return 1 / max(fastest, 1e-9)


class HingeFit:
    """One output's problem, on centred and scaled columns."""

    def __init__(
        self, problem: Problem, columns: Columns, scale: Floats, targets: Floats, start: Floats
    ) -> None:
        self.columns, self.signs, self.shares = columns, 2 * targets - 1, problem.shares
        self.l1 = np.append(0.0, problem.l1 / scale)
        self.l2 = np.append(0.0, problem.l2 / scale / scale)
        self.kinked = np.flatnonzero(self.l1)
        self.costs = np.append(self.shares, 2 * self.l1[self.kinked])
        self.needs = np.append(np.full(len(targets), problem.family.margin), 0.0 * self.kinked)
        excess, half = self.margins(start) - self.needs, np.full(len(self.costs), 0.5)
        self.at = Iterate(start, half, half, excess.clip(0) + 1, (-excess).clip(0) + 1)
        self.imbalance = 1.0
        """What is left of the first mismatch between the pulls and the penalty's gradient."""

    def margins(self, weights: Floats) -> Floats:
        logits = self.columns.logits(weights[None])[0]
        return np.append(self.signs * logits, weights[self.kinked])

    def pulled(self, pulls: Floats) -> Floats:
        """What these pulls add up to, on each weight."""
        forces, rows = self.costs * pulls, len(self.signs)
        total: Floats = self.columns.correlate((self.signs * forces[:rows])[None])[0]
        total[self.kinked] += forces[rows:]
        return total

    def gap(self, at: Iterate) -> float:
        return dot(self.costs, at.pull * at.surplus + at.slack * at.shortfall)

    def loss(self, weights: Floats) -> float:
        shortfalls = (self.needs - self.margins(weights)).clip(0)
        return dot(self.shares, shortfalls[: len(self.shares)])

    def value(self, weights: Floats) -> float:
        penalty = dot(self.l2 * weights, weights) / 2 + dot(self.l1, np.abs(weights))
        return self.loss(weights) + penalty

    def is_within(self, share: float) -> bool:
        """Whether the objective is provably within this share of its least value."""
        value = self.value(self.at.weights)
        # Setting weights to exactly 0 moves rows off their margins, and that counts too.
        gap = self.gap(self.at) + max(self.value(self.settled_weights()) - value, 0)
        if np.ptp(self.signs[self.shares > 0]) == 0:
            value += 1  # With every row on one side, the least value is 0.
        return value == 0 or max(gap / value, self.imbalance) <= share

    def settled_weights(self) -> Floats:
        """With an exact 0 for each weight that lies on the L1 penalty's kink."""
        at, weights = self.at, self.at.weights.copy()
        on_kink = np.maximum(at.surplus / at.pull, at.shortfall / at.slack) < 1e-4
        weights[self.kinked[on_kink[len(self.signs) :]]] = 0
        return weights

    def advance(self) -> Working[None]:
        at = self.at
        give = at.shortfall / at.slack + at.surplus / at.pull
        solved = yield from self._newton_system(self.costs / give)
        unbalanced = self.pulled(at.pull) - self.l2 * at.weights - self.l1
        unmet = self.needs - self.margins(at.weights) - at.shortfall + at.surplus

        def towards(aim_above: Floats | float, aim_below: Floats | float) -> Iterate:
            """The step that would bring pull * surplus and slack * shortfall to these aims."""
            above = aim_above / at.pull - at.surplus
            below = aim_below / at.slack - at.shortfall
            wanted = unmet + above - below
            weights = solved(unbalanced + self.pulled(wanted / give))
            pull = (wanted - self.margins(weights)) / give
            surplus = above - at.surplus * pull / at.pull
            return Iterate(weights, pull, -pull, surplus, below + at.shortfall * pull / at.slack)

        # A trial step that aims at 0 shows how much can be asked, and what its products miss.
        trial, gap = towards(0.0, 0.0), self.gap(at)
        yield None
        left = self.gap(at.moved(trial, min(1.0, at.room_for(trial)))) / gap
        aim = left**3 * gap / (2 * self.costs.sum())
        change = towards(aim - trial.pull * trial.surplus, aim - trial.slack * trial.shortfall)
        length = min(1.0, STEP_SHARE * at.room_for(change))
        self.at, self.imbalance = at.moved(change, length), self.imbalance * (1 - length)

    def _newton_system(self, stiffness: Floats) -> Working[Callable[[Floats], Floats]]:
        """What solves (X' diag(stiffness) X + the penalty's curvature) step = right side."""
        (terms, rows), diagonal = self.columns.shape, self.l2.copy()
        diagonal[self.kinked] += stiffness[rows:]
        if terms > 2 * rows and not len(self.kinked):
            return _through_rows(self.columns, stiffness[:rows], diagonal)
        matrix, chunk = np.diag(diagonal), max(SLICE // terms**2, 128)
        if self.columns.sparse:
            matrix += self.columns.gram(stiffness[:rows])
        else:
            roots = np.sqrt(stiffness[:rows])
            for start in range(0, rows, chunk):
                piece = slice(start, start + chunk)
                matrix += gram(self.columns.by_term[:, piece] * roots[piece])
                yield None
        return lambda right_side: solve(matrix, right_side)


def _through_rows(
    columns: Columns, stiffness: Floats, diagonal: Floats
) -> Callable[[Floats], Floats]:
    """For a wide table: the same solution, with an unknown for each row and the intercept.

    It divides by the diagonal, which under L1 falls towards 0 for each weight in use.
    """
    softness = np.append(0.0, 1 / np.where(diagonal > 0, diagonal, LEAST_STIFFNESS)[1:])
    roots, ones = np.sqrt(softness), columns.by_term[0]
    overlaps = gram(columns.by_term[1:].T * roots[columns.dense_terms[1:]])
    if block := columns.sparse_matrix:
        overlaps += block.scaled(roots[block.columns]).overlaps()
    overlaps += np.diag(1 / np.maximum(stiffness, 1e-30))
    # Without an intercept, the last equation only says that its step is 0.
    matrix = np.block([[overlaps, -ones[:, None]], [-ones, 1 - ones[0]]])

    def solved(right_side: Floats) -> Floats:
        free_logits = columns.logits((right_side * softness)[None])[0]
        found = np.linalg.solve(matrix, np.append(free_logits, -right_side[0]))
        step: Floats = (right_side - columns.correlate(found[None, :-1])[0]) * softness
        step[0] = found[-1]
        return step

    return solved


def _scaling(problem: Problem) -> Working[tuple[Columns, Floats, Floats]]:
    """The columns, with each one's centre and scale."""
    X = problem.X if problem.X.is_sparse else Matrix.of(problem.X.dense())
    columns = yield from columns_of(X, "C", problem.has_intercept)
    numbers, dense = columns.by_term[1:], columns.dense_terms[1:] - 1
    centre, scale, varies = np.zeros(X.shape[1]), np.ones(X.shape[1]), np.ones(X.shape[1], bool)
    numbers[:, problem.shares == 0] = numbers[:, [problem.shares.argmax()]]
    if problem.has_intercept:
        centre[dense] = numbers @ problem.shares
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
    yield first
    columns, centre, scale = yield from _scaling(problem)
    starts = np.column_stack([first.intercept + first.coef @ centre, first.coef * scale])
    starts = without_idle_terms(columns, starts)
    if is_far(columns, starts):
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
        verdict = steps.GOING_ON if unfinished else steps.CONVERGED
        if any(fit.gap(fit.at) < 1e-40 for fit in unfinished):
            verdict = steps.STALLED
        elif unfinished and iteration == max_iter:
            verdict = steps.out_of_iterations(max_iter)
        weights = np.array([fit.settled_weights() for fit in fits])
        coef = weights[:, 1:] / scale
        loss = sum(fit.loss(own) for fit, own in zip(fits, weights, strict=True))
        yield Step(iteration, coef, weights[:, 0] - coef @ centre, loss, *verdict)
        if verdict.ending:
            return
