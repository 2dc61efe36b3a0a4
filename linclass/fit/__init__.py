"""Fitting linear classifiers to arrays. docs/methods.md gives the mathematics."""

from linclass.fit.classifier import LinearClassifier
from linclass.fit.estimator import ConvergenceWarning, NotFittedError
from linclass.fit.scores import linear_scores, log_probabilities, mean_loss, outputs, probabilities
from linclass.fit.steps import Step
from linclass.fit.worked import WorkedStep

__all__ = [
    "ConvergenceWarning",
    "LinearClassifier",
    "NotFittedError",
    "Step",
    "WorkedStep",
    "linear_scores",
    "log_probabilities",
    "mean_loss",
    "outputs",
    "probabilities",
]
