"""Probit regression: logistic regression with the normal distribution in the sigmoid's place.

With Φ and φ its distribution function and density, a target y of 0 or 1, its sign t = 2y - 1, and
the inverse Mills ratio λ = φ / Φ:

    probability   p = Φ(z)
    loss          -log Φ(t z)
    gradient      d loss / dz = -t λ(t z)
    Hessian       d² loss / dz² = λ(t z) (λ(t z) + t z)
    information   φ(z)² / (p (1 - p))  =  λ(z) λ(-z)

The covariance comes from that expected information, as in R's glm.
"""

import math

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.families.family import LossAndGradient, RowFit, register
from linclass.fit.families.likelihood import Information, LikelihoodFamily

_FAR = 30.0
"""Further into the tail, erfc nears the end of floats, and a series takes over."""


@register
class Probit(LikelihoodFamily):
    name, place = "probit", 7
    choice = Message("Probit")
    title, regression = Message("Probit regression"), Message("probit regression")
    outputs_title, outputs_formula = Message("Probabilities"), "P = Φ(Z)"
    error_formula = "E = (P - Y) φ(Z) / (P (1 - P))"
    inverse_link = "Φ"
    single_output = True
    has_odds_ratios = False
    most_classes: float = 2
    lipschitz = 1.0

    def outputs(self, logits: Floats) -> Floats:
        return np.exp(log_cdf_and_mills(logits)[0])

    def link(self, p: Floats) -> Floats:
        from statistics import NormalDist

        return np.array([NormalDist().inv_cdf(it) for it in p])

    def loss_and_gradient(self, logits: Floats, targets: Floats) -> LossAndGradient:
        signs = 2 * targets - 1
        log_cdf, mills = log_cdf_and_mills(signs * logits)
        return LossAndGradient(-log_cdf.sum(axis=0), -signs * mills)

    def hessian_diagonal(self, fit: RowFit) -> Floats:
        mills, margins = np.abs(fit.logit_gradient), (2 * fit.targets - 1) * fit.logits
        return np.where(margins < -1e4, 1.0, mills * (mills + margins))  # There λ + t z cancels.

    def information(self, logits: Floats, targets: Floats) -> Information:
        yield np.ones(1), (log_cdf_and_mills(logits)[1] * log_cdf_and_mills(-logits)[1])[0]

    def information_times(self, fit: RowFit, logit_change: Floats) -> Floats:
        return next(self.information(fit.logits, fit.targets))[1] * logit_change

    def class_logits(self, logits: Floats) -> Floats:
        return log_cdf_and_mills(np.vstack([-logits, logits]))[0]


def log_cdf_and_mills(z: Floats) -> tuple[Floats, Floats]:
    """log Φ(z) and φ(z) / Φ(z), with all their digits in both tails."""
    size = np.minimum(np.abs(z), 1e100)
    log_density = -(size**2) / 2 - math.log(2 * math.pi) / 2
    # NumPy has no erfc.
    tail = np.fromiter(map(math.erfc, (size / math.sqrt(2)).ravel().tolist()), float, z.size)
    tail = tail.reshape(z.shape) / 2
    log_cdf = np.where(z > 0, np.log1p(-tail), np.log(np.maximum(tail, 1e-300)))
    mills = np.exp(log_density - log_cdf)
    if (is_far := z < -_FAR).any():
        u = 1 / size[is_far] ** 2
        mills[is_far] = size[is_far] / (1 - u * (1 - 3 * u * (1 - 5 * u * (1 - 7 * u))))
        log_cdf[is_far] = log_density[is_far] - np.log(mills[is_far])
    return log_cdf, mills
