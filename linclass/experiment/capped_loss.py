"""What a candidate for C is judged by: its loss on the rows that a fold left out.

A row's loss has no bound. Under high powers, one far-out row on the wrong side costs more than
all the others together, and only a penalty that flattens the whole model can tame it. So a row
is charged no more than what a plain, confident mistake would cost.
"""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.fit import DecisionRule, Step
from linclass.scoring.judging import row_losses

# A confident mistake gives a row's own class this much of the share that the class has anyway.
LEAST_SHARE = 0.01
# Without probabilities, it costs this many times the loss of a model with every weight 0.
MOST_TIMES_ZERO = 4


def judged_loss(
    rule: DecisionRule, step: Step, fold: Prepared, settings: Settings
) -> Working[float]:
    """Of the fold's test rows."""
    test = fold.test
    losses = yield from row_losses(rule, step, test.X, test.y)
    losses = settings.capped(losses, _caps(rule, len(step.coef), fold)[test.y])
    return float(np.average(losses, weights=test.weights))


def _caps(rule: DecisionRule, outputs: int, fold: Prepared) -> Floats:
    """For each class. A rare class's rows are costly even under a good model, and are let be."""
    count = rule.class_count
    even = np.tile(rule.family.even_intercepts(outputs), (count, 1))
    at_zero = rule.row_losses(even, np.arange(count))
    if not rule.has_probabilities:
        return MOST_TIMES_ZERO * at_zero
    totals = np.bincount(fold.training.y, fold.training.weights, count)
    caps: Floats = at_zero - np.log(LEAST_SHARE * count * totals / totals.sum())
    return caps
