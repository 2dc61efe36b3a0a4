"""The three losses. A loss sees scores and targets, never X.

Arrays are (outputs x rows), so that NumPy's loops run along the long axis. For all three,

    d loss / d score = output - target      (the "error")

which is why one gradient formula, and so every solver, serves them all.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from linclass.arrays import Floats, Indices


class Evaluation(NamedTuple):
    losses: Floats
    """One per row."""
    error: Floats
    """Outputs minus targets, accurate even where an output rounds to 1."""


class Loss(ABC):
    couples_outputs = False
    """Whether one output's score changes another's error. If not, each can be fitted alone."""
    rewards_certainty = True
    """Whether the loss falls for ever as the scores move the right way."""

    @abstractmethod
    def outputs(self, scores: Floats) -> Floats: ...

    @abstractmethod
    def evaluate(self, scores: Floats, targets: Floats) -> Evaluation: ...

    def curvature(self, error: Floats) -> Floats:
        """d error / d score for each output alone: p (1 - p), as |error| is p or 1 - p."""
        size = np.abs(error)
        curvature: Floats = size * np.abs(1 - size)
        return curvature

    def error_change(self, error: Floats, targets: Floats, score_change: Floats) -> Floats:
        """How the error responds to a small change of the scores."""
        return self.curvature(error) * score_change


class Sigmoid(Loss):
    """Cross-entropy of p = 1 / (1 + exp(-score)), summed over the outputs."""

    def outputs(self, scores: Floats) -> Floats:
        small = np.exp(-np.abs(scores))  # At most 1, so nothing overflows.
        sigmoids: Floats = np.where(scores >= 0, 1.0, small) / (1 + small)
        return sigmoids

    def evaluate(self, scores: Floats, targets: Floats) -> Evaluation:
        wrong_way = 1 - 2 * targets
        wrongness = wrong_way * scores
        # Past 40, exp(wrongness) swamps the 1 beside it, and the loss just grows as the score does.
        capped = np.minimum(wrongness, 40)
        losses = np.subtract(wrongness, capped, out=wrongness)
        odds_against = np.exp(capped, out=capped)
        losses += np.log1p(odds_against)
        error = np.multiply(wrong_way, odds_against, out=wrong_way)
        error /= 1 + odds_against
        return Evaluation(losses[0] if len(losses) == 1 else losses.sum(axis=0), error)


class Softmax(Loss):
    """Cross-entropy of p = exp(score) / sum(exp(scores))."""

    couples_outputs = True

    def outputs(self, scores: Floats) -> Floats:
        powers: Floats = np.exp(scores - scores.max(axis=0))  # The shift cancels in the ratio.
        powers /= powers.sum(axis=0)
        return powers

    def evaluate(self, scores: Floats, targets: Floats) -> Evaluation:
        shifted = scores - scores.max(axis=0)
        own_score = (shifted * targets).sum(axis=0)
        # Summing the other classes apart keeps the digits that 1 - p would lose near p = 1.
        error = np.exp(shifted, out=shifted)
        error *= 1 - targets
        others = error.sum(axis=0)
        total_less_one = others + np.expm1(own_score)
        error -= targets * others
        error /= 1 + total_less_one
        return Evaluation(np.log1p(total_less_one) - own_score, error)

    def error_change(self, error: Floats, targets: Floats, score_change: Floats) -> Floats:
        outputs = error + targets
        change: Floats = outputs * (score_change - (outputs * score_change).sum(axis=0))
        return change


class Squared(Loss):
    """Half the squared distance from the scores to the targets."""

    rewards_certainty = False

    def outputs(self, scores: Floats) -> Floats:
        return scores

    def evaluate(self, scores: Floats, targets: Floats) -> Evaluation:
        error = scores - targets
        return Evaluation((error * error).sum(axis=0) / 2, error)

    def curvature(self, error: Floats) -> Floats:
        return np.ones_like(error)


LOSSES: dict[str, Loss] = {
    "logistic": Sigmoid(),
    "ovr": Sigmoid(),
    "softmax": Softmax(),
    "least-squares": Squared(),
}


def targets_for(model: str, class_indices: Indices, class_count: int) -> Floats:
    """One-hot targets (outputs x rows). The logistic model has only the positive class's."""
    classes = np.arange(1 if model == "logistic" else 0, class_count)
    targets: Floats = (classes[:, None] == class_indices).astype(np.float64)
    return targets
