"""Softmax regression: the cross-entropy of p = exp(logit) / sum(exp(logits))."""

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
        powers: Floats = np.exp(logits - logits.max(axis=0))  # The shift cancels in the ratio.
        powers /= powers.sum(axis=0)
        return powers

    def evaluate(self, logits: Floats, targets: Floats) -> Evaluation:
        shifted = logits - logits.max(axis=0)
        own_logit = (shifted * targets).sum(axis=0)
        # Summing the other classes apart keeps the digits that 1 - p would lose near p = 1.
        error = np.exp(shifted, out=shifted)
        error *= 1 - targets
        others = error.sum(axis=0)
        total_less_one = others + np.expm1(own_logit)
        error -= targets * others
        error /= 1 + total_less_one
        return Evaluation(np.log1p(total_less_one) - own_logit, error)

    def error(self, logits: Floats, targets: Floats) -> Floats:
        return self.outputs(logits) - targets

    def curvature(self, fit: RowFit) -> Floats:
        size = np.abs(fit.error)  # It is p or 1 - p, with the digits of whichever is small.
        curvature: Floats = size * np.abs(1 - size)
        return curvature

    def error_change(self, fit: RowFit, logit_change: Floats) -> Floats:
        outputs = self.coupling(fit)
        change: Floats = outputs * (logit_change - (outputs * logit_change).sum(axis=0))
        return change

    def coupling(self, fit: RowFit) -> Floats:
        return fit.error + fit.targets  # The probabilities.

    def is_right(self, logits: Floats, targets: Floats) -> Mask:
        right: Mask = (targets > 0) | (logits < (logits * targets).sum(axis=0))
        return right
