"""The preconditioner: a cheap inverse Hessian, which L-BFGS and conjugate gradients then refine.

Correlated columns make a few directions far steeper than the rest, and that ill-conditioning slows
a solver down. So along the data's main axes (principal components) each output gets a real Hessian,
estimated from a sample of the rows; across them, a diagonal will do. A narrow table keeps all its
axes. speedups/schur.py adds categories that are kept as codes, and speedups/centring.py a sparse
matrix.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Working
from linclass.core.matrix import row_slices
from linclass.core.products import gram, inner, matmul
from linclass.fit.solvers.design_matrix import cached_slices
from linclass.fit.solvers.hessian import inverse, reciprocal
from linclass.fit.solvers.objective import Objective, Point
from linclass.fit.solvers.speedups.centring import centred_diagonal
from linclass.fit.solvers.speedups.schur import SchurInverse

Preconditioner = Callable[[Floats], Floats]
"""Multiplies a gradient by an estimate of the inverse Hessian."""

MAIN_AXES = 60
# In a large table, further axes cost more to find and renew than they save.
AXES_IF_LARGE = 40
ROWS_TO_FIND_AXES = 500
ROWS_PER_AXIS = 7
# Of the rows of a finished fit. It weighs a column's spread against its penalty.
TYPICAL_CURVATURE = 0.02
# Of the directions left to the diagonal, the steepest are a few times steeper than the mean.
CAUTION = 6.0
# A fit that lasts this many iterations is worth a dearer diagonal, and then a larger core.
THOROUGH, SLOW = 24, 32


class MainAxes(NamedTuple):
    """The leading principal components of the columns. All outputs share them."""

    scale: Floats
    axes: Floats | None
    """The orthonormal axes (axes x terms) of the scaled terms. None if the terms are the axes."""
    coordinates: Floats
    """The rows along the axes (axes x rows)."""
    penalty: Floats
    """The L2 penalty's Hessian along the axes."""
    residual_variance: Floats
    """Each term's variance across the axes."""
    leverage: Floats
    """Each row's squared length in standard deviations: large for the rows of a rare category."""


class Preconditioners:
    """Makes the preconditioners of one fit, finding the main axes when first asked."""

    main: MainAxes | None = None

    def at(
        self, objective: Objective, point: Point, free: Mask | None = None, iteration: int = 0
    ) -> Working[Preconditioner]:
        """The preconditioner at `point`. `free` marks the weights that L1 does not hold at zero."""
        if self.main is None:
            self.main = yield from _find_main_axes(objective)
        levels = None
        if objective.columns.codes:
            levels = SchurInverse(objective, self.main.coordinates, free, iteration >= SLOW)
        return (
            yield from _preconditioner(
                objective, self.main, point, levels, free, iteration >= THOROUGH
            )
        )


