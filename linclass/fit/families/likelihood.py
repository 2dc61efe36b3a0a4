"""A family whose loss is a negative log-likelihood, so that its estimates have standard errors.

K classes have K - 1 equations z = b + w . x. Unless a family says otherwise, equation k gives the
probability that a row's class is above k, which for two classes is that of the second.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.matrix import LARGEST_LOGIT
from linclass.core.messages import Message
from linclass.fit.families.family import Family, RowFit

Information = Iterator[tuple[Floats, Floats]]
"""Pairs of a contrast v over the outputs and a weight s for each row: a row has sum(s v v')."""


class LikelihoodFamily(Family):
    regression: Message
    """Its name in a paper's methods."""
    has_likelihood = has_probabilities = can_separate = True
    has_odds_ratios = True
    """Whether its estimates are log-odds."""
    takes_firth = False
    loss_axis = Message("Mean log loss, without the penalty")

    @abstractmethod
    def information(self, logits: Floats, targets: Floats) -> Information:
        """Each row's Fisher information on its logits."""

    def information_times(self, fit: RowFit, logit_change: Floats) -> Floats:
        """Each row's information times its change of logits. It is usually the Hessian."""
        return self.hessian_times(fit, logit_change)

    def log_probability_gradients(
        self, logits: Floats, classes: Sequence[int], class_count: int
    ) -> Floats:
        """(classes x outputs x rows): d log p / d logit. A row's loss is -log p of its class."""
        each = self.targets(np.array(classes, np.intp), class_count).T[:, :, None]
        fits = (self.loss_and_gradient(logits, np.broadcast_to(it, logits.shape)) for it in each)
        return -np.array([it.logit_gradient for it in fits])

    def link(self, p: Floats) -> Floats:
        """The link function, from a probability to a logit."""
        return np.asarray(np.log(p / (1 - p)))

    def null_intercepts(self, totals: Floats) -> Floats:
        """Those of the equations that give each class its share of these totals."""
        return self.link(totals[:0:-1].cumsum()[::-1] / totals.sum())

    def class_scores(self, class_count: int) -> Floats:
        """(classes x equations): the contrasts of logits that the separation test compares."""
        return np.tri(class_count, class_count - 1, -1)

    def in_the_limit(self, logits: Floats, y: Indices, ruled_out: Mask) -> Floats:
        """The logits once the probabilities `ruled_out` (classes x rows) have gone to 0."""
        is_above = y > np.arange(len(logits))[:, None]
        is_certain = np.where(is_above, ruled_out[:-1], ruled_out[1:])
        return np.where(is_certain, np.where(is_above, LARGEST_LOGIT, -LARGEST_LOGIT), logits)
