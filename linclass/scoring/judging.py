"""What a model says of labelled rows. No array here is as large as rows times classes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working
from linclass.core.matrix import Matrix, logits_of
from linclass.fit import DecisionRule, Step


class Answers(NamedTuple):
    """An entry for each row."""

    predicted: Indices
    own_logs: Floats | None
    """The log-probability of the row's true class, if the model has probabilities."""


def answering(rule: DecisionRule, step: Step, X: Matrix, y: Indices) -> Working[Answers]:
    predicted = np.empty(len(y), np.intp)
    own_logs = np.empty(len(y)) if rule.has_probabilities else None
    for rows in X.slices(rule.class_count):
        if rows.start:
            yield None
        logits = logits_of(X.take(rows), step.coef, step.intercept)
        predicted[rows] = rule.predict(logits)
        if own_logs is not None:
            own_logs[rows] = rule.log_probabilities(logits)[np.arange(len(logits)), y[rows]]
    return Answers(predicted, own_logs)


def joined(parts: Sequence[Answers]) -> Answers:
    logs = [it.own_logs for it in parts if it.own_logs is not None]
    predicted = np.concatenate([it.predicted for it in parts])
    return Answers(predicted, np.concatenate(logs) if logs else None)


def mean_loss(
    rule: DecisionRule, step: Step, X: Matrix, y: Indices, weights: Floats | None
) -> Working[float]:
    """Without any penalty."""
    return float(np.average((yield from row_losses(rule, step, X, y)), weights=weights))


def row_losses(rule: DecisionRule, step: Step, X: Matrix, y: Indices) -> Working[Floats]:
    losses = np.empty(len(y))
    for rows in X.slices(rule.class_count):
        if rows.start:
            yield None
        losses[rows] = rule.row_losses(logits_of(X.take(rows), step.coef, step.intercept), y[rows])
    return losses
