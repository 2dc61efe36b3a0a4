"""The design matrix X as solvers see it: a column of ones, dense terms, and sparse blocks.

Weights are (outputs x terms), and term 0 is the intercept. In a model without one its column
holds zeros, so that its weight stays 0.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working
from linclass.core.matrix import NARROW, Block, Codes, Matrix, Sparse, row_slices
from linclass.core.products import gram, matmul

# A matrix of up to this many values takes no short cut. None would be noticed, and a stored lesson
# that is paused at an iteration relies on the path of its fit.
SMALL = 2**18
# This many values stay within the processor's cache.
CACHED = 2**17

Kept = Codes | Sparse
"""The blocks that are not written out. One matrix never has both kinds."""


class DesignMatrix:
    """The linear map from weights to logits. Solvers reach the data through this alone."""

    def __init__(self, by_term: Floats, sparse: Sequence[Kept] = ()) -> None:
        self.by_term = by_term
        """The dense part of X.T (terms x rows), beginning with a row of ones."""
        self.sparse = sparse
        """The other terms. Each block's `columns` are its places among all the terms."""
        is_dense = np.ones(len(by_term) + sum(len(it.columns) for it in sparse), bool)
        for block in sparse:
            is_dense[block.columns] = False
        self.dense_terms = np.flatnonzero(is_dense)
        self.term_count = len(is_dense)

    @property
    def codes(self) -> list[Codes]:
        return [block for block in self.sparse if isinstance(block, Codes)]

    @property
    def sparse_matrix(self) -> Sparse | None:
        return next((block for block in self.sparse if isinstance(block, Sparse)), None)

    @property
    def row_count(self) -> int:
        return int(self.by_term.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return self.term_count, self.by_term.shape[1]

    def logits(self, weights: Floats) -> Floats:
        """weights @ X.T, which is (outputs x rows)."""
        logits = matmul(weights[:, self.dense_terms] if self.sparse else weights, self.by_term)
        for block in self.sparse:
            logits += block.times(weights[:, block.columns])
        return logits

    def transpose_times(self, r: Floats) -> Floats:
        """error @ X, which is (outputs x terms): the gradient by weight from that by logit."""
        of_dense = matmul(r, self.by_term.T)
        if not self.sparse:
            return of_dense
        sums = np.empty((len(r), self.term_count))
        sums[:, self.dense_terms] = of_dense
        for block in self.sparse:
            sums[:, block.columns] = block.transpose_times(r)
        return sums

    def gram(self, row_weights: Floats) -> Floats:
        """X' diag(row_weights) X"""
        sums = np.empty((self.term_count, self.term_count))
        weighted = self.by_term * row_weights
        sums[np.ix_(self.dense_terms, self.dense_terms)] = gram(self.by_term, weighted)
        for at, block in enumerate(self.sparse):
            later: Sequence[Any] = self.sparse[at:]
            pairs = [(it.columns, it.crossed_with(block, row_weights)) for it in later]
            for terms, crossed in [(self.dense_terms, block.transpose_times(weighted)), *pairs]:
                sums[np.ix_(terms, block.columns)] = crossed
                sums[np.ix_(block.columns, terms)] = crossed.T
        return sums

    def crossed_with(self, other: Codes, row_weights: Floats) -> Floats:
        """X' diag(row_weights) other: (terms x its columns)."""
        sums = np.empty((self.term_count, len(other.columns)))
        sums[self.dense_terms] = other.transpose_times(self.by_term * row_weights)
        for block in self.codes:
            sums[block.columns] = block.crossed_with(other, row_weights)
        return sums

    def of_rows(self, rows: Indices | slice) -> Self:
        part = object.__new__(type(self))  # Descent asks row by row, and copy() is slow.
        vars(part).update(vars(self))
        part.by_term = self.by_term[:, rows]
        part.sparse = [block.take(rows) for block in self.sparse]
        return part

    def of_terms(self, terms: Indices | Sequence[int]) -> Self:
        """Only these terms, which are sorted and begin with 0."""
        place = np.full(self.term_count, -1, np.intp)
        place[terms] = np.arange(len(terms))
        sparse = [block.moved_to(place[block.columns]) for block in self.sparse]
        stays = place[self.dense_terms] >= 0
        return type(self)(self.by_term if stays.all() else self.by_term[stays], sparse)

    def pieces(self, outputs: int) -> list[tuple[slice, Self]]:
        """Runs of rows, with a chance to pause after a product with each."""
        if self.sparse_matrix:
            return [(slice(None), self)]  # Each run would be a copy, and the page has none.
        width = len(self.by_term) + 4 * len(self.sparse)
        slices = row_slices(self.shape[1], outputs, width)
        return [(rows, self.of_rows(rows) if len(slices) > 1 else self) for rows in slices]


def sparse_blocks(X: Matrix) -> list[Kept]:
    """The blocks that a fit does not write out."""
    if len(X) * X.shape[1] <= SMALL:
        return []
    return [
        it
        for it in X.blocks
        if isinstance(it, Sparse) or (isinstance(it, Codes) and it.is_worth_keeping)
    ]


def design_matrix(
    X: Matrix, layout: Literal["C", "F"] | None = None, has_intercept: bool = True
) -> Working[DesignMatrix]:
    """X with its column of ones. The dense terms are a copy, which the caller may change."""
    sparse = sparse_blocks(X)
    dense: list[Block] = [block for block in X.blocks if block not in sparse]
    places = np.sort(np.concatenate([np.zeros(0, np.intp), *(it.columns for it in dense)]))
    layout = layout or ("C" if len(places) < NARROW else "F")
    by_term = np.empty((1 + len(places), len(X)), order=layout)
    by_term[0] = has_intercept
    terms = [1 + np.searchsorted(places, block.columns) for block in dense]
    for rows in cached_slices(by_term):
        for block, own in zip(dense, terms, strict=True):
            by_term[own, rows] = block.take(rows).dense().T
        yield None
    return DesignMatrix(by_term, [replace(block, columns=block.columns + 1) for block in sparse])


def cached_slices(by_term: Floats) -> list[slice]:
    """Runs of rows that are short enough for several passes to find them in the cache."""
    step = max(CACHED // len(by_term), 16)
    return [slice(start, start + step) for start in range(0, by_term.shape[1], step)]
