"""Logistic regression (the logit model), with the log loss, or binary cross-entropy.

For a logit, or linear predictor, z = b + w . x, a target y of 0 or 1, and its sign t = 2y - 1:

    probability   p = 1 / (1 + exp(-z))
    loss          -y log(p) - (1 - y) log(1 - p)  =  log(1 + exp(-t z))
    gradient      d loss / dz = p - y
    Hessian       d² loss / dz² = p (1 - p)

By the weights, the gradient is then X.T @ (p - y), and the Hessian X.T @ diag(p (1 - p)) @ X.
Arrays are (outputs x rows).
"""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.families.family import LossAndGradient, RowFit, register
from linclass.fit.families.likelihood import Information, LikelihoodFamily

# Past this, 1 + exp(z) rounds to exp(z).
_LARGE = 40


def sigmoid(z: Floats) -> Floats:
    small = np.exp(-np.abs(z))  # At most 1, so nothing overflows.
    p: Floats = np.where(z >= 0, 1.0, small) / (1 + small)
    return p


def log_sigmoid(z: Floats) -> Floats:
    """Finite even where the sigmoid rounds to 0."""
    log_p: Floats = np.minimum(z, 0) - np.log1p(np.exp(-np.abs(z)))
    return log_p


@register
class Logistic(LikelihoodFamily):
    name, place = "logistic", 1
    choice = Message("Logistic")
    title, regression = Message("Logistic regression"), Message("logistic regression")
    outputs_title, outputs_formula = Message("Probabilities"), "P = 1 / (1 + exp(-Z))"
    single_output = is_automatic = takes_firth = True
    most_classes: float = 2
    lipschitz = 0.25

    def outputs(self, logits: Floats) -> Floats:
        return sigmoid(logits)

    def loss_and_gradient(self, logits: Floats, targets: Floats) -> LossAndGradient:
        signs = 2 * targets - 1
        margins = signs * logits
        odds = np.exp(np.minimum(-margins, _LARGE))  # Against the row's own class.
        loss = np.maximum(np.log1p(odds), -margins)  # log(1 + exp(-t z)), even past _LARGE.
        gradient = -signs * odds / (1 + odds)  # p - y, with its digits kept when p is near 1.
        return LossAndGradient(loss.sum(axis=0), gradient)

    def gradient(self, logits: Floats, targets: Floats) -> Floats:
        return self.outputs(logits) - targets

    def hessian_diagonal(self, fit: RowFit) -> Floats:
        p = np.abs(fit.logit_gradient)  # The probability of the wrong class.
        hessian: Floats = p * (1 - p)
        return hessian

    def information(self, logits: Floats, targets: Floats) -> Information:
        yield np.ones(1), sigmoid(logits[0]) * sigmoid(-logits[0])  # p (1 - p)
