"""The columns, centred and scaled for the solvers that precondition.

This is a change of variables, not of the problem. With z = (x - centre) / scale,

    b + w . x  =  (b + w . centre) + (w * scale) . z

and the penalty is still charged on w. A category that is kept as codes is left as it is, and a
sparse matrix is only scaled: centring would fill it, so the preconditioner does that instead.
Without an intercept nothing can be centred.
"""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.matrix import NARROW, Matrix
from linclass.core.products import matmul
from linclass.fit.collinearity import finding_collinear_terms
from linclass.fit.problem import Problem
from linclass.fit.solvers.design_matrix import (
    DesignMatrix,
    cached_slices,
    design_matrix,
    sparse_blocks,
)
from linclass.fit.solvers.speedups.row_space import Rotation, onto_span_of_rows, worth_rotating

EPSILON = np.finfo(np.float64).eps
# A column this many times larger than its spread loses digits that matter when it is centred.
FAR_FROM_ZERO = 100
MOST_TERMS_TO_COMPARE = 200
# A mixture of columns within this many times its rounding error of zero is taken to be zero.
ROUNDING_MARGIN = 16


@dataclass(frozen=True)
class Scaled:
    """The new columns, and the way between their weights and those of X."""

    columns: DesignMatrix
    centre: Floats
    scale: Floats
    rotation: Rotation | None

    def to_own_units(self, weights: Floats) -> tuple[Floats, Floats]:
        coef = weights[:, 1:] / self.scale
        intercept = weights[:, 0] - coef @ self.centre
        if self.rotation:
            coef = matmul(coef, self.rotation.axes.T)
            intercept -= coef @ self.rotation.offset
        return coef, intercept

    def from_own_units(self, coef: Floats, intercept: Floats) -> Floats:
        if self.rotation:
            intercept = intercept + coef @ self.rotation.offset
            coef = matmul(coef, self.rotation.axes)
        return np.column_stack([intercept + coef @ self.centre, coef * self.scale])

    def gradient_in_own_units(self, gradient: Floats) -> Floats:
        """The gradient by the weights of the columns as they were before centring and scaling."""
        own: Floats = gradient[:, 1:] * self.scale + gradient[:, :1] * self.centre
        return own


def scaling(problem: Problem) -> Working[Scaled]:
    X, normalised_weights, rotation = problem.X, problem.normalised_weights, None
    if problem.l1 == 0 < problem.l2 and not sparse_blocks(X) and worth_rotating(X):
        rotation, coordinates = yield from onto_span_of_rows(
            X.dense(), normalised_weights, problem.has_intercept
        )
        X = Matrix.of(coordinates)
    columns = yield from design_matrix(X, has_intercept=problem.has_intercept)
    by_term = columns.by_term
    low, high, centre = yield from _ranges_and_typical_values(by_term, normalised_weights)
    half_range = high / 2 - low / 2
    size = np.maximum(np.abs(low), np.abs(high))
    if not problem.has_intercept:
        centre, half_range = np.zeros_like(centre), size
    constant = half_range <= 4 * EPSILON * size + 1e-300  # It varies by rounding at most.
    # Counting the penalty keeps a tiny column from being blown up, and its penalty with it.
    scale = np.where(constant, 1.0, np.hypot(half_range, np.sqrt(problem.l2) + problem.l1))
    factors = ~constant / scale
    for rows in cached_slices(by_term):
        by_term[1:, rows] -= centre[:, None]
        by_term[1:, rows] *= factors[:, None]
        yield None
    if problem.l1 == 0 == problem.l2 and len(by_term) < min(len(X), MOST_TERMS_TO_COMPARE):
        sizes = np.append(1.0, size * factors)
        if sizes.max() > FAR_FROM_ZERO:
            yield from _drop_redundant(by_term, EPSILON * sizes)

    centres, scales = np.zeros(X.shape[1]), np.ones(X.shape[1])
    dense = columns.dense_terms[1:] - 1
    centres[dense], scales[dense] = centre, scale
    scale_sparse_matrix(columns, problem, scales)
    return Scaled(columns, centres, scales, rotation)


def scale_sparse_matrix(columns: DesignMatrix, problem: Problem, scales: Floats) -> None:
    """Scales the one in `columns`, if there is one, and sets its entries in `scales`."""
    if block := columns.sparse_matrix:
        size = np.hypot(block.sizes(), np.sqrt(problem.l2) + problem.l1)
        # Indicators and tf-idf are near enough to 1 as they are, which saves a copy.
        if size.max() > 2 or ((size > 1e-300) & (size < 1e-4)).any():
            scales[block.columns - 1] = scale = np.where(size > 1e-300, size, 1.0)
            columns.sparse = [block.scaled(1 / scale)]


def _ranges_and_typical_values(
    by_term: Floats, normalised_weights: Floats
) -> Working[tuple[Floats, Floats, Floats]]:
    columns, is_wide = by_term[1:], len(by_term) > NARROW
    some_row = columns[:, [normalised_weights.argmax()]]
    low, high, mean = some_row[:, 0], some_row[:, 0], np.zeros(len(columns))
    for rows in cached_slices(by_term):
        piece = columns[:, rows]
        if not normalised_weights[rows].all():
            piece[:, normalised_weights[rows] == 0] = (
                some_row  # A row without weight must not set a range.
            )
        low, high = np.minimum(low, piece.min(axis=1)), np.maximum(high, piece.max(axis=1))
        if is_wide:
            mean += matmul(normalised_weights[None, rows], piece.T)[0]
        yield None
    if is_wide:
        return low, high, mean
    # One wild value drags a mean away, and the other rows then look like a second intercept.
    sample = columns[:, :: 1 + len(normalised_weights) // 256]
    middle = sample.shape[1] // 2
    return low, high, np.partition(sample, middle, axis=1)[:, middle]


def _drop_redundant(by_term: Floats, rounding: Floats) -> Working[None]:
    """Empties the collinear terms. `rounding` is the size of the error in each term's values."""
    reach = ROUNDING_MARGIN * np.sqrt(by_term.shape[1]) * rounding
    found = yield from finding_collinear_terms(
        by_term, lambda mix: float(np.linalg.norm(mix * reach))
    )
    by_term[list(found)] = 0
