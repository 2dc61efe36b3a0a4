"""Softmax (multinomial logistic) regression, with the log loss, or cross-entropy.

For a row's logits z, one for each class, and its one-hot targets y:

    probabilities   p = exp(z) / sum(exp(z))
    loss            -sum(y log(p))  =  log(sum(exp(z))) - y . z
    gradient        d loss / dz = p - y
    Hessian         d² loss / dz² = diag(p) - p p'

Arrays are (classes x rows).
"""

import numpy as np

from linclass.arrays import Floats, Mask
from linclass.fit.families.family import Evaluation, Family, RowFit, register
from linclass.messages import Message


@register
class Softmax(Family):
    name, place = "softmax", 3
    choice = Message("Softmax")
    title = Message("Softmax regression")
    offer = Message("Use softmax")
    loss_axis = Message("Mean log loss, without the penalty")
    outputs_title, outputs_formula = Message("Probabilities"), "P = exp(Z) / Σ exp(Z)"
    is_automatic = has_probabilities = rewards_certainty = True
    couples_outputs = ignores_common_shift = True
    most_curvature = 0.5

    def outputs(self, logits: Floats) -> Floats:
        powers = np.exp(logits - logits.max(axis=0))  # The shift cancels, and stops overflow.
        p: Floats = powers / powers.sum(axis=0)
        return p

    def evaluate(self, logits: Floats, targets: Floats) -> Evaluation:
        z = logits - logits.max(axis=0)
        # The row's own class is kept apart, or 1 - p would lose its digits when p is near 1.
        own, others = (targets * z).sum(axis=0), (1 - targets) * np.exp(z)
        rest = others.sum(axis=0)
        loss = np.log1p(rest + np.expm1(own)) - own
        gradient = (others - targets * rest) / (rest + np.exp(own))
        return Evaluation(loss, gradient)

    def error(self, logits: Floats, targets: Floats) -> Floats:
        return self.outputs(logits) - targets

    def curvature(self, fit: RowFit) -> Floats:
        p = np.abs(fit.error)  # For the row's own class it is 1 - p, which gives the same.
        diagonal: Floats = p * (1 - p)
        return diagonal

    def error_change(self, fit: RowFit, logit_change: Floats) -> Floats:
        p = self.coupling(fit)
        product: Floats = p * (logit_change - (p * logit_change).sum(axis=0))
        return product

    def coupling(self, fit: RowFit) -> Floats:
        return fit.error + fit.targets  # p

    def is_right(self, logits: Floats, targets: Floats) -> Mask:
        right: Mask = (targets > 0) | (logits < (logits * targets).sum(axis=0))
        return right
