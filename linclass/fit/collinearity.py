"""Collinear columns: those that are combinations of earlier ones.

A date written as 20240105 and the same times 2.54 differ by rounding error. Once both are centred
that error is large enough to be fitted, with weights so vast that the model would be useless.
"""

from collections.abc import Callable

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working
from linclass.core.matrix import Codes, Matrix
from linclass.core.products import inner, matmul


def finding_collinear_terms(
    by_term: Floats, tolerance: Callable[[Floats], float]
) -> Working[dict[int, Floats]]:
    """Each redundant row of `by_term`, with the mixture of the rows that all but vanishes.

    It is Gram-Schmidt from first to last, so of two copies the first stays. `tolerance(mixture)`
    is the length up to which that mixture counts as zero.
    """
    terms = len(by_term)
    basis = np.zeros(by_term.shape)
    mixtures = np.zeros((terms, terms))  # basis = mixtures @ by_term
    redundant = {}
    for term in range(terms):
        rest, mixture = by_term[term : term + 1], np.eye(1, terms, term)
        for _ in range(2):  # The second pass removes the rounding error of the first.
            amounts = inner(rest, basis[: term + 1])
            rest = rest - matmul(amounts, basis[: term + 1])
            mixture = mixture - matmul(amounts, mixtures[: term + 1])
        length = np.linalg.norm(rest)
        if length <= tolerance(mixture[0]):
            redundant[term] = mixture[0]
        else:
            basis[term], mixtures[term] = rest[0] / length, mixture[0] / length
        yield None
    return redundant


def whole_categories(X: Matrix, normalised_weights: Floats) -> list[Indices]:
    """The indicators in use of each category whose indicators add up to the intercept's column."""
    found = []
    for block in X.blocks:
        if isinstance(block, Codes):
            codes = block.codes[normalised_weights > 0]
            if codes.min() >= 0 and codes.max() < len(block.columns):
                found.append(block.columns[np.flatnonzero(np.bincount(codes))])
    return found


def centre_levels(coef: Floats, intercept: Floats, categories: list[Indices]) -> None:
    """Moves what a category's levels have in common to the intercept, which changes no logit.

    Any L2 penalty does so by itself. Without one, rounding error would decide how much is moved.
    """
    for columns in categories:
        common = coef[:, columns].mean(axis=1)
        coef[:, columns] -= common[:, None]
        intercept += common
