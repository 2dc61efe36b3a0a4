"""What a fit leans on: single rows, and terms that repeat each other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linclass.arrays import Floats, Mask
from linclass.inference.fitting import Maximum
from linclass.inference.roots import gram_root, invert
from linclass.jobs import Working

_NUMBERS_AT_A_TIME = 2**19


class Influence(NamedTuple):
    """Of one case of each row."""

    cooks_distances: Floats
    """It is infinite for a row that alone fixes some estimate."""
    leverages: Floats


def influence(maximum: Maximum) -> Working[Influence]:
    """With M the covariance of a row's logits, V that of its class and e its error, one step of
    Newton's method without the row moves the weights by a squared length of u' M u, in errors,
    where (1 - V M) u = e. Cook's distance divides that by the number of estimates."""
    likelihood, root = maximum.likelihood, maximum.root
    blocks, (outputs, terms) = likelihood.blocks, likelihood.shape
    by_class = root.reshape(outputs, terms, -1).transpose(0, 2, 1).reshape(-1, terms)
    distances, leverages = np.zeros((2, blocks.row_count))
    step = max(_NUMBERS_AT_A_TIME // max(len(by_class), 1), 1)
    for start in range(0, blocks.row_count if root.size else 0, step):
        rows = slice(start, start + step)
        moves = blocks.of_rows(rows).logits(by_class).T.reshape(-1, outputs, root.shape[1])
        moves = np.ascontiguousarray(moves)
        M = moves @ moves.transpose(0, 2, 1)
        p = likelihood.family.outputs(maximum.summit.point.logits[:, rows])[1:].T
        case = np.minimum(likelihood.row_weights[rows], 1)[:, None, None]
        hat = case * p[:, :, None] * (M - p[:, None] @ M)
        left, leverages[rows] = np.eye(outputs) - hat, np.trace(hat, axis1=1, axis2=2)
        is_alone = leverages[rows] > 1 - 1e-9
        is_alone[is_alone] = np.abs(np.linalg.det(left[is_alone])) < 1e-9
        left[is_alone] = np.eye(outputs)
        u = np.linalg.solve(left, case * (p - likelihood.targets[1:, rows].T)[:, :, None])
        distances[rows] = np.where(is_alone, np.inf, (u * (M @ u)).sum(axis=(1, 2)) / root.shape[1])
        yield None
    return Influence(distances, leverages)


def variance_inflation(
    maximum: Maximum, known: Mask, sets: Sequence[Sequence[int]]
) -> Working[list[tuple[float, int]]]:
    """The log of Fox and Monette's generalised factor for each set of terms, and its number of
    estimates. `known` is modelled classes x terms, and the other estimates play no part."""
    terms = np.broadcast_to(np.array(maximum.columns.kept), maximum.likelihood.shape)
    used = known[:, maximum.columns.kept] & (terms > 0)
    rows = maximum.root[used.ravel()]
    root = yield from gram_root(rows / np.linalg.norm(rows, axis=1, keepdims=True))
    if len(root) < len(rows):
        return [(math.nan, 0)] * len(sets)
    inverse, found = invert(root), []
    for chosen in sets:
        own = np.bincount(np.array(chosen, np.intp), minlength=known.shape[1])[terms[used]] > 0
        size = 0.0
        for side in (root[:, own].T, inverse[own]):
            size += 2 * float(np.linalg.slogdet((yield from gram_root(side))).logabsdet)
        found.append((size, int(own.sum())))
    return found
