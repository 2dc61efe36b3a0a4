"""A linear support vector machine (SVM), with the hinge loss.

For a logit z and a sign t, which is +1 for the output's own class and -1 for the rest:

    loss          max(0, 1 - t z)
    subgradient   -t where t z <= 1, and 0 elsewhere

With more than two classes it is one-vs-rest. Arrays are (outputs x rows).
"""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.families.family import Family, LossAndGradient, register


@register
class Hinge(Family):
    name, place = "hinge", 5
    choice = Message("Hinge (SVM)")
    title = Message("Linear support vector machine")
    loss_axis = Message("Mean hinge loss, without the penalty")
    outputs_title, outputs_formula = Message("Outputs"), "P = Z"
    error_formula = "E = 1 - 2Y where M ≤ 1, else 0"
    single_output = True
    margin: float = 1.0
    favourite_solver = "interior"

    def outputs(self, logits: Floats) -> Floats:
        return logits

    def loss_and_gradient(self, logits: Floats, targets: Floats) -> LossAndGradient:
        signs = 2 * targets - 1
        margins = signs * logits
        loss = np.maximum(0, self.margin - margins)
        subgradient = -signs * (margins <= self.margin)
        return LossAndGradient(loss.sum(axis=0), subgradient)
