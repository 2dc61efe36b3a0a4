"""Least squares: linear regression on one-hot targets, or the linear probability model.

For a row's logits z and targets y, in arrays of (classes x rows):

    loss       sum((z - y)²) / 2
    gradient   d loss / dz = z - y
    Hessian    d² loss / dz² = 1
"""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.families.family import Family, LossAndGradient, RowFit, register


@register
class LeastSquares(Family):
    name, place = "least-squares", 4
    choice = title = Message("Least squares")
    loss_axis = Message("Mean squared-error loss, without the penalty")
    outputs_title, outputs_formula = Message("Outputs"), "P = Z"
    lipschitz = 1.0

    def outputs(self, logits: Floats) -> Floats:
        return logits

    def loss_and_gradient(self, logits: Floats, targets: Floats) -> LossAndGradient:
        residuals = self.gradient(logits, targets)
        return LossAndGradient((residuals**2).sum(axis=0) / 2, residuals)

    def gradient(self, logits: Floats, targets: Floats) -> Floats:
        return logits - targets

    def hessian_diagonal(self, fit: RowFit) -> Floats:
        return np.ones_like(fit.logit_gradient)
