"""Softmax (multinomial logistic) regression, with the log loss, or cross-entropy.

For a row's logits z, one for each class, and its one-hot targets y:

    probabilities   p = exp(z) / sum(exp(z))
    loss            -sum(y log(p))  =  log(sum(exp(z))) - y . z
    gradient        d loss / dz = p - y
    Hessian         d² loss / dz² = diag(p) - p p'
                                  = sum over j < k of p_j p_k (e_j - e_k)(e_j - e_k)'

Arrays are (classes x rows). Statistics hold the first logit at 0, so the others are log-odds
against that reference class.
"""

from itertools import combinations

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.matrix import LARGEST_LOGIT
from linclass.core.messages import Message
from linclass.fit.families.family import LossAndGradient, RowFit, register
from linclass.fit.families.likelihood import Information, LikelihoodFamily


@register
class Softmax(LikelihoodFamily):
    name, place = "softmax", 3
    choice = Message("Softmax")
    title = Message("Softmax regression")
    offer: Message | None = Message("Use softmax")
    regression = Message("multinomial logistic regression")
    outputs_title, outputs_formula = Message("Probabilities"), "P = exp(Z) / Σ exp(Z)"
    is_automatic = couples_outputs = ignores_common_shift = True
    lipschitz = 0.5

    def outputs(self, logits: Floats) -> Floats:
        powers = np.exp(logits - logits.max(axis=0))  # The shift cancels, and stops overflow.
        p: Floats = powers / powers.sum(axis=0)
        return p

    def loss_and_gradient(self, logits: Floats, targets: Floats) -> LossAndGradient:
        z = logits - logits.max(axis=0)
        # The row's own class is kept apart, or 1 - p would lose its digits when p is near 1.
        own, others = (targets * z).sum(axis=0), (1 - targets) * np.exp(z)
        rest = others.sum(axis=0)
        loss = np.log1p(rest + np.expm1(own)) - own
        gradient = (others - targets * rest) / (rest + np.exp(own))
        return LossAndGradient(loss, gradient)

    def gradient(self, logits: Floats, targets: Floats) -> Floats:
        return self.outputs(logits) - targets

    def hessian_diagonal(self, fit: RowFit) -> Floats:
        p = np.abs(fit.logit_gradient)  # For the row's own class it is 1 - p, which gives the same.
        diagonal: Floats = p * (1 - p)
        return diagonal

    def hessian_times(self, fit: RowFit, logit_change: Floats) -> Floats:
        p = self.hessian_factor(fit)
        product: Floats = p * (logit_change - (p * logit_change).sum(axis=0))
        return product

    def hessian_factor(self, fit: RowFit) -> Floats:
        return fit.logit_gradient + fit.targets  # p

    def is_right(self, logits: Floats, targets: Floats) -> Mask:
        right: Mask = (targets > 0) | (logits < (logits * targets).sum(axis=0))
        return right

    def information(self, logits: Floats, targets: Floats) -> Information:
        p, e = self.outputs(logits), np.eye(len(logits))
        return ((e[j] - e[k], p[j] * p[k]) for j, k in combinations(range(len(p)), 2))

    def null_intercepts(self, totals: Floats) -> Floats:
        return np.asarray(np.log(totals[1:] / totals[0]))

    def class_scores(self, class_count: int) -> Floats:
        return np.eye(class_count)[:, 1:]

    def in_the_limit(self, logits: Floats, y: Indices, ruled_out: Mask) -> Floats:
        return np.where(ruled_out, -LARGEST_LOGIT, logits)
