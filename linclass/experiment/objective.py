"""The objective of a training, at any weights: the weighted mean loss, and the penalty."""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.products import dot
from linclass.experiment.prepared import Part, Prepared, make_classifier
from linclass.experiment.settings import Settings
from linclass.fit import DecisionRule, Step
from linclass.fit.inputs import class_weights
from linclass.fit.parameters import choose_family
from linclass.scoring.judging import mean_loss


class TrainingObjective:
    def __init__(self, prepared: Prepared, settings: Settings) -> None:
        training, count = prepared.training, len(prepared.classes)
        self.classifier = make_classifier(settings, prepared.classes)
        """The one that minimises it."""
        self.rule = DecisionRule(choose_family(settings.model, count), count)
        totals = np.bincount(training.y, training.weights).astype(float)
        self._class_factors = class_weights(self.classifier.class_weight, np.arange(count), totals)
        self._total_weight = float(totals @ self._class_factors)

    def loss(self, part: Part, step: Step) -> Working[float]:
        """Held-out rows are weighted as the training rows are, so that the curves compare."""
        return mean_loss(self.rule, step, part.X, part.y, self.row_weights(part))

    def row_weights(self, part: Part) -> Floats:
        """How much each row counts in the loss: its own weight times its class's."""
        return self._class_factors[part.y] * (1 if part.weights is None else part.weights)

    def penalty(self, step: Step) -> float:
        C, share, coef = (
            self.classifier.C,
            self.classifier.l1_ratio,
            self.rule.family.slopes(step.coef),
        )
        if np.isinf(C):
            return 0.0
        size = (1 - share) * dot(coef, coef) / 2
        if share:
            size += share * float(np.abs(coef).sum())
        return size / C / self._total_weight
