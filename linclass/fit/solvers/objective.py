"""The objective and its derivatives, as functions of the weights W of the scaled columns X.

    logits      Z = W @ X.T
    objective   sum(s * loss(Z, Y))  +  sum(l2 W²) / 2  +  sum(l1 |W|)
    gradient    (s * d loss / dZ) @ X  +  l2 W                 without the L1 term

W is (outputs x terms), and Z and the targets Y are (outputs x rows). s holds the rows'
weights, normalised to sum to 1. L2 regularisation is the ridge penalty, and L1 is the lasso.
Where outputs share their slopes, the derivatives are projected onto the weights that keep them so.
"""

from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working, complete
from linclass.core.products import dot
from linclass.fit.families import Family, RowFit
from linclass.fit.solvers.design_matrix import SMALL, DesignMatrix

# Working on this many logits at a time stays within the processor's cache, and needs little memory.
BLOCK = 2**15


class Point(NamedTuple):
    """Some weights, and the objective there."""

    weights: Floats
    logits: Floats
    logit_gradient: Floats
    loss: float
    value: float
    """The loss plus the penalty."""


class Objective:
    """The mean loss of the rows, each with its share, plus the penalty."""

    def __init__(
        self,
        family: Family,
        columns: DesignMatrix,
        targets: Floats,
        normalised_weights: Floats,
        l1: Floats,
        l2: Floats,
    ) -> None:
        """Takes a strength of `l1` and of `l2` for each term."""
        self.family, self.columns, self.targets, self.normalised_weights = (
            family,
            columns,
            targets,
            normalised_weights,
        )
        self.l1, self.l2 = l1, l2
        self.has_l1 = bool(l1.any())
        self.may_lack_optimum = family.can_separate and not (self.has_l1 or l2.any())
        self.may_vanish = not family.can_separate
        """Whether its minimum may be 0, as for a squared loss or a class without weight."""
        self.shape = (len(targets), len(l2))
        self.is_small = len(normalised_weights) * len(l2) <= SMALL
        self.pieces = columns.pieces(len(targets))
        step = max(BLOCK // len(targets), 256)
        self._blocks = [slice(at, at + step) for at in range(0, len(self.normalised_weights), step)]

    def at(self, weights: Floats) -> Working[Point]:
        return (yield from self.evaluating(weights, (yield from self.multiplying(weights))))

    def at_zero(self) -> Working[Point]:
        """The point with no slopes, where no class is favoured."""
        weights = np.zeros(self.shape)
        weights[:, 0] = self.family.even_intercepts(len(weights))
        return self.evaluating(weights, np.zeros(self.targets.shape) + weights[:, :1])

    def evaluating(self, weights: Floats, logits: Floats) -> Working[Point]:
        """The point at these weights, whose logits are known."""
        loss, logit_gradient = 0.0, np.empty_like(logits)
        for rows in self._blocks:
            losses, logit_gradient[:, rows] = self.family.loss_and_gradient(
                logits[:, rows], self.targets[:, rows]
            )
            loss += dot(self.normalised_weights[rows], losses)
            yield None
        penalty = dot(self.l2 * weights, weights) / 2
        if self.has_l1:
            penalty += float((self.l1 * np.abs(weights)).sum())
        return Point(weights, logits, logit_gradient, loss, loss + penalty)

    def multiplying(self, weights: Floats) -> Working[Floats]:
        """The logits of these weights."""
        logits = np.empty(self.targets.shape)
        for rows, columns in self.pieces:
            logits[:, rows] = columns.logits(weights)
            yield None
        return logits

    def tied(self, derivative: Floats) -> Floats:
        return self.family.tied(derivative)

    def row_fit(self, point: Point, rows: slice = slice(None)) -> RowFit:
        return RowFit(point.logits[:, rows], self.targets[:, rows], point.logit_gradient[:, rows])

    def gradient(self, point: Point) -> Floats:
        return complete(self.differentiating(point))

    def differentiating(self, point: Point) -> Working[Floats]:
        """The gradient of the smooth part: everything but the L1 penalty."""
        gradient = self.l2 * point.weights
        for rows, columns in self.pieces:
            gradient += columns.transpose_times(
                self.normalised_weights[rows] * point.logit_gradient[:, rows]
            )
            yield None
        return self.tied(gradient)

    def hessian_times(self, point: Point, direction: Floats) -> Working[Floats]:
        """The Hessian-vector product, without forming the Hessian."""
        change = self.l2 * direction
        for rows, columns in self.pieces:
            of_logits = self.family.hessian_times(
                self.row_fit(point, rows), columns.logits(direction)
            )
            change += columns.transpose_times(self.normalised_weights[rows] * of_logits)
            yield None
        return self.tied(change)

    def moving(
        self, start: Point, direction: Floats, logit_change: Floats, length: float
    ) -> Working[Point]:
        """The point `length` along a direction, whose logits are `logit_change`."""
        logits = start.logits + length * logit_change
        return (yield from self.evaluating(start.weights + length * direction, logits))

    def slope(self, point: Point, direction: Floats, logit_change: Floats) -> Working[float]:
        """The directional derivative, as a step along `direction` arrives at `point`."""
        weights = point.weights
        slope = dot(self.l2 * weights, direction)
        for rows, _ in self.pieces:
            of_rows = np.einsum("kr,kr->r", point.logit_gradient[:, rows], logit_change[:, rows])
            slope += dot(self.normalised_weights[rows], of_rows)
            yield None
        if self.has_l1:
            signs = np.where(weights == 0, -np.sign(direction), np.sign(weights))
            slope += dot(self.l1 * signs, direction)
        return slope

    def predicted_decrease(self, point: Point, gradient: Floats, direction: Floats) -> float:
        """How far the objective would fall over the whole step, if the loss did not curve."""
        decrease = -dot(gradient, direction)
        if self.has_l1:
            growth = np.abs(point.weights + direction) - np.abs(point.weights)
            decrease -= float((self.l1 * growth).sum())
        return decrease


def pseudo_gradient(gradient: Floats, weights: Floats, l1: Floats) -> Floats:
    """The shortest subgradient with the L1 penalty: 0 where that can hold a weight at zero."""
    at_zero = gradient - np.clip(gradient, -l1, l1)
    least: Floats = np.where(weights == 0, at_zero, gradient + l1 * np.sign(weights))
    return least
