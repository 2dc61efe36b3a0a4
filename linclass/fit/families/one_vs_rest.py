"""One-vs-rest: a logistic regression for each class, whose sigmoids are made to sum to 1."""

import numpy as np

from linclass.arrays import Floats
from linclass.fit.families.family import register
from linclass.fit.families.logistic import Logistic, log_sigmoid
from linclass.messages import Message


@register
class OneVsRest(Logistic):
    name, place = "ovr", 2
    choice = Message("One-vs-rest")
    title = Message("One-vs-rest logistic regression")
    outputs_title = Message("Sigmoid outputs")
    offer = Message("Use one-vs-rest")
    single_output = is_automatic = has_likelihood = False
    most_classes = np.inf

    def log_shares(self, logits: Floats) -> Floats:
        return log_sigmoid(logits)
