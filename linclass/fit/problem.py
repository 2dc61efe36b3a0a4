"""The objective to be minimised, in the data's own units: a mean loss with regularisation.

With row weights s, their sum S, and r = l1_ratio:

    (1/S) sum_i s_i loss_i  +  (r |W|_1 + (1 - r)/2 |W|^2) / (C S)

r = 0 is the ridge penalty, r = 1 the lasso, and between them lies the elastic net.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.matrix import Matrix
from linclass.fit.families import Family


@dataclass(frozen=True)
class Problem:
    """The rows, targets, loss and penalty that a solver is given."""

    X: Matrix
    """The design matrix. It may hold the caller's own array, so it is never written to."""
    y: Indices
    class_count: int
    row_weights: Floats
    family: Family
    C: float
    l1_ratio: float
    has_intercept: bool = True
    earlier_weight: float = 0.0
    """The weight of the rows that were streamed before these, which counts in the penalty's S."""

    @property
    def output_count(self) -> int:
        return self.family.output_count(self.class_count)

    @cached_property
    def targets(self) -> Floats:
        """The one-hot targets (outputs x rows)."""
        return self.family.targets(self.y, self.class_count)

    @property
    def has_ties(self) -> bool:
        """Whether several outputs share their slopes."""
        return self.family.shares_slopes and self.output_count > 1

    @cached_property
    def loss_at_zero(self) -> float:
        """The mean loss with no class favoured, when a row's loss depends on its class alone."""
        targets = self.family.targets(np.arange(self.class_count), self.class_count)
        logits = np.zeros_like(targets) + self.family.even_intercepts(len(targets))[:, None]
        losses = self.family.loss_and_gradient(logits, targets).losses
        return float(np.bincount(self.y, self.normalised_weights, self.class_count) @ losses)

    @cached_property
    def total_weight(self) -> float:
        return float(self.row_weights.sum())

    @cached_property
    def weightless_classes(self) -> Indices:
        return np.flatnonzero(np.bincount(self.y, self.row_weights, self.class_count) == 0)

    @cached_property
    def normalised_weights(self) -> Floats:
        """The normalised row weights, s / S."""
        return self.row_weights / self.total_weight

    @property
    def l1(self) -> float:
        return self.l1_ratio / self.C / (self.total_weight + self.earlier_weight)

    @property
    def l2(self) -> float:
        return (1 - self.l1_ratio) / self.C / (self.total_weight + self.earlier_weight)

    @property
    def may_lack_optimum(self) -> bool:
        return self.family.can_separate and self.l1 == 0 and self.l2 == 0
