"""Rosenblatt's perceptron: predict the sign of the logit, and learn from mistakes alone.

Its loss, max(0, -sign * logit), is the hinge with no margin. A step of stochastic descent on it
is the perceptron's rule: add a misclassified row to the weights, with the row's sign.
"""

from linclass.core.messages import Message
from linclass.fit.families.family import register
from linclass.fit.families.hinge import Hinge


@register
class Perceptron(Hinge):
    name, place = "perceptron", 6
    choice = title = Message("Perceptron")
    loss_axis = Message("Mean perceptron loss")
    error_formula = "E = 1 - 2Y where M ≤ 0, else 0"
    margin = 0.0
    favourite_solver = "sgd"
