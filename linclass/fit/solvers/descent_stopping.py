"""When gradient descent has converged, when it has diverged, and what it may say at its limit."""

import math
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.products import dot
from linclass.fit import steps
from linclass.fit.problem import Problem
from linclass.fit.solver import SolverOptions, suitable_methods
from linclass.fit.solvers.design_matrix import DesignMatrix, cached_slices
from linclass.fit.steps import Status, Step

USUAL_TOL = 1e-5
# An objective this many times its starting value has diverged: at any time, or after the last pass.
RUNAWAY, ENDED_HIGH = 1e6, 10.0
HUGE, NEGLIGIBLE = 1e100, 1e-12


class FullBatch(NamedTuple):
    """The gradient and the objective over all the rows."""

    gradient: Floats
    loss: float
    value: float
    """The loss plus the penalty."""
    separates: bool
    """Whether the weights prove that there is no optimum, by getting every row right."""


class DescentStopping:
    def __init__(
        self, problem: Problem, options: SolverOptions, start: float, mean: Floats, spread: Floats
    ) -> None:
        """Takes the objective at the start, and the columns' `means_and_spreads`."""
        self.problem, self.mean, self.spread = problem, mean, spread
        self.tol = USUAL_TOL if options.tol is None else options.tol
        self.summed = options.summed
        # From a start that is already good, some wavering is not the fault of the rate.
        # If no weights do better than zeros, a rise is no fault.
        self.start = max(start, problem.loss_at_zero) if problem.loss_at_zero else HUGE / RUNAWAY
        self.optimum: Step | None = None

    def has_diverged(self, full: FullBatch) -> bool:
        return not full.value <= RUNAWAY * max(self.start, 1)

    def has_converged(self, weights: Floats, full: FullBatch) -> Working[bool]:
        if self.tol == 0:
            return False
        if self.problem.family.counts_only_mistakes:
            return full.separates  # A gradient of 0 is not enough: mistakes may cancel in it.
        if full.separates or self._gradient_norm(full) > self.tol:
            return False
        # The gradient is also small on a plateau, however far that is from the optimum.
        if self.optimum is None:
            self.optimum = yield from self._solving(Step.at(0, weights, full.loss))
        loss, coef = self.optimum.loss, self.problem.family.slopes(self.optimum.coef)
        assert loss is not None
        least = loss + self.problem.l2 * dot(coef, coef) / 2
        is_near = full.value - least <= self.tol * max(least, NEGLIGIBLE)
        return is_near and not self.optimum.unbounded

    def at_limit(self, full: FullBatch, passes: int) -> Status:
        if self.problem.family.counts_only_mistakes:
            return steps.CONVERGED if full.separates else steps.still_mistaken(passes)
        # The gradient of a cross-entropy is bounded, so too large a rate may thrash for ever
        # without overflowing. A first few passes may overshoot and still recover.
        if full.value > ENDED_HIGH * self.start and passes >= 10:
            return steps.DIVERGED
        if full.separates or (self.optimum and self.optimum.unbounded):
            return steps.SEPARATED
        return steps.out_of_passes(passes, loss_rose=full.value > 1.001 * self.start)

    def _gradient_norm(self, full: FullBatch) -> float:
        """The gradient's length on standardised columns, relative to the objective."""
        gradient = full.gradient / (self.problem.total_weight if self.summed else 1)
        intercept, slopes = gradient[:, :1], gradient[:, 1:]
        scaled = np.hstack([intercept, (slopes - intercept * self.mean) / self.spread])
        value = min(full.value, self.problem.loss_at_zero)  # The minimum is below both.
        return math.sqrt(dot(scaled, scaled) / max(value, NEGLIGIBLE))

    def _solving(self, near: Step) -> Working[Step]:
        """Where a second-order solver ends, from `near`. If none suits, `near` itself."""
        solver = next((it() for it in suitable_methods(self.problem) if not it.is_descent), None)
        last = near
        if solver:
            options = SolverOptions(self.tol, solver.iteration_limit, near=near)
            for step in solver.solve(self.problem, options):
                last = step or last
                yield None
        return last


def means_and_spreads(columns: DesignMatrix, problem: Problem) -> Working[tuple[Floats, Floats]]:
    """Each column's mean, and its standard deviation with the penalty counted in."""
    centre = columns.transpose_times(problem.normalised_weights[None])[0] * problem.has_intercept
    spread = np.empty_like(centre)
    for block in columns.sparse:
        with np.errstate(all="ignore"):
            mean_square = block.squares_transpose_times(problem.normalised_weights[None])[0]
            spread[block.columns] = np.sqrt(np.abs(mean_square - centre[block.columns] ** 2))
    dense, deviations = columns.dense_terms, np.zeros(len(columns.by_term))
    for rows in cached_slices(columns.by_term):
        offsets = (columns.by_term[:, rows] - centre[dense, None]) * np.sqrt(
            problem.normalised_weights[rows]
        )
        # Dividing by the largest first, and hypot, add squares without overflow or underflow.
        largest = np.abs(offsets).max(axis=1).clip(1e-300)
        lengths = largest * np.linalg.norm(offsets / largest[:, None], axis=1)
        deviations = np.hypot(deviations, lengths)
        yield None
    spread[dense] = deviations
    spread = np.hypot(spread, np.sqrt(problem.l2))
    return centre[1:], np.where(spread > 1e-14 * np.abs(centre), spread, np.inf)[1:]
