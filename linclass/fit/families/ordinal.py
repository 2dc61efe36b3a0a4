"""Ordinal regression with proportional odds (the cumulative logit model), for ordered classes.

K classes share one slope w, and have K - 1 rising cut points θ. With σ the sigmoid:

    P(y > k) = σ(z_k),   z_k = w . x - θ_k

So output k has the intercept -θ_k. A row's class lies between two logits, a above b, and

    probability   σ(a) - σ(b)  =  σ(a) σ(-b) (1 - exp(b - a))
    loss          -log σ(a) - log σ(-b) - log(1 - exp(b - a))
    gradient      d loss / da = -σ(-a) - r,   d loss / db = σ(b) + r,   r = 1 / (exp(a - b) - 1)
    Hessian       diag(σ'(a), σ'(b)) + r (1 + r) [[1, -1], [-1, 1]]

The lowest class has no a, and the highest no b. The covariance comes from this Hessian, the
observed information, as in R's polr and clm.
"""

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Message
from linclass.fit.families.family import LossAndGradient, RowFit, register
from linclass.fit.families.likelihood import Information, LikelihoodFamily
from linclass.fit.families.logistic import log_sigmoid, sigmoid


@register
class Ordinal(LikelihoodFamily):
    name, place = "ordinal", 8
    choice = Message("Ordinal")
    title = Message("Ordinal regression with proportional odds")
    regression = Message("ordinal logistic regression with proportional odds")
    outputs_title = Message("Probabilities of this class or a higher one")
    outputs_formula = "P = 1 / (1 + exp(-Z))"
    error_formula = "E = d(-log p) / dZ"
    shares_slopes = couples_outputs = True

    def output_count(self, class_count: int) -> int:
        return class_count - 1

    def targets(self, class_indices: Indices, class_count: int) -> Floats:
        """1 where the row's class is above k."""
        return np.asarray(class_indices > np.arange(class_count - 1)[:, None], np.float64)

    def even_intercepts(self, outputs: int) -> Floats:
        return self.null_intercepts(np.ones(outputs + 1))

    def is_in_order(self, intercept: Floats, least_gap: float = 0.0) -> bool:
        return bool((intercept[:-1] - intercept[1:] > least_gap).all())

    def outputs(self, logits: Floats) -> Floats:
        return sigmoid(logits)

    def loss_and_gradient(self, logits: Floats, targets: Floats) -> LossAndGradient:
        sides, gap, r = _bounds(logits, targets)
        margins = sides * logits  # a and -b
        with np.errstate(divide="ignore"):  # Cut points out of order are impossible.
            loss = -(np.abs(sides) * log_sigmoid(margins)).sum(axis=0) - np.log(-np.expm1(-gap))
        return LossAndGradient(loss, -sides * (sigmoid(-margins) + r))

    def hessian_diagonal(self, fit: RowFit) -> Floats:
        sides, _, r = _bounds(fit.logits, fit.targets)
        return np.abs(sides) * (_sigmoid_slope(fit.logits) + r * (1 + r))

    def hessian_times(self, fit: RowFit, logit_change: Floats) -> Floats:
        sides, _, r = _bounds(fit.logits, fit.targets)
        own = np.abs(sides) * _sigmoid_slope(fit.logits) * logit_change
        product: Floats = own + r * (1 + r) * sides * (sides * logit_change).sum(axis=0)
        return product

    def information(self, logits: Floats, targets: Floats) -> Information:
        (sides, _, r), unit = _bounds(logits, targets), np.eye(len(logits))
        yield from zip(unit, np.abs(sides) * _sigmoid_slope(logits), strict=True)
        yield from zip(unit[:-1] - unit[1:], (sides[:-1] > 0) * r * (1 + r), strict=True)

    def class_logits(self, logits: Floats) -> Floats:
        logs = np.zeros((len(logits) + 1, logits.shape[1]))
        logs[1:] += log_sigmoid(logits)
        logs[:-1] += log_sigmoid(-logits)
        logs[1:-1] += np.log(-np.expm1(-np.maximum(logits[:-1] - logits[1:], 1e-300)))
        return logs

    def decision_function(self, logits: Floats) -> Floats:
        """The likeliest class is predicted, as in R, so a narrow middle class may never be."""
        return self.class_logits(logits)


def _bounds(logits: Floats, targets: Floats) -> tuple[Floats, Floats, Floats]:
    """The two logits that bound each row's class, as (sides, gap, r).

    `sides` is 1 at the upper logit a, -1 at the lower one b, and else 0. `gap` is a - b, which is
    infinite for the lowest and the highest class.
    """
    one_hot = -np.diff(targets, axis=0, prepend=1, append=0)
    sides = one_hot[1:] - one_hot[:-1]
    gap = np.where(one_hot[0] + one_hot[-1], np.inf, np.maximum((sides * logits).sum(axis=0), 0))
    return sides, gap, np.exp(-gap) / -np.expm1(-np.maximum(gap, 1e-100))


def _sigmoid_slope(z: Floats) -> Floats:
    return sigmoid(z) * sigmoid(-z)
