"""The multinomial likelihood: fit/'s softmax objective, with class 0 held at zero.

log-likelihood = sum_i w_i log p_i[y_i]  =  -(total weight) * (the objective's mean loss)
information    = sum_i w_i sum_{j<k} p_ij p_ik (e_j - e_k)(e_j - e_k)' ⊗ x_i x_i'
"""

from typing import Self

import numpy as np

from linclass.arrays import Floats, Indices, Mask
from linclass.fit.families.softmax import Softmax
from linclass.fit.solvers.columns import Columns
from linclass.fit.solvers.objective import Objective, Point
from linclass.inference.blocks import Blocks
from linclass.inference.roots import contrast_root
from linclass.jobs import Working
from linclass.matrix import LARGEST_LOGIT


class AgainstReference(Columns):
    """Class 0 has no weights, and its logit is always zero."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks

    def logits(self, weights: Floats) -> Floats:
        return np.vstack([np.zeros(self.blocks.row_count), self.blocks.logits(weights)])

    def correlate(self, error: Floats) -> Floats:
        return self.blocks.correlate(error[1:])

    def pieces(self, outputs: int) -> list[tuple[slice, Self]]:
        return [(slice(None), self)]


class Likelihood(Objective):
    def __init__(self, blocks: Blocks, y: Indices, row_weights: Floats, ruled_out: Mask) -> None:
        """`ruled_out` (classes x rows) marks the probabilities that separation takes to zero."""
        self.blocks, self.y, self.row_weights, self.ruled_out = blocks, y, row_weights, ruled_out
        self.total_weight = float(row_weights.sum())
        family, shares = Softmax(), row_weights / self.total_weight
        targets, none = family.targets(y, len(ruled_out)), np.zeros(blocks.term_count)
        super().__init__(family, AgainstReference(blocks), targets, shares, l1=none, l2=none)
        self.shape = (len(targets) - 1, blocks.term_count)

    def point(self, weights: Floats) -> Working[Point]:
        logits = self.columns.logits(weights)
        logits[self.ruled_out] = -LARGEST_LOGIT
        return self.evaluating(weights, logits)

    def null_weights(self) -> Floats:
        """The best weights with every slope zero, if no class is ruled out."""
        return self._intercepts_for(np.bincount(self.y, self.row_weights).astype(float))

    def gain(self, start: float, end: float) -> float:
        """Between two values of the objective, on the scale of a log-likelihood."""
        return (start - end) * self.total_weight

    def information_root(self, logits: Floats) -> Working[Floats]:
        roots, weights = np.sqrt(self.family.outputs(logits)), np.sqrt(self.row_weights)
        return contrast_root(
            self.blocks, len(roots), lambda first, second: weights * roots[first] * roots[second]
        )

    def newton_direction(self, point: Point, gradient: Floats, root: Floats) -> Working[Floats]:
        """`root @ root.T` is the inverse of the information, within the directions allowed."""
        yield None
        return self.divide(-gradient, root)

    def divide(self, gradient: Floats, root: Floats) -> Floats:
        """By the information of an average row."""
        step: Floats = self.total_weight * (root @ (gradient.ravel() @ root)).reshape(self.shape)
        return step

    def _intercepts_for(self, totals: Floats) -> Floats:
        weights = np.zeros(self.shape)
        weights[:, 0] = np.log(totals[1:] / totals[0])
        return weights
