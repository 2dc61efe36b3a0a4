"""The log-likelihood, as the solvers' objective, and its information matrix.

log-likelihood   l = sum_i w_i log p_i(y_i)  =  -(total weight) * (the objective's mean loss)
information      I = sum_i w_i (row i's information on its logits) ⊗ x_i x_i'
covariance       V = inverse(I), along the directions in which the weights are free to move
"""

from collections.abc import Sequence
from typing import Self

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Working
from linclass.core.products import inner, matmul
from linclass.fit.families import LikelihoodFamily
from linclass.fit.solvers.design_matrix import DesignMatrix
from linclass.fit.solvers.objective import Objective, Point
from linclass.inference.roots import contrast_root, gram_root, invert

DAMPING = 1e-13
"""Added to the information, so that rounding cannot fling a step along a flat direction."""


class AgainstReference(DesignMatrix):
    """The first output has no weights, and its logit is always zero."""

    def __init__(self, X: DesignMatrix) -> None:
        self.X, self.sparse = X, X.sparse

    def logits(self, weights: Floats) -> Floats:
        return np.vstack([np.zeros(self.X.row_count), self.X.logits(weights)])

    def transpose_times(self, r: Floats) -> Floats:
        return self.X.transpose_times(r[1:])

    def pieces(self, outputs: int) -> list[tuple[slice, Self]]:
        return [(slice(None), self)]


class Likelihood(Objective):
    family: LikelihoodFamily

    def __init__(
        self,
        family: LikelihoodFamily,
        X: DesignMatrix,
        y: Indices,
        row_weights: Floats,
        unshared: Sequence[int] = (),
    ) -> None:
        """Each equation has its own slope for the terms `unshared`, whatever the family says."""
        self.X, self.y, self.row_weights = X, y, row_weights
        self.totals = np.bincount(y, row_weights).astype(float)
        self.total_weight, count = float(self.totals.sum()), len(self.totals)
        targets, no_penalty = family.targets(y, count), np.zeros(X.term_count)
        self.equations = slice(len(targets) - (count - 1), None)
        """The outputs that have weights."""
        columns = AgainstReference(X) if len(targets) == count else X
        shares = row_weights / self.total_weight
        super().__init__(family, columns, targets, shares, no_penalty, no_penalty)
        self.shape = (count - 1, X.term_count)
        self.ruled_out: Mask = np.zeros((count, len(y)), bool)
        """The probabilities that separation takes to zero."""

        parameters, own = family.parameters(*self.shape), np.arange((count - 1) * X.term_count)
        parameters[:, list(unshared)] = own.reshape(self.shape)[:, list(unshared)]
        self.parameters = parameters.ravel()
        """For each of the flattened weights, the first that is the same parameter."""
        self.is_distinct = self.parameters == own
        members = own[self.is_distinct, None] == self.parameters
        self.basis: Floats = members / np.sqrt(members.sum(axis=1, keepdims=True))
        """An orthonormal row over the flattened weights for each parameter."""

    def at(self, weights: Floats) -> Working[Point]:
        logits = yield from self.multiplying(weights)
        if self.ruled_out.any():
            logits = self.family.in_the_limit(logits, self.y, self.ruled_out)
        return (yield from self.evaluating(weights, logits))

    def tied(self, derivative: Floats) -> Floats:
        """`basis` does the tying here, since some terms may be unshared."""
        return derivative

    def null_weights(self, added: float = 0.0) -> Floats:
        """The best weights with every slope zero, once each class has `added` more cases."""
        weights = np.zeros(self.shape)
        weights[:, 0] = self.family.null_intercepts(self.totals + added)
        return weights

    def gain(self, start: float, end: float) -> float:
        """The rise in log-likelihood between two values of the objective."""
        return (start - end) * self.total_weight

    def information_root(self, logits: Floats) -> Working[Floats]:
        """R for which R.T @ R is the information matrix."""
        parts = self.family.information(logits, self.targets)
        return contrast_root(self.X, ((v[self.equations], self.row_weights * s) for v, s in parts))

    def covariance_root(
        self, information_root: Floats, allowed: Floats, damping: float = DAMPING
    ) -> Working[Floats]:
        """R for which R @ R.T is the covariance: inverse(information + a tiny ridge).

        The rows of `allowed` span the estimable directions, to which it is confined.
        """
        if len(allowed) == 0:
            return allowed.T
        is_everything = len(allowed) == allowed.shape[1]
        within = information_root.T if is_everything else inner(allowed, information_root)
        ridge = np.sqrt(damping * self.row_weights.mean()) * np.eye(len(allowed))
        yield None
        root = yield from gram_root(np.hstack([within, ridge]))
        yield None
        inverse = invert(root)
        yield None
        return inverse if is_everything else matmul(allowed.T, inverse)

    def newton_direction(self, point: Point, gradient: Floats, root: Floats) -> Working[Floats]:
        """The step of Fisher scoring, given a root of the covariance at the point."""
        yield None
        return self.divide(-gradient, root)

    def divide(self, gradient: Floats, root: Floats) -> Floats:
        """A gradient divided by the information of an average row."""
        step: Floats = self.total_weight * (root @ (gradient.ravel() @ root)).reshape(self.shape)
        return step
