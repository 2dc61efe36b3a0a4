"""From logits to probabilities and a class. Predictions, scores and pictures all use this rule.

Arrays here are (rows x outputs) or (rows x classes), as a table's reader expects them.
"""

import math
from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.fit.families import FAMILIES, Family, LikelihoodFamily


@dataclass(frozen=True)
class DecisionRule:
    """How a family's logits decide. The threshold counts only for two classes' probabilities."""

    family: Family
    class_count: int
    threshold: float = 0.5

    @property
    def has_probabilities(self) -> bool:
        return self.family.has_probabilities

    @property
    def has_threshold(self) -> bool:
        return self.has_probabilities and self.class_count == 2

    @property
    def cut(self) -> float:
        """The log-odds above which the positive class is predicted."""
        return math.log(self.threshold / (1 - self.threshold)) if self.has_threshold else 0.0

    @property
    def is_linear(self) -> bool:
        """Whether the logits can be compared with the cut as they are."""
        return self.family.has_linear_odds or not self.cut

    @property
    def boundary(self) -> float | None:
        """Of two classes, the positive one's lead in logits where the prediction changes.

        None if that is no straight line: two sigmoids at uneven odds meet in a curve.
        """
        if self.is_linear:
            return self.cut
        if isinstance(self.family, LikelihoodFamily) and self.family.output_count(2) == 1:
            return float(self.family.link(np.array([self.threshold]))[0])
        return None

    def decision_function(self, logits: Floats) -> Floats:
        """The decision function: highest for the predicted class. Of two, the first has 0."""
        by_class = (self.family.decision_function if self.is_linear else self.family.class_logits)(
            logits.T
        )
        if self.class_count > 2:
            return by_class.T
        lead = by_class[1] - by_class[0]
        return np.stack([np.zeros_like(lead), lead - self.cut]).T

    def predict(self, logits: Floats) -> Indices:
        """The index of each row's class."""
        decision_function = self.decision_function(logits)
        winners = (
            decision_function[:, 1] > 0
            if self.class_count == 2
            else decision_function.argmax(axis=1)
        )
        return np.asarray(winners, dtype=np.intp)

    def outputs(self, logits: Floats) -> Floats:
        """The raw outputs, such as one-vs-rest's sigmoids before they are made to sum to 1."""
        return self.family.outputs(logits.T).T

    def probabilities(self, logits: Floats) -> Floats:
        return FAMILIES["softmax"].outputs(self._class_logits(logits)).T

    def log_probabilities(self, logits: Floats) -> Floats:
        """The log-probabilities, which are finite even where a probability rounds to 0."""
        shares = self._class_logits(logits)
        shifted = shares - shares.max(axis=0)
        logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=0))
        return logs.T

    def amounts(self, logits: Floats) -> Floats:
        """A number to show for each class: its probability or, with none, its output."""
        if self.has_probabilities:
            return self.probabilities(logits)
        outputs = self.outputs(logits)
        return np.hstack([-outputs, outputs]) if outputs.shape[1] == 1 else outputs

    def mean_loss(
        self, logits: Floats, class_indices: Indices, row_weights: Floats | None = None
    ) -> float:
        """The weighted mean loss, without any penalty."""
        return float(np.average(self.row_losses(logits, class_indices), weights=row_weights))

    def row_losses(self, logits: Floats, class_indices: Indices) -> Floats:
        targets = self.family.targets(class_indices, self.class_count)
        return self.family.loss_and_gradient(np.ascontiguousarray(logits.T), targets).losses

    def _class_logits(self, logits: Floats) -> Floats:
        return self.family.class_logits(np.ascontiguousarray(logits.T, dtype=np.float64))
