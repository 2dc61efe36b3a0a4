"""From weights to scores, and from scores to probabilities. Arrays are (rows x outputs)."""

import numpy as np

from linclass.arrays import Floats, Indices
from linclass.errors import InputError
from linclass.fit.losses import LOSSES, targets_for
from linclass.fit.products import combine, inner

FEW_FEATURES = 8
# Scores are held to this size, so that their differences and sums stay finite.
LARGEST_SCORE = 1e300


def linear_scores(X: Floats, coef: Floats, intercept: Floats) -> Floats:
    """`X @ coef.T + intercept`, finite for any finite X."""
    with np.errstate(over="ignore", invalid="ignore"):
        few = X.shape[1] <= FEW_FEATURES
        scores = combine(coef, np.ascontiguousarray(X.T)) if few else inner(coef, X)
        scores += intercept[:, None]
    if not np.abs(scores).max(initial=0) <= LARGEST_SCORE:
        # Shrinking a far row's scores together keeps their order, which is all that is left.
        far = ~(np.abs(scores).max(axis=0) <= LARGEST_SCORE)
        directions = inner(coef, X[far] / np.abs(X[far]).max(axis=1, keepdims=True))
        scores[:, far] = directions / np.abs(directions).max(axis=0).clip(1e-300) * LARGEST_SCORE
    return scores.T


def predicted_indices(model: str, scores: Floats) -> Indices:
    """The index of each row's predicted class."""
    indices = scores[:, 0] > 0 if model == "logistic" else scores.argmax(axis=1)
    return np.asarray(indices, dtype=np.intp)


def outputs(model: str, scores: Floats) -> Floats:
    """The model's raw outputs: sigmoids, softmax, or the scores themselves."""
    return LOSSES[model].outputs(scores.T).T


def probabilities(model: str, scores: Floats) -> Floats:
    """(rows x classes), summing to 1 in each row."""
    return LOSSES["softmax"].outputs(_log_shares(model, scores)).T


def log_probabilities(model: str, scores: Floats) -> Floats:
    """(rows x classes), finite even where the probability rounds to 0."""
    shares = _log_shares(model, scores)
    shifted = shares - shares.max(axis=0)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=0))
    return logs.T


def mean_loss(
    model: str, scores: Floats, class_indices: Indices, weights: Floats | None = None
) -> float:
    """The weighted mean of the rows' losses, without any penalty."""
    targets = targets_for(model, class_indices, max(scores.shape[1], 2))
    losses = LOSSES[model].evaluate(np.ascontiguousarray(scores.T), targets).losses
    return float(np.average(losses, weights=weights))


def _log_shares(model: str, scores: Floats) -> Floats:
    """Log-probabilities (classes x rows), up to a constant in each row."""
    if model == "least-squares":
        raise InputError("A least-squares model has outputs, but no probabilities.")
    by_output = np.ascontiguousarray(scores.T, dtype=np.float64)
    if model == "logistic":
        return np.vstack([np.zeros_like(by_output), by_output])
    if model == "ovr":
        # Far from the data every sigmoid rounds to 0, but their logarithms still differ.
        log_sigmoids: Floats = np.minimum(by_output, 0) - np.log1p(np.exp(-np.abs(by_output)))
        return log_sigmoids
    return by_output
