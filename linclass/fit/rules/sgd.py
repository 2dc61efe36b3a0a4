"""Stochastic descent: the step of gradient descent, from one row at a time or a few."""

from linclass.core.messages import Message
from linclass.fit.rules.gd import GradientDescent
from linclass.fit.solver import register


@register
class StochasticDescent(GradientDescent):
    name, place = "sgd", 2
    choice, title = Message("Stochastic descent"), Message("stochastic descent")
    takes_batches, usual_batch_size = True, 1
