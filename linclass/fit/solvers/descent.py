"""Gradient descent as the textbooks have it, on exactly the matrix given:

    gradient = X.T @ error(X @ weights, Y)     the family gives the error, such as P - Y
    weights  = weights - rate * gradient       or whatever the update rule makes of it

X has a column of ones. Batch descent uses every row in each update; stochastic descent uses
one row, or a few. Weights are (outputs x terms), and term 0 is the intercept.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple, cast

import numpy as np

from linclass.arrays import Floats, Indices
from linclass.fit import steps
from linclass.fit.method import Method, SolverOptions, suitable_methods
from linclass.fit.problem import Problem
from linclass.fit.solvers.columns import Columns, cached_slices, columns_of
from linclass.fit.solvers.mistakes import Lookout, can_skip
from linclass.fit.solvers.sweeps import Sweep, can_sweep
from linclass.fit.steps import Memory, Step, Verdict
from linclass.jobs import Working, complete
from linclass.products import dot

USUAL_TOL = 1e-5
UPDATES_PER_HEARTBEAT = 32
# In multiplications. Past these, each update has a pause, and so has the work before the first.
LONG_UPDATE, LONG_START = 100_000, 5_000_000
# An objective this many times its starting value has diverged: at any time, or after the last pass.
RUNAWAY, ENDED_HIGH = 1e6, 10.0
HUGE, NEGLIGIBLE = 1e100, 1e-12


Update = Callable[[Floats, Floats, float, Memory], tuple[Floats, Memory]]
"""An update rule: from weights, gradient, rate and memory to new weights and memory."""


class Derivation(NamedTuple):
    logits: Floats
    error: Floats
    penalty_gradient: Floats
    gradient: Floats


class Survey(NamedTuple):
    """How some weights do over all the rows."""

    gradient: Floats
    loss: float
    value: float
    """The loss plus the penalty."""
    separates: bool
    """Whether they prove that there is no optimum, by getting every row right."""


class Descent:
    def __init__(self, problem: Problem, method: Method, options: SolverOptions) -> None:
        self.problem = problem
        self.method = method
        self.options = options
        self.l2 = np.append(0.0, np.full(problem.X.shape[1], problem.l2))
        self._optimum: Step | None = None

    def derive(self, weights: Floats, rows: Indices | None) -> Derivation:
        """The gradient over `rows` (None for all), and the quantities on the way to it."""
        problem = self.problem
        X = self._columns if rows is None else self._columns.of_rows(rows)
        chosen = slice(None) if rows is None else rows
        logits = X.logits(weights)
        error = problem.family.error(logits, problem.targets[:, chosen])
        gradient = X.correlate(error * problem.row_weights[chosen])
        return Derivation(logits, error, *self._penalised(gradient, weights, X.shape[1]))

    def _penalised(self, total: Floats, weights: Floats, rows: int) -> tuple[Floats, Floats]:
        """The penalty's gradient and the whole gradient, from the sum over a batch's rows."""
        # A batch stands for its share of the whole table, and bears that share of the penalty.
        batch_weight = self.problem.total_weight * rows / len(self.problem.y)
        penalty_gradient = self.l2 * weights
        if self.options.summed:
            penalty_gradient *= batch_weight
        else:
            total = total / batch_weight
        return penalty_gradient, total + penalty_gradient

    def steps(self, update: Update) -> Iterator[Step | None]:
        """The whole fit. The last Step has an ending."""
        options = self.options
        weights, memory, iteration = self._start()
        each_update, first_iteration = options.each_update, iteration
        tol = USUAL_TOL if options.tol is None else options.tol
        first = iteration // (
            self.method.updates_per_pass(len(self.problem.y)) if each_update else 1
        )
        # A fit that is resumed at its limit gets as many passes again.
        passes = range(first, (first // options.max_iter + 1) * options.max_iter)
        beginning = self._beginning(weights)
        is_long = len(self.problem.y) * weights.size > LONG_START
        whole, spread = (yield from beginning) if is_long else complete(beginning)
        start_value = whole.value
        if self.problem.loss_at_zero == 0:
            start_value = HUGE / RUNAWAY  # No weights do better than zeros, so a rise is no fault.
        verdict = steps.GOING_ON
        for pass_number in passes:
            before = weights, whole.loss
            order, size = self._order(pass_number), self.method.batch_size or len(self.problem.y)
            sweep = None if each_update else self._sweep(pass_number)
            lookout = None if sweep or order is None else self._lookout(order)
            batches = range(0, len(self.problem.y), size)
            done = iteration % len(batches) if each_update else 0
            for batch, start in enumerate(batches[done:], done):
                rows = None if order is None else order[start : start + size]
                rate = self._rate(pass_number, batch)
                if batch == 0 or each_update:
                    known_loss = None if batch and iteration > first_iteration else whole.loss
                    yield _step(iteration, weights, known_loss, verdict, memory, rows, rate)
                    iteration += 1
                elif batch % UPDATES_PER_HEARTBEAT == 0 or size * weights.size > LONG_UPDATE:
                    yield None
                if sweep and order is not None:
                    weights = yield from sweep.through(self.problem, self._columns, order, weights)
                    break
                if lookout and lookout.are_right(weights, start, size):
                    continue
                with np.errstate(all="ignore"):
                    gradient = (whole if rows is None else self.derive(weights, rows)).gradient
                    weights, memory = update(weights, gradient, rate, memory)
                if each_update and not np.abs(weights).max() < 1e150:
                    break
            whole = yield from self._surveying(weights)
            if not whole.value <= RUNAWAY * max(start_value, 1):
                kept = (weights, whole.loss) if whole.value < HUGE else before
                yield _step(iteration, *kept, steps.DIVERGED)
                return
            if tol > 0 and (yield from self._has_converged(weights, whole, spread, tol)):
                verdict = steps.CONVERGED
                break
        else:
            if self._optimum and self._optimum.unbounded:
                whole = whole._replace(separates=True)
            verdict = _verdict_at_limit(self.problem, whole, start_value, len(passes))
        yield _step(iteration, weights, whole.loss, verdict, memory)

    def _start(self) -> tuple[Floats, Memory, int]:
        """The first weights, with the rule's memory and the iteration that they belong to."""
        weights = np.full((self.problem.output_count, len(self.l2)), float(self.options.start))
        memory, iteration = Memory(), 0
        if resume := self.options.resume:
            weights = np.column_stack([resume.intercept, resume.coef])
            memory, iteration = resume.memory, resume.iteration
        if not self.problem.has_intercept:
            weights[:, 0] = 0
        return weights, memory, iteration

    def _rate(self, passes: int, updates_in_pass: int) -> float:
        options = self.options
        if options.decays:
            return options.learning_rate / (1 + passes + updates_in_pass) + options.rate_floor
        return options.learning_rate

    def _beginning(self, weights: Floats) -> Working[tuple[Survey, tuple[Floats, Floats]]]:
        self._columns = yield from columns_of(
            self.problem.X, self._layout, self.problem.has_intercept
        )
        spread = yield from _spread_of(self._columns, self.problem)
        return (yield from self._surveying(weights)), spread

    @property
    def _layout(self) -> Literal["C", "F"]:
        """Batches take whole rows, which then lie contiguous."""
        return "F" if self.method.is_stochastic else "C"

    @cached_property
    def _columns(self) -> Columns:
        return complete(columns_of(self.problem.X, self._layout, self.problem.has_intercept))

    def _order(self, pass_number: int) -> Indices | None:
        """The rows as the batches of a pass take them. None if every update takes all."""
        if not self.method.is_stochastic:
            return None
        order = np.arange(len(self.problem.y), dtype=np.intp)
        if self.options.shuffle:
            seed = None if self.options.seed is None else (self.options.seed, pass_number)
            np.random.default_rng(seed).shuffle(order)
        return order

    def _sweep(self, pass_number: int) -> Sweep | None:
        """The rates of a whole pass, if sweeps.py has a quicker way through its updates."""
        problem, size = self.problem, self.method.batch_size
        if not size or not can_sweep(self.method, problem):
            return None
        batch_rows = np.bincount(np.arange(len(problem.y)) // size)
        batch_weights = problem.total_weight * batch_rows / len(problem.y)
        rates = np.full(
            len(batch_rows), self._rate(pass_number, cast(int, np.arange(len(batch_rows)))), float
        )
        rates /= 1 if self.options.summed else batch_weights
        sweep = Sweep(size, rates, kept=1 - rates * batch_weights * problem.l2)
        return sweep if sweep.suits(problem, self._columns) else None

    def _lookout(self, order: Indices) -> Lookout | None:
        suits = can_skip(self.method, self.problem, self._columns)
        return Lookout(self.problem, self._columns, order) if suits else None

    def _surveying(self, weights: Floats) -> Working[Survey]:
        problem, family = self.problem, self.problem.family
        total, loss = np.zeros_like(weights), 0.0
        all_right = np.full(len(weights), problem.may_lack_optimum or family.counts_only_mistakes)
        for rows, X in self._columns.pieces(len(weights)):
            targets, shares = problem.targets[:, rows], problem.shares[rows]
            with np.errstate(all="ignore"):
                logits = X.logits(weights)
                total += X.correlate(family.error(logits, targets) * problem.row_weights[rows])
                loss += dot(shares, family.evaluate(logits, targets).losses)
                if all_right.any():
                    all_right &= family.is_right(logits, targets)[:, shares > 0].all(axis=1)
            yield None
        needs_all = family.couples_outputs or family.counts_only_mistakes
        separates = bool(all_right.all() if needs_all else all_right.any())
        with np.errstate(all="ignore"):
            gradient = self._penalised(total, weights, len(problem.y))[1]
            return Survey(gradient, loss, loss + dot(self.l2 * weights, weights) / 2, separates)

    def _has_converged(
        self, weights: Floats, whole: Survey, spread: tuple[Floats, Floats], tol: float
    ) -> Working[bool]:
        if self.problem.family.counts_only_mistakes:
            return whole.separates  # A gradient of 0 is not enough: mistakes may cancel in it.
        if whole.separates or self._distance(whole, *spread) > tol:
            return False
        # The gradient is also small on a plateau, however far that is from the optimum.
        here = _step(0, weights, whole.loss, steps.GOING_ON)
        optimum = self._optimum = self._optimum or (yield from _optimum(self.problem, here, tol))
        assert optimum.loss is not None
        least = optimum.loss + self.problem.l2 * dot(optimum.coef, optimum.coef) / 2
        return not optimum.unbounded and whole.value - least <= tol * max(least, NEGLIGIBLE)

    def _distance(self, whole: Survey, centre: Floats, spread: Floats) -> float:
        """The gradient's length as it would be on standardised columns, for this objective."""
        gradient = whole.gradient / (self.problem.total_weight if self.options.summed else 1)
        of_intercept = gradient[:, :1]
        scaled = np.hstack([of_intercept, (gradient[:, 1:] - of_intercept * centre) / spread])
        yardstick = min(whole.value, self.problem.loss_at_zero)  # The minimum is below both.
        return math.sqrt(dot(scaled, scaled) / max(yardstick, NEGLIGIBLE))


def _optimum(problem: Problem, near: Step, tol: float) -> Working[Step]:
    """Where a solver that uses curvature ends, from `near`. If none suits, `near` itself."""
    last = near
    if exact := next((it() for it in suitable_methods(problem) if not it.is_descent), None):
        for step in exact.solve(problem, SolverOptions(tol, exact.iteration_limit, near=near)):
            last = step or last
            yield None
    return last


def _spread_of(columns: Columns, problem: Problem) -> Working[tuple[Floats, Floats]]:
    """Each column's mean, and its standard deviation with the penalty counted in."""
    centre = columns.correlate(problem.shares[None])[0] * problem.has_intercept
    spread = np.empty_like(centre)
    for block in columns.sparse:
        with np.errstate(all="ignore"):
            mean_square = block.correlate_squares(problem.shares[None])[0]
            spread[block.columns] = np.sqrt(np.abs(mean_square - centre[block.columns] ** 2))
    dense, deviations = columns.dense_terms, np.zeros(len(columns.by_term))
    for rows in cached_slices(columns.by_term):
        offsets = (columns.by_term[:, rows] - centre[dense, None]) * np.sqrt(problem.shares[rows])
        # Dividing by the largest first, and hypot, add squares without overflow or underflow.
        largest = np.abs(offsets).max(axis=1).clip(1e-300)
        lengths = largest * np.linalg.norm(offsets / largest[:, None], axis=1)
        deviations = np.hypot(deviations, lengths)
        yield None
    spread[dense] = deviations
    spread = np.hypot(spread, np.sqrt(problem.l2))
    return centre[1:], np.where(spread > 1e-14 * np.abs(centre), spread, np.inf)[1:]


def _verdict_at_limit(problem: Problem, whole: Survey, start_value: float, passes: int) -> Verdict:
    if problem.family.counts_only_mistakes:
        return steps.CONVERGED if whole.separates else steps.still_mistaken(passes)
    # The gradient of a cross-entropy is bounded, so too large a rate may thrash for ever
    # without overflowing. A first few passes may overshoot and still recover.
    if whole.value > ENDED_HIGH * start_value and passes >= 10:
        return steps.DIVERGED
    if whole.separates:
        return steps.SEPARATED
    return steps.out_of_passes(passes, loss_rose=whole.value > 1.001 * start_value)


def _step(
    iteration: int,
    weights: Floats,
    loss: float | None,
    verdict: Verdict,
    memory: Memory = (),
    rows: Indices | None = None,
    rate: float | None = None,
) -> Step:
    coef, intercept = weights[:, 1:].copy(), weights[:, 0].copy()
    return Step(iteration, coef, intercept, loss, *verdict, rows, rate, memory)
