"""The Hessian as a matrix, for problems small enough to form it, and solving with it.

    block (k, l)  =  X.T @ diag(shares * d² loss / dz_k dz_l) @ X,   plus diag(l2) where k = l

There is a block of (terms x terms) for each pair of outputs.
"""

from itertools import combinations

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Working
from linclass.core.matrix import row_slices
from linclass.core.products import gram, inner
from linclass.fit.families import Family, RowFit
from linclass.fit.solvers.objective import Objective, Point

# Added to the diagonal, in proportion to it, so that duplicated columns leave a solvable system.
DAMPING = 1e-14
# Multiplications between two chances to pause.
SLICE = 20_000_000


def hessian(
    objective: Objective, point: Point, terms: Indices | slice = slice(None)
) -> Working[Floats]:
    """Second derivatives of the smooth part, with the weights flattened output by output."""
    l2 = objective.l2[terms]
    forming = _from_sums if objective.columns.sparse else _from_dense_rows
    blocks = yield from forming(objective, point, terms)
    if objective.family.ignores_common_shift:
        own = np.arange(len(blocks))
        blocks[own, :, own] = -blocks.sum(axis=2)  # A shift of all outputs changes no gradient.
        _penalise_shifts(blocks, objective.l1[terms])
    size = len(blocks) * len(l2)
    matrix = blocks.reshape(size, size)
    matrix.reshape(-1)[:: size + 1] += np.tile(l2, len(blocks))
    return matrix


def _from_dense_rows(objective: Objective, point: Point, terms: Indices | slice) -> Working[Floats]:
    """The blocks (outputs x terms x outputs x terms). Those that the others imply are left at 0."""
    family, outputs, count = objective.family, len(point.weights), len(objective.l2[terms])
    blocks = np.zeros((outputs, count, outputs, count))
    own_blocks, own = np.zeros((outputs, count, count)), np.arange(outputs)
    chunk = min(max(SLICE // (outputs * count) ** 2, 128), 2048)
    for start in range(0, len(objective.normalised_weights), chunk):
        rows = slice(start, start + chunk)
        columns = objective.columns.by_term[terms, rows]
        fit, normalised_weights = objective.row_fit(point, rows), objective.normalised_weights[rows]
        if family.couples_outputs:
            blocks -= _off_diagonal(family, fit, columns, normalised_weights)
        if not family.ignores_common_shift:
            for output, root in enumerate(
                np.sqrt(family.hessian_diagonal(fit) * normalised_weights)
            ):
                own_blocks[output] += gram(root * columns)
        yield None
    blocks[own, :, own] = own_blocks
    return blocks


def _from_sums(objective: Objective, point: Point, terms: Indices | slice) -> Working[Floats]:
    """The blocks, from sums over the levels of categories, for one pair of outputs at a time."""
    family, outputs = objective.family, len(point.weights)
    chosen = np.arange(len(objective.l2))[terms]
    count, dense_count = len(chosen), len(objective.columns.by_term)
    blocks = np.zeros((outputs, count, outputs, count))
    for rows in row_slices(len(objective.normalised_weights), 1, max(dense_count**2, 8 * outputs)):
        columns = objective.columns.of_rows(rows).of_terms(chosen)
        fit = objective.row_fit(point, rows)
        for first, unit in enumerate(np.eye(outputs)):
            units = np.broadcast_to(unit[:, None], fit.logits.shape)
            responses = family.hessian_times(fit, units) * objective.normalised_weights[rows]
            for second in range(first + family.ignores_common_shift, outputs):
                blocks[first, :, second] += columns.gram(responses[second])
                yield None
    for first, second in combinations(range(outputs), 2):
        blocks[second, :, first] = blocks[first, :, second]
    return blocks


def _off_diagonal(
    family: Family, fit: RowFit, columns: Floats, normalised_weights: Floats
) -> Floats:
    """Minus the blocks off the diagonal. What it gives for k = l means nothing."""
    outputs, (terms, rows) = len(fit.logits), columns.shape
    if (factors := family.hessian_factor(fit)) is not None:
        weighted = (factors * np.sqrt(normalised_weights))[:, None] * columns
        return gram(weighted.reshape(-1, rows)).reshape(outputs, terms, outputs, terms)
    blocks = np.empty((outputs, terms, outputs, terms))
    for output, unit in enumerate(np.eye(outputs)):
        responses = family.hessian_times(fit, np.tile(unit[:, None], rows)) * normalised_weights
        weighted = (responses[:, None] * columns).reshape(-1, rows)
        blocks[:, :, output] = -inner(weighted, columns).reshape(outputs, terms, terms)
    return blocks


def _penalise_shifts(blocks: Floats, l1: Floats) -> None:
    """Adds curvature along the shifts of a term's weight in all outputs, which change no loss.

    That keeps the weights centred. An L1 penalty has its own use for those directions.
    """
    own, term = np.arange(len(blocks)), np.arange(len(l1))
    curvature = blocks[own[:, None], term, own[:, None], term].min(axis=0) * (l1 == 0)
    blocks[:, term, :, term] += curvature[:, None, None] / len(blocks)


def solve(matrix: Floats, right_side: Floats, free: Mask | None = None) -> Floats:
    """The x with `matrix @ x = right_side`, among those that are zero outside `free`."""
    if free is not None:
        solution = np.zeros_like(right_side)
        solution[free] = solve(matrix[free][:, free], right_side[free])
        return solution
    scale, balanced = balance(matrix)
    return scale * np.linalg.solve(balanced, scale * right_side)


def inverse(matrix: Floats, damping: float) -> Floats:
    scale, balanced = balance(matrix, damping)
    inverted: Floats = np.linalg.inv(balanced) * scale * scale[:, None]
    return inverted


def reciprocal(values: Floats) -> Floats:
    """1 / values, but 0 for a constant column's 0."""
    return (values > 1e-200) / np.maximum(values, 1e-200)


def balance(matrix: Floats, damping: float = DAMPING) -> tuple[Floats, Floats]:
    """Jacobi scaling: scales that give the matrix a unit diagonal, and the result, damped."""
    diagonal = matrix.diagonal()
    scale = (diagonal > 1e-200) / np.sqrt(np.maximum(diagonal, 1e-200))
    balanced = np.ascontiguousarray(matrix * scale * scale[:, None])
    balanced.reshape(-1)[:: len(scale) + 1] = 1 + damping
    return scale, balanced
