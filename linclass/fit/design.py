"""The columns, centred and scaled for the solvers that precondition.

This is a change of variables, not of the problem. With z = (x - centre) / scale,

    b + w . x  =  (b + w . centre) + (w * scale) . z

and the penalty is still charged on w. Weights are (outputs x terms); term 0 is the intercept.
"""

from functools import cached_property

import numpy as np

from linclass.arrays import Floats
from linclass.fit import products
from linclass.fit.problem import Problem

# A column that varies by less than this share of its size holds only rounding error.
ROUNDING = 4 * np.finfo(np.float64).eps
# Transposing this many numbers at a time stays within the processor's cache.
BLOCK = 32_768


class Design:
    def __init__(self, problem: Problem) -> None:
        X, shares = problem.X, problem.shares
        self.by_term = np.empty((1 + X.shape[1], len(X)))
        """(terms x rows): a row of ones, then the scaled columns."""
        self.by_term[0] = 1
        columns = self.by_term[1:]
        block = max(BLOCK // X.shape[1], 16)
        for start in range(0, len(X), block):
            columns[:, start : start + block] = X[start : start + block].T
        if not shares.all():
            # A row without weight must not set a column's range.
            columns[:, shares == 0] = columns[:, [shares.argmax()]]

        low, high = columns.min(axis=1), columns.max(axis=1)
        half_range = high / 2 - low / 2
        constant = half_range <= ROUNDING * np.maximum(np.abs(low), np.abs(high))
        self.centre = products.inner(shares[None], columns)[0]
        columns -= self.centre[:, None]
        columns[constant] = 0
        # Counting the penalty keeps a tiny column from being blown up, and its penalty with it.
        self.scale = np.where(constant, 1.0, np.hypot(half_range, np.sqrt(problem.l2)))
        columns /= self.scale[:, None]

    @cached_property
    def row_sizes(self) -> Floats:
        """Each row's squared length, were the columns standardised: large for an unusual row."""
        totals = np.einsum("tr,tr->t", self.by_term, self.by_term)
        sizes: Floats = np.einsum("t,tr,tr->r", 1 / totals.clip(1e-100), self.by_term, self.by_term)
        return sizes

    def scores(self, weights: Floats) -> Floats:
        """(outputs x rows)"""
        return products.combine(weights, self.by_term)

    def correlate(self, error: Floats) -> Floats:
        """Each output's error dotted with each term: (outputs x terms)."""
        return products.inner(error, self.by_term)

    def to_own_units(self, weights: Floats) -> tuple[Floats, Floats]:
        coef = weights[:, 1:] / self.scale
        return coef, weights[:, 0] - coef @ self.centre