def _find_main_axes(objective: Objective) -> Working[MainAxes]:
    by_term, l2 = objective.columns.by_term, objective.l2[objective.columns.dense_terms]
    terms, rows = by_term.shape
    if terms <= 2 * MAIN_AXES:
        leverage = yield from _leverage(by_term)
        return MainAxes(np.ones(terms), None, by_term, np.diag(l2), 0 * l2, leverage)
    variance = yield from _mean_squares(by_term)
    scale = reciprocal(np.sqrt(TYPICAL_CURVATURE * variance + l2))
    sampled = _spread_out(rows, min(ROWS_TO_FIND_AXES, MAIN_AXES + rows // 2))
    sample = by_term.T[sampled, 1:] * scale[1:]
    # Multiplying some rows by the covariance turns them towards its leading eigenvectors.
    count = MAIN_AXES if objective.is_small else AXES_IF_LARGE
    guesses = matmul(inner(sample[_spread_out(len(sample), count)], sample), sample)
    yield None
    axes = np.zeros((1 + len(guesses), terms))
    axes[0, 0] = 1
    axes[1:, 1:] = np.linalg.qr(guesses.T)[0].T
    coordinates = np.empty((len(axes), rows))
    for some in row_slices(rows, len(axes), terms):
        yield None
        coordinates[:, some] = matmul(axes * scale, by_term[:, some])
    # A column that the sample happens to miss still has its variance.
    sampled_variance = yield from _mean_squares(sample.T)
    missed = np.maximum(variance[1:] * scale[1:] ** 2 - 2 * sampled_variance, 0)
    sample -= matmul(coordinates[1:, sampled].T, axes[1:, 1:])
    floor = max(_damping(objective), 1e-6) * variance[1:] * scale[1:] ** 2
    residual_variance = np.append(0.0, (yield from _mean_squares(sample.T)) + missed + floor)
    # With few rows, some axes hold nothing but rounding error. The floor keeps them harmless.
    penalty = gram(axes * np.sqrt(l2 * scale**2 + 1e-6 * np.append(0.0, floor)))
    return MainAxes(
        scale, axes, coordinates, penalty, residual_variance, (yield from _leverage(coordinates))
    )


def _preconditioner(
    objective: Objective,
    main: MainAxes,
    point: Point,
    levels: SchurInverse | None,
    free: Mask | None,
    is_thorough: bool,
) -> Working[Preconditioner]:
    dense, outputs = objective.columns.dense_terms, len(point.weights)
    count, rows = main.coordinates.shape
    # In a long table, as many rows as make a Hessian cost about as much as a gradient.
    sample_size = max(ROWS_PER_AXIS * max(count, MAIN_AXES), 3 * rows // count)
    inverses, totals = np.empty((outputs, count, count)), np.empty((outputs, 1))
    curvatures, of_intercepts = yield from _curvatures(objective, point)
    for output, curvature in enumerate(curvatures):
        totals[output] = curvature.sum()
        if output and not levels and np.array_equal(curvature, curvatures[0]):
            inverses[output] = inverses[0]  # As at the start, when all logits are zero.
            continue
        if levels:
            chosen, stands_for = _sample(
                levels.importance(curvature, main.leverage), levels.sample_size
            )
            yield from levels.factorise(
                output, chosen, curvature[chosen] * stands_for, main.penalty
            )
            continue
        chosen, stands_for = _sample(curvature * main.leverage, sample_size)
        weighted = main.coordinates.take(chosen, axis=1, mode="wrap")
        weighted *= np.sqrt(curvature[chosen] * stands_for)
        inverses[output] = inverse(gram(weighted) + main.penalty, _damping(objective))
        yield None
    if main.axes is not None and is_thorough and not objective.is_small:
        totals = yield from _curvature_by_term(objective, curvatures)
    diagonal = CAUTION * totals * main.residual_variance
    across = reciprocal(diagonal + objective.l2[dense] * main.scale**2)
    centred = centred_diagonal(objective, curvatures, free)

    def precondition(gradient: Floats) -> Floats:
        along = gradient[:, dense] * main.scale
        if main.axes is not None:
            scaled, along = along, inner(along, main.axes)
            rest = (scaled - matmul(along, main.axes)) * across
        if levels:
            along, direction = levels.divide(along, gradient)
        else:
            along, direction = np.einsum("kab,kb->ka", inverses, along), np.empty_like(gradient)
        if main.axes is not None:
            along = rest + matmul(along - inner(rest, main.axes), main.axes)
        direction[:, dense] = along * main.scale
        if centred:
            centred.divide(gradient, direction)
        if objective.family.ignores_common_shift and not objective.has_l1:
            direction -= direction.mean(axis=0)  # A shift common to all classes changes nothing.
        return direction

    is_tied = objective.family.shares_slopes
    return partial(_tied, precondition, of_intercepts) if is_tied else precondition


def _tied(precondition: Preconditioner, intercept_curvatures: Floats, gradient: Floats) -> Floats:
    """For shared slopes: what the outputs have in common, plus the gaps between intercepts."""
    common = np.tile(gradient.mean(axis=0), (len(gradient), 1))
    direction = np.tile(precondition(common).mean(axis=0), (len(gradient), 1))
    gaps = (gradient - common)[:, 0] * reciprocal(intercept_curvatures)
    direction[:, 0] += gaps - gaps.mean()
    return direction


def _curvatures(objective: Objective, point: Point) -> Working[tuple[Floats, Floats]]:
    """Each row's weighted curvature (outputs x rows), and with shared slopes each intercept's."""
    family, curvatures = objective.family, np.empty_like(point.logit_gradient)
    of_intercepts = np.zeros(len(curvatures))
    for some, _ in objective.pieces:
        curvature = family.hessian_diagonal(fit := objective.row_fit(point, some))
        if family.shares_slopes:  # A shared slope moves all of a row's logits together.
            of_intercepts += curvature @ objective.normalised_weights[some]
            curvature = family.hessian_times(fit, np.ones_like(curvature)).mean(axis=0)
        np.multiply(curvature, objective.normalised_weights[some], out=curvatures[:, some])
        yield None
    return curvatures, of_intercepts


def _curvature_by_term(objective: Objective, curvatures: Floats) -> Working[Floats]:
    """The total curvature, were all rows like those in which a term is large.

    The rows of an indicator in which a rare class never occurs curve far less than the others.
    """
    by_term = objective.columns.by_term
    weighted, plain = np.zeros((len(curvatures), len(by_term))), np.zeros(len(by_term))
    for rows in cached_slices(by_term):
        squares = np.square(by_term[:, rows])
        weighted += matmul(curvatures[:, rows], squares.T)
        plain += squares.sum(axis=1)
        yield None
    return weighted * reciprocal(plain / by_term.shape[1])


def _damping(objective: Objective) -> float:
    """What is added to the diagonal. L1 slopes where the loss is flat, so there it needs more."""
    return 0.01 if objective.has_l1 else 1e-12


def _sample(importance: Floats, size: int) -> tuple[Indices, Floats]:
    """About `size` rows, drawn in proportion to importance, and how many each stands for."""
    if len(importance) <= size or not importance.any():
        return np.arange(len(importance)), np.ones(len(importance))
    chance = importance
    for _ in range(2):  # A row is drawn at most once, which frees draws for the others.
        chance = np.minimum(chance / chance.sum() * size, 1)
    chosen = np.flatnonzero(scattered(len(chance)) < chance)
    return chosen, 1 / chance[chosen]


def _spread_out(count: int, size: int) -> Indices:
    return np.sort(np.argsort(scattered(count))[:size])


def scattered(count: int) -> Floats:
    """Numbers spread evenly over 0 to 1 with no period, so sorted or cyclic rows do no harm."""
    multiples = np.arange(1.0, count + 1) * 0.6180339887498949
    fractions: Floats = multiples - np.floor(multiples)
    return fractions


def _leverage(coordinates: Floats) -> Working[Floats]:
    precisions = reciprocal((yield from _mean_squares(coordinates)))[None]
    lengths = np.empty(coordinates.shape[1])
    for rows in cached_slices(coordinates):
        lengths[rows] = matmul(precisions, np.square(coordinates[:, rows]))[0]
        yield None
    return lengths


def _mean_squares(by_term: Floats) -> Working[Floats]:
    means = np.zeros(len(by_term))
    for rows in row_slices(by_term.shape[1], 1, len(by_term)):
        means += np.einsum("ab,ab->a", by_term[:, rows], by_term[:, rows]) / by_term.shape[1]
        yield None
    return means
