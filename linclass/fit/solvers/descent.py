"""Gradient descent, batch or stochastic, on exactly the matrix given:

    gradient = X.T @ error(X @ weights, Y)     the family gives the error, such as P - Y
    weights  = weights - rate * gradient       or whatever the update rule makes of it

X has a column of ones. Batch descent uses every row in each update; stochastic descent uses one
row, or a mini-batch. A pass (epoch) uses each row once. Weights are (outputs x terms), and term 0
is the intercept.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working, complete
from linclass.core.products import dot
from linclass.fit import steps
from linclass.fit.problem import Problem
from linclass.fit.solver import Solver, SolverOptions
from linclass.fit.solvers.descent_stopping import (
    HUGE,
    DescentStopping,
    FullBatch,
    means_and_spreads,
)
from linclass.fit.solvers.design_matrix import DesignMatrix, design_matrix
from linclass.fit.solvers.speedups.blocked_sgd import blocked_pass
from linclass.fit.solvers.speedups.skipping import row_skipper
from linclass.fit.steps import Memory, Step

UPDATES_PER_PAUSE = 32
# In multiplications. Past these, each update has a pause, and so has the work before the first.
LONG_UPDATE, LONG_START = 100_000, 5_000_000

Update = Callable[[Floats, Floats, float, Memory], tuple[Floats, Memory]]
"""An update rule: from weights, gradient, rate and memory to new weights and memory."""


class BatchGradient(NamedTuple):
    """The gradient over a batch of rows, and the quantities on the way to it."""

    logits: Floats
    logit_gradient: Floats
    penalty_gradient: Floats
    gradient: Floats


class Epoch(NamedTuple):
    """The plan of one pass."""

    order: Indices | None
    """The rows as the batches take them. None if one update takes all."""
    batch_size: int
    rates: Floats
    """The learning rate of each update."""

    def rows(self, batch: int) -> Indices | None:
        start = batch * self.batch_size
        return None if self.order is None else self.order[start : start + self.batch_size]


class Descent:
    def __init__(self, problem: Problem, method: Solver, options: SolverOptions) -> None:
        self.problem, self.method, self.options = problem, method, options
        self.l2 = np.append(0.0, np.full(problem.X.shape[1], problem.l2))

    def gradient(self, weights: Floats, rows: Indices | None) -> BatchGradient:
        """The gradient over `rows`, or over all rows for None."""
        problem = self.problem
        X = self._columns if rows is None else self._columns.of_rows(rows)
        chosen = slice(None) if rows is None else rows
        logits = X.logits(weights)
        logit_gradient = problem.family.gradient(logits, problem.targets[:, chosen])
        total = X.transpose_times(logit_gradient * problem.row_weights[chosen])
        return BatchGradient(logits, logit_gradient, *self._penalised(total, weights, X.shape[1]))

    def steps(self, update: Update) -> Iterator[Step | None]:
        """The whole fit. An iteration is a pass or, with `each_update`, an update."""
        options, family = self.options, self.problem.family
        weights, memory, iteration = self._start()
        updates = self.method.updates_per_pass(len(self.problem.y))
        stride = 1 if options.each_update else updates
        first_pass, first_batch = divmod(iteration * stride, updates)
        # A fit that is resumed at its limit gets as many passes again.
        passes = range(first_pass, (first_pass // options.max_iter + 1) * options.max_iter)
        preparing = self._preparing(weights)
        is_long = len(self.problem.y) * weights.size > LONG_START
        full, stopping = (yield from preparing) if is_long else complete(preparing)

        for number in passes:
            epoch, before = self._epoch(number), (weights, full.loss)
            for batch in range(first_batch, updates, stride):
                loss = full.loss if batch == first_batch else None
                rows, rate = epoch.rows(batch), float(epoch.rates[batch])
                yield Step.at(iteration, weights, loss, steps.RUNNING, rows, rate, memory)
                iteration += 1
                if rows is None:
                    with np.errstate(all="ignore"):
                        weights, memory = update(weights, full.gradient, rate, memory)
                else:
                    batches = range(batch, batch + stride)
                    weights, memory = yield from self._sgd(update, weights, memory, epoch, batches)
                if not family.is_in_order(weights[:, 0]):
                    yield Step.at(iteration, *before, steps.CROSSED)
                    return
                if not np.abs(weights).max() < 1e150:
                    break
            full, first_batch = (yield from self._full_batch(weights)), 0
            if stopping.has_diverged(full):
                last_finite = (weights, full.loss) if full.value < HUGE else before
                yield Step.at(iteration, *last_finite, steps.DIVERGED)
                return
            if (yield from stopping.has_converged(weights, full)):
                yield Step.at(iteration, weights, full.loss, steps.CONVERGED, memory=memory)
                return
        status = stopping.at_limit(full, len(passes))
        yield Step.at(iteration, weights, full.loss, status, memory=memory)

    def _sgd(
        self, update: Update, weights: Floats, memory: Memory, epoch: Epoch, batches: range
    ) -> Working[tuple[Floats, Memory]]:
        """One update from each of these batches in turn."""
        skipper = None
        family = self.problem.family
        if self.method.is_plain_descent and not (self.options.each_update or self.problem.has_ties):
            if blocked := blocked_pass(self.problem, self._columns, *epoch, self.options.summed):
                return (yield from blocked.run(weights)), memory
            skipper = row_skipper(self.problem, self._columns, epoch.order)
        size = epoch.batch_size
        for batch in batches:
            if not (skipper and skipper.are_right(weights, batch * size, size)):
                with np.errstate(all="ignore"):
                    gradient = self.gradient(weights, epoch.rows(batch)).gradient
                    weights, memory = update(weights, gradient, epoch.rates[batch], memory)
            if not family.is_in_order(weights[:, 0]):
                break
            if (batch + 1) % UPDATES_PER_PAUSE == 0 or size * weights.size > LONG_UPDATE:
                yield None
        return weights, memory

    def _penalised(self, total: Floats, weights: Floats, rows: int) -> tuple[Floats, Floats]:
        """The penalty's gradient and the whole gradient, from the sum over a batch's rows."""
        # A batch stands for its share of the whole table, and bears that share of the penalty.
        batch_weight = self.problem.total_weight * rows / len(self.problem.y)
        total, penalty_gradient = self.problem.family.tied(total, np.sum), self.l2 * weights
        if self.options.summed:
            penalty_gradient *= batch_weight
        else:
            total = total / batch_weight
        return penalty_gradient, total + penalty_gradient

    def _epoch(self, number: int) -> Epoch:
        options, rows = self.options, len(self.problem.y)
        batches = np.arange(self.method.updates_per_pass(rows))
        if options.decays:
            rates = options.learning_rate / (1 + number + batches) + options.rate_floor
        else:
            rates = np.full(len(batches), float(options.learning_rate))
        if self.method.batch_size is None:
            return Epoch(None, rows, rates)
        order = np.arange(rows, dtype=np.intp)
        if options.shuffle:
            seed = None if options.seed is None else (options.seed, number)
            np.random.default_rng(seed).shuffle(order)
        return Epoch(order, self.method.batch_size, rates)

    def _full_batch(self, weights: Floats) -> Working[FullBatch]:
        problem, family = self.problem, self.problem.family
        total, loss = np.zeros_like(weights), 0.0
        all_right = np.full(len(weights), problem.may_lack_optimum or family.counts_only_mistakes)
        for rows, X in self._columns.pieces(len(weights)):
            targets, normalised_weights = problem.targets[:, rows], problem.normalised_weights[rows]
            with np.errstate(all="ignore"):
                logits = X.logits(weights)
                total += X.transpose_times(
                    family.gradient(logits, targets) * problem.row_weights[rows]
                )
                loss += dot(normalised_weights, family.loss_and_gradient(logits, targets).losses)
                if all_right.any():
                    all_right &= family.is_right(logits, targets)[:, normalised_weights > 0].all(
                        axis=1
                    )
            yield None
        needs_all = family.couples_outputs or family.counts_only_mistakes
        separates = bool(all_right.all() if needs_all else all_right.any())
        with np.errstate(all="ignore"):
            gradient = self._penalised(total, weights, len(problem.y))[1]
            once = family.slopes(weights)
            return FullBatch(gradient, loss, loss + dot(self.l2 * once, once) / 2, separates)

    def _start(self) -> tuple[Floats, Memory, int]:
        """The first weights, with the rule's memory and the iteration that they belong to."""
        weights = np.full((self.problem.output_count, len(self.l2)), float(self.options.start))
        weights[:, 0] += self.problem.family.even_intercepts(len(weights))
        memory, iteration = Memory(), 0
        if resume := self.options.resume:
            weights = self.problem.family.tied(np.column_stack([resume.intercept, resume.coef]))
            memory, iteration = resume.memory, resume.iteration
        if not self.problem.has_intercept:
            weights[:, 0] = 0
        return weights, memory, iteration

    def _preparing(self, weights: Floats) -> Working[tuple[FullBatch, DescentStopping]]:
        self._columns = yield from self._copying_columns()
        start = yield from self._full_batch(weights)
        spread = yield from means_and_spreads(self._columns, self.problem)
        return start, DescentStopping(self.problem, self.options, start.value, *spread)

    @cached_property
    def _columns(self) -> DesignMatrix:
        return complete(self._copying_columns())

    def _copying_columns(self) -> Working[DesignMatrix]:
        # Batches take whole rows, which in this layout lie contiguous.
        return design_matrix(
            self.problem.X, "F" if self.method.is_stochastic else "C", self.problem.has_intercept
        )
