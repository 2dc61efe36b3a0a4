"""Fitting linear classifiers to arrays. docs/methods.md gives the mathematics."""

from linclass.fit.classifier import LinearClassifier
from linclass.fit.decision import DecisionRule
from linclass.fit.estimator import ConvergenceWarning, NotFittedError
from linclass.fit.families import FAMILIES, Family
from linclass.fit.solver import Solver
from linclass.fit.steps import Step
from linclass.fit.worked import WorkedStep

__all__ = [
    "FAMILIES",
    "ConvergenceWarning",
    "DecisionRule",
    "Family",
    "LinearClassifier",
    "NotFittedError",
    "Solver",
    "Step",
    "WorkedStep",
]
