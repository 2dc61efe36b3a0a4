"""The multinomial log-likelihood and its maximum. Two classes are its smallest case.

log-likelihood = sum_i w_i log p_i[y_i]
gradient_k     = sum_i w_i ([y_i = k] - p_ik) x_i
information    = sum_i w_i sum_{j<k} p_ij p_ik (e_j - e_k)(e_j - e_k)' ⊗ x_i x_i'
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linclass.analysis.inference.cone import TOO_CLOSE_TO_CALL
from linclass.analysis.inference.roots import contrast_root, invert
from linclass.arrays import Floats, Indices, Mask
from linclass.errors import InputError
from linclass.fit import log_probabilities
from linclass.fit.products import combine, inner

MOST_STEPS = 200
SETTLED = 1e-7
"""Stop after a step that moves no score by more. Newton's next step would be about its square."""


def class_scores(coef: Floats, columns: Floats) -> Floats:
    """classes x rows, from the flattened `coef`."""
    scores = combine(coef.reshape(-1, len(columns)), columns)
    return np.vstack([np.zeros(columns.shape[1]), scores])


@dataclass(frozen=True)
class Likelihood:
    columns: Floats
    y: Indices
    weights: Floats
    ruled_out: Mask
    """classes x rows: probabilities that separation has taken to their limit, zero."""

    def log_probabilities(self, coef: Floats) -> Floats:
        scores = np.where(self.ruled_out, -np.inf, class_scores(coef, self.columns))
        return log_probabilities("softmax", scores.T).T

    def value(self, coef: Floats) -> float:
        own = self.log_probabilities(coef)[self.y, np.arange(len(self.y))]
        return float((self.weights * own).sum())

    def gradient(self, probabilities: Floats) -> Floats:
        errors, own = -probabilities, (self.y, np.arange(len(self.y)))
        # 1 - p as the sum of the rivals' probabilities, which keeps its digits as p nears 1.
        errors[own] = 0
        errors[own] = -errors.sum(axis=0)
        return inner(errors[1:] * self.weights, self.columns).ravel()

    def information_root(self, probabilities: Floats) -> Floats:
        return contrast_root(
            self.columns,
            len(probabilities),
            lambda first, second: self.weights * probabilities[first] * probabilities[second],
        )


@dataclass(frozen=True)
class Maximum:
    coef: Floats
    covariance_root: Floats
    """Its product with its own transpose is the inverse of the information."""


def maximise_likelihood(likelihood: Likelihood, determined: Floats) -> Maximum:
    """Newton's method within the directions that the data determine."""
    terms = determined.shape[1]
    if len(determined) == 0:
        return Maximum(np.zeros(terms), np.zeros((terms, 0)))

    def newton_step(coef: Floats) -> tuple[Floats, Floats]:
        probabilities = np.exp(likelihood.log_probabilities(coef))
        root = likelihood.information_root(probabilities)
        if len(determined) < terms:
            inverse = determined.T @ invert(np.linalg.qr(root @ determined.T, mode="r"))
        else:
            inverse = invert(root)
        return inverse @ (likelihood.gradient(probabilities) @ inverse), inverse

    return climb(likelihood.value, newton_step, likelihood.columns, np.zeros(terms))


def climb(
    objective: Callable[[Floats], float],
    propose: Callable[[Floats], tuple[Floats, Floats]],
    columns: Floats,
    coef: Floats,
) -> Maximum:
    """Take proposed steps, halved until they do no harm. `propose` also gives the covariance root.

    The test for stopping looks at scores: near separation the objective is flat long before the
    estimates have arrived.
    """
    height = objective(coef)
    try:
        for _ in range(MOST_STEPS):
            step, _ = propose(coef)
            moves = np.abs(class_scores(step, columns)) / (1 + np.abs(class_scores(coef, columns)))
            if moves.max() < SETTLED:
                return Maximum(coef + step, propose(coef + step)[1])
            if not np.isfinite(step).all():
                break
            rounding = 1e-12 * (1 + abs(height))
            while not (reached := objective(coef + step)) >= height - rounding:
                step = step / 2
            coef, height = coef + step, reached
    except np.linalg.LinAlgError as error:
        raise InputError(TOO_CLOSE_TO_CALL) from error
    raise InputError(TOO_CLOSE_TO_CALL)
