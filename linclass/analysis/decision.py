"""From scores to a class. Predictions, scores and region pictures all use this one rule."""

import math
from dataclasses import dataclass

import numpy as np

from linclass.arrays import Floats, Indices
from linclass.fit import log_probabilities


@dataclass(frozen=True)
class DecisionRule:
    """The threshold counts only for two classes that have probabilities."""

    model: str
    class_count: int
    threshold: float = 0.5

    @property
    def has_probabilities(self) -> bool:
        return self.model != "least-squares"

    @property
    def has_threshold(self) -> bool:
        return self.has_probabilities and self.class_count == 2

    @property
    def cut(self) -> float:
        """The log-odds above which the positive class is predicted."""
        return math.log(self.threshold / (1 - self.threshold)) if self.has_threshold else 0.0

    @property
    def is_linear(self) -> bool:
        """Two separate sigmoids, compared at uneven odds, meet along a curve."""
        return not (self.model == "ovr" and self.cut)

    def standings(self, scores: Floats) -> Floats:
        """Rows by classes: the predicted class is the one that stands highest."""
        if self.class_count > 2:
            return scores
        if self.model == "logistic":
            lead = scores[:, 0]
        else:
            pair = scores if self.is_linear else log_probabilities(self.model, scores)
            lead = pair[:, 1] - pair[:, 0]
        return np.stack([np.zeros_like(lead), lead - self.cut]).T

    def predict(self, scores: Floats) -> Indices:
        winners: Indices = self.standings(scores).argmax(axis=1)
        return winners
