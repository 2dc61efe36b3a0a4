"""Logistic regression: the cross-entropy of p = 1 / (1 + exp(-logit))."""

import numpy as np

from linclass.arrays import Floats
from linclass.fit.families.family import Evaluation, Family, RowFit, register
from linclass.messages import Message

# Past this, the odds swamp the 1 beside them, and the loss just grows as the logit does.
# The product of 16 such odds is still finite.
_CAP = 40
_FEW = 2000


@register
class Logistic(Family):
    name, place = "logistic", 1
    choice = Message("Logistic")
    title = Message("Logistic regression")
    loss_axis = Message("Mean log loss, without the penalty")
    outputs_title, outputs_formula = Message("Probabilities"), "P = 1 / (1 + exp(-Z))"
    single_output = is_automatic = has_probabilities = rewards_certainty = True
    most_classes: float = 2
    most_curvature = 0.25

    def outputs(self, logits: Floats) -> Floats:
        small = np.exp(-np.abs(logits))  # At most 1, so nothing overflows.
        sigmoids: Floats = np.where(logits >= 0, 1.0, small) / (1 + small)
        return sigmoids

    def evaluate(self, logits: Floats, targets: Floats) -> Evaluation:
        losses, odds_against, error = _parts(logits, targets)
        # This is log1p in half its time: the logarithm, and what rounding took from the total.
        total = 1 + odds_against
        odds_against -= total - 1
        odds_against /= total
        losses += odds_against
        losses += np.log(total, out=total)
        return Evaluation(losses[0] if len(losses) == 1 else losses.sum(axis=0), error)

    def total(self, logits: Floats, targets: Floats) -> tuple[float, Floats]:
        beyond_cap, odds_against, error = _parts(logits, targets)
        together = odds_against.size // 16 * 16 if odds_against.size > _FEW else 0
        odds, others = odds_against.ravel()[:together], odds_against.ravel()[together:]
        # log1p(a) + log1p(b) is log1p(a + b + ab), so one logarithm can serve 16 rows.
        for _ in range(4 if together else 0):
            first, second = odds.reshape(2, -1)
            odds = first * second
            odds += first
            odds += second
        return float(beyond_cap.sum() + np.log1p(odds).sum() + np.log1p(others).sum()), error

    def error(self, logits: Floats, targets: Floats) -> Floats:
        return self.outputs(logits) - targets

    def curvature(self, fit: RowFit) -> Floats:
        size = np.abs(fit.error)  # It is p or 1 - p, with the digits of whichever is small.
        curvature: Floats = size * np.abs(1 - size)
        return curvature


def _parts(logits: Floats, targets: Floats) -> tuple[Floats, Floats, Floats]:
    """A loss is the first plus log1p of the second, the odds against the truth. Then the error."""
    wrong_way = targets * -2
    wrong_way += 1
    wrongness = wrong_way * logits
    capped = np.minimum(wrongness, _CAP)
    wrongness -= capped
    odds_against = np.exp(capped, out=capped)
    error = np.multiply(wrong_way, odds_against, out=wrong_way)
    error /= 1 + odds_against
    return wrongness, odds_against, error
