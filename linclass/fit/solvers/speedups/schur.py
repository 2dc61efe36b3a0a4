"""The preconditioner's part for categories that are kept as codes: a Schur complement.

A diagonal would do for one category. With nested ones, this saves nine tenths of a training.

A row has one level of a category, so the category's own block D of the Hessian is diagonal. With
A for the core (the dense terms and the smaller categories), and B for the block between them,

    | A   B | | x |   | f |              x = (A - B D^-1 B')^-1 (f - B D^-1 g)
    | B'  D | | y | = | g |     gives    y = D^-1 (g - B' x)

That is exact for one large category, however many levels it has. Several are each solved with the
core in this way, as if they were unrelated, and L-BFGS learns the rest.
"""

from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Working
from linclass.core.matrix import Codes, row_slices
from linclass.core.products import inner
from linclass.fit.solvers.design_matrix import DesignMatrix
from linclass.fit.solvers.hessian import inverse, reciprocal
from linclass.fit.solvers.objective import Objective

# Categories join the core while eliminating costs this many multiplications a row. A fit that
# proves slow, as when one category lies within another, may pay for a core of up to MOST_IN_CORE.
WORK_PER_ROW, MOST_IN_CORE = 400, 800
MOST_CROSSED = 10_000_000
"""The numbers in B, over all outputs, past which no category joins."""
# With up to this many multiplications a row, a Hessian from all rows costs only a few gradients.
CHEAP_ROW = 100
ROWS_PER_TERM = 20
# A category's indicators add up to the intercept, which only a penalty tells from them. Damping
# the levels more than the core leaves to the intercept what they have in common.
CORE_DAMPING, LEVEL_DAMPING, L1_DAMPING = 1e-11, 1e-9, 1e-4


class LargeCategory(NamedTuple):
    """A category outside the core. Each array has an entry for each output."""

    block: Codes
    reciprocals: Floats
    """D^-1"""
    multipliers: Floats
    """B D^-1"""
    inverses: Floats
    """(A - B D^-1 B')^-1"""


class SchurInverse:
    def __init__(
        self, objective: Objective, coordinates: Floats, free: Mask | None, is_slow: bool
    ) -> None:
        """Splits the categories. `coordinates` are the dense terms, or their main axes."""
        self.objective = objective
        outputs, (count, rows) = objective.shape[0], coordinates.shape
        small, large = _split(objective, count, is_slow)
        self.small_terms = np.concatenate([np.zeros(0, np.intp), *(it.columns for it in small)])
        size = count + len(self.small_terms)
        ends = count + np.cumsum([len(it.columns) for it in small], dtype=np.intp)
        moved = [
            Codes(np.arange(end - len(it.columns), end), it.codes, it.stand_in)
            for it, end in zip(small, ends, strict=True)
        ]
        self.core = DesignMatrix(coordinates, moved)
        self.core_inverses = np.empty((outputs, size, size))
        self.large = [
            LargeCategory(
                block,
                np.empty((outputs, len(block.columns))),
                np.empty((outputs, size, len(block.columns))),
                np.empty((outputs, size, size)),
            )
            for block in large
        ]
        self.free = np.ones(objective.shape, bool) if free is None else free
        self.row_cost = (count + 2 * len(objective.columns.codes)) ** 2
        affordable = rows * CHEAP_ROW // self.row_cost
        self.sample_size = max(ROWS_PER_TERM * objective.shape[1], affordable)

    def importance(self, curvature: Floats, leverage: Floats) -> Floats:
        """Each row's share in the curvature of the dense terms, and in that of its own levels."""
        if self.sample_size >= len(curvature):
            return curvature
        normalised_weights = leverage / max(curvature.sum(), 1e-200)
        for block in self.objective.columns.codes:
            normalised_weights += block.times(reciprocal(block.transpose_times(curvature[None])))[0]
        return curvature * normalised_weights

    def factorise(
        self, output: int, rows: Indices, curvature: Floats, dense_penalty: Floats
    ) -> Working[None]:
        """Forms one output's blocks from a sample of the rows, each with its curvature."""
        count, size = len(dense_penalty), self.core.shape[0]
        A, crossed = (
            np.zeros((size, size)),
            [np.zeros(it.multipliers.shape[1:]) for it in self.large],
        )
        for some in row_slices(len(rows), 1, 2 * self.row_cost):
            chosen = some if len(rows) == self.core.shape[1] else rows[some]
            core = self.core.of_rows(chosen)
            A += core.gram(curvature[some])
            for large, B in zip(self.large, crossed, strict=True):
                B += core.crossed_with(large.block.take(chosen), curvature[some])
            yield None

        l2, has_l1, free = self.objective.l2, self.objective.has_l1, self.free[output]
        dense = self.objective.columns.dense_terms
        of_dense = free[dense] if len(dense) == count else np.ones(count, bool)
        in_play = np.append(of_dense, free[self.small_terms])
        A[:count, :count] += dense_penalty
        A += np.diag(np.append(np.zeros(count), l2[self.small_terms]))
        A += np.diag(A.diagonal() * (L1_DAMPING if has_l1 else CORE_DAMPING))
        A *= in_play & in_play[:, None]
        self.core_inverses[output] = inverse(A, 0) if len(self.large) > 1 else 0
        for large, B in zip(self.large, crossed, strict=True):
            terms = large.block.columns
            # The first term is the column of ones, so B's first row is the diagonal.
            D = B[0] * (1 + (L1_DAMPING if has_l1 else LEVEL_DAMPING)) + l2[terms]
            B *= in_play[:, None]
            large.reciprocals[output] = reciprocal(D) * free[terms]
            large.multipliers[output] = B * large.reciprocals[output]
            reduced = A.copy()
            for some in row_slices(size, 1, B.size):
                reduced[some] -= inner(large.multipliers[output, some], B)
                yield None
            large.inverses[output] = inverse(reduced, 0)
            yield None

    def divide(self, along: Floats, gradient: Floats) -> tuple[Floats, Floats]:
        """The solution along the coordinates, and as weights of which only the levels' are set."""
        count, direction = along.shape[1], np.empty_like(gradient)
        f = np.hstack([along, gradient[:, self.small_terms]])
        # Each large category's solution includes the core's own, which must count only once.
        total = (1 - len(self.large)) * _times(self.core_inverses, f)
        for large in self.large:
            g = gradient[:, large.block.columns]
            x = _times(large.inverses, f - _times(large.multipliers, g))
            pulled = np.einsum("kal,ka->kl", large.multipliers, x)
            direction[:, large.block.columns] = large.reciprocals * g - pulled
            total += x
        direction[:, self.small_terms] = total[:, count:]
        return total[:, :count], direction


def _split(objective: Objective, count: int, is_slow: bool) -> tuple[list[Codes], list[Codes]]:
    """The categories that join the `count` coordinates in the core, and the others."""
    (outputs, terms), rows = objective.shape, len(objective.normalised_weights)
    blocks = sorted(objective.columns.codes, key=lambda block: len(block.columns))
    sizes = count + np.cumsum([len(block.columns) for block in blocks[:-1]], dtype=float)
    fits = (sizes <= MOST_IN_CORE) & (outputs * sizes * terms <= MOST_CROSSED)
    fits &= is_slow | (sizes**2 * terms <= WORK_PER_ROW * rows)
    return blocks[: fits.sum()], blocks[fits.sum() :]


def _times(matrices: Floats, vectors: Floats) -> Floats:
    """Each output's matrix times its vector."""
    products: Floats = np.einsum("kab,kb->ka", matrices, vectors)
    return products
