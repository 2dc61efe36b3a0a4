"""One-vs-rest: a logistic regression for each class, whose sigmoids are made to sum to 1."""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.fit.families.family import register
from linclass.fit.families.logistic import Logistic, log_sigmoid


@register
class OneVsRest(Logistic):
    name, place = "ovr", 2
    choice = Message("One-vs-rest")
    title = Message("One-vs-rest logistic regression")
    outputs_title = Message("Sigmoid outputs")
    offer = Message("Use one-vs-rest")
    single_output = is_automatic = has_likelihood = False
    has_own_sigmoids = True
    most_classes = np.inf

    def class_logits(self, logits: Floats) -> Floats:
        return log_sigmoid(logits)
