"""Least squares: half the squared distance from the logits to the targets."""

import numpy as np

from linclass.arrays import Floats
from linclass.fit.families.family import Evaluation, Family, RowFit, register
from linclass.messages import Message


@register
class LeastSquares(Family):
    name, place = "least-squares", 4
    choice = title = Message("Least squares")
    loss_axis = Message("Mean squared-error loss, without the penalty")
    outputs_title, outputs_formula = Message("Outputs"), "P = Z"
    most_curvature = 1.0

    def outputs(self, logits: Floats) -> Floats:
        return logits

    def evaluate(self, logits: Floats, targets: Floats) -> Evaluation:
        error = self.error(logits, targets)
        return Evaluation((error * error).sum(axis=0) / 2, error)

    def error(self, logits: Floats, targets: Floats) -> Floats:
        return logits - targets

    def curvature(self, fit: RowFit) -> Floats:
        return np.ones_like(fit.error)
