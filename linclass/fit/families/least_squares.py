"""Least squares: linear regression on one-hot targets, or the linear probability model.

For a row's logits z and targets y, in arrays of (classes x rows):

    loss       sum((z - y)²) / 2
    gradient   d loss / dz = z - y
    Hessian    d² loss / dz² = 1
"""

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
        residuals = self.error(logits, targets)
        return Evaluation((residuals**2).sum(axis=0) / 2, residuals)

    def error(self, logits: Floats, targets: Floats) -> Floats:
        return logits - targets

    def curvature(self, fit: RowFit) -> Floats:
        return np.ones_like(fit.error)
