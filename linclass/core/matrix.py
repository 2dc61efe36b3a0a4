"""The matrix that a model sees, kept as blocks: numbers as they are, and categories as codes.

A category of a thousand levels is then one integer a row, not a thousand indicators. A fit
writes out `dense()` only for blocks that are dense or narrow. Of any other, be it codes or a
caller's sparse matrix, it asks for sums such as `times`, `transpose_times` and `crossed_with`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.products import inner, matmul

# With fewer columns than this a row is too short for NumPy's loops, so columns lie contiguous.
NARROW = 64
FEW_COLUMNS = 8
# Logits are held to this size, so that their differences and sums stay finite.
LARGEST_LOGIT = 1e300
# A category with up to this many indicators is quicker to fit with them written out.
FEW_LEVELS = 4
# A sparse column takes 12 bytes for each filled cell, and a dense one 8 for every cell.
FULL = 2 / 3
CELLS_AT_A_TIME = 2**18
# Between two chances to pause. Either takes a few hundredths of a second in a browser.
LOGITS_AT_A_TIME, MULTIPLICATIONS_AT_A_TIME = 2**18, 2**25


@dataclass(frozen=True, eq=False)
class Numbers:
    """Dense columns."""

    columns: Indices
    """Their places in the matrix."""
    values: Floats
    """(rows x columns)"""

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Indices | slice) -> "Numbers":
        return Numbers(self.columns, self.values[rows])

    def moved_to(self, places: Indices) -> "Numbers":
        """Each column takes its new place, or is left out if that is -1."""
        return Numbers(places[places >= 0], self.values[:, places >= 0])

    def transpose_times(self, r: Floats) -> Floats:
        return matmul(r, self.values)

    def dense(self) -> Floats:
        return self.values

    def times(self, coef: Floats) -> Floats:
        """(outputs x rows), from these columns' (outputs x columns)."""
        if len(self.columns) <= FEW_COLUMNS:
            return matmul(coef, np.ascontiguousarray(self.values.T))
        return matmul(coef, self.values.T)


@dataclass(frozen=True, eq=False)
class Codes:
    """Indicator columns, of which a row sets at most one."""

    columns: Indices
    codes: Indices
    """Which one each row sets. `len(columns)` is none of them, and -1 is `stand_in`."""
    stand_in: Floats
    """What the columns hold for a row whose level is unknown."""

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: Indices | slice) -> "Codes":
        codes = self.codes[rows]
        return Codes(self.columns, codes, self.stand_in)

    def dense(self) -> Floats:
        levels = np.arange(len(self.columns), dtype=np.intp)
        if len(levels) <= FEW_COLUMNS:
            indicators: Floats = (levels[:, None] == self.codes).astype(np.float64).T
        else:
            indicators = (self.codes[:, None] == levels).astype(np.float64)
        indicators[self.codes < 0] = self.stand_in
        return indicators

    def times(self, coef: Floats) -> Floats:
        by_code = np.column_stack([coef, np.zeros(len(coef)), coef @ self.stand_in])
        return by_code.take(self.codes, axis=1, mode="wrap")

    @property
    def is_worth_keeping(self) -> bool:
        """Whether a fit should use the sums below, which need every row's level to be known."""
        return len(self.columns) > FEW_LEVELS and bool(self.codes.min() >= 0)

    def transpose_times(self, r: Floats) -> Floats:
        """Each row of `r` (outputs x rows) dotted with each column: its sum over each level."""
        count = len(self.columns)
        return np.array([np.bincount(self.codes, it, count + 1)[:count] for it in r], float)

    def squares_transpose_times(self, r: Floats) -> Floats:
        return self.transpose_times(r)  # 0 and 1 are their own squares.

    def crossed_with(self, other: Self, row_weights: Floats) -> Floats:
        """The total weight of each pair of levels: (columns x the other's columns)."""
        height, width = len(self.columns) + 1, len(other.columns) + 1
        totals = np.bincount(self.codes * width + other.codes, row_weights, height * width)
        return np.asarray(totals.reshape(height, width)[:-1, :-1], float)

    def overlaps(self) -> Floats:
        """Each row dotted with each row."""
        is_set = self.codes < len(self.columns)
        return np.asarray((self.codes[:, None] == self.codes) & is_set, float)

    def moved_to(self, places: Indices) -> "Codes":
        """Each column takes its new place, or is left out if that is -1."""
        kept = places >= 0
        recode = np.where(np.append(kept, False), np.append(kept, False).cumsum() - 1, kept.sum())
        return Codes(places[kept], recode.astype(np.intp)[self.codes], self.stand_in[kept])


@dataclass(frozen=True, eq=False)
class Sparse:
    """Columns that are mostly zero. Its sums mean what those of Codes do."""

    columns: Indices
    values: Any
    """(rows x columns) of floats, in SciPy's CSR format. Its own methods do the products, so SciPy
    is never imported. It may be the caller's and read-only, so none that sorts it is called."""

    def __len__(self) -> int:
        return int(self.values.shape[0])

    def take(self, rows: Indices | slice) -> "Sparse":
        return Sparse(self.columns, self.values[rows])

    def dense(self) -> Floats:
        return np.asarray(self.values.toarray())

    def holding(self, cells: Floats) -> "Sparse":
        """Other numbers in the same cells."""
        parts = cells, self.values.indices, self.values.indptr
        return Sparse(self.columns, type(self.values)(parts, shape=self.values.shape))

    def scaled(self, factors: Floats) -> "Sparse":
        """Each column times its factor."""
        cells = factors[self.values.indices]
        cells *= self.values.data
        return self.holding(cells)

    def sizes(self) -> Floats:
        """The largest absolute value in each column."""
        sizes = np.zeros(len(self.columns))
        for _, run in self._runs(1):
            np.maximum.at(sizes, run.values.indices, np.abs(run.values.data))
        return sizes

    def _runs(self, outputs: int) -> "Iterator[tuple[slice, Sparse]]":
        """Some rows at a time, so that a function of the cells needs no copy of them all."""
        count = 1 + self.values.nnz // max(CELLS_AT_A_TIME, outputs * len(self.columns))
        step = -(-len(self) // count)
        for start in range(0, len(self), step):
            rows = slice(start, start + step)
            yield rows, self.take(rows) if count > 1 else self

    def times(self, coef: Floats) -> Floats:
        return np.ascontiguousarray((self.values @ coef.T).T)

    def transpose_times(self, r: Floats) -> Floats:
        return np.asarray(self.values.T @ r.T).T

    def squares_transpose_times(self, r: Floats) -> Floats:
        sums = np.zeros((len(r), len(self.columns)), order="F")
        for rows, run in self._runs(len(r)):
            sums += run.holding(np.square(run.values.data)).transpose_times(r[:, rows])
        return sums

    def crossed_with(self, other: Self, row_weights: Floats) -> Floats:
        by_cell = np.repeat(row_weights, np.diff(other.values.indptr))
        weighted = other.holding(other.values.data * by_cell)
        return np.asarray((self.values.T @ weighted.values).toarray())

    def overlaps(self) -> Floats:
        return np.asarray((self.values @ self.values.T).toarray())

    def moved_to(self, places: Indices) -> "Sparse":
        kept = np.flatnonzero(places >= 0)
        return Sparse(places[kept], self.values[:, kept])

    def parted(self) -> "list[Block]":
        """With the columns that are mostly filled as Numbers, which is no larger.

        Only such a column can lie far from zero for its spread, and so need centring outright.
        """
        filled = np.zeros(len(self.columns), np.intp)
        np.add.at(filled, self.values.indices, 1)
        is_full = filled > FULL * len(self)
        if not is_full.any():
            return [self]
        full = self.moved_to(np.where(is_full, self.columns, -1))
        rest = [] if is_full.all() else [self.moved_to(np.where(is_full, -1, self.columns))]
        return [Numbers(full.columns, full.dense()), *rest]


Block = Numbers | Codes | Sparse


@dataclass(frozen=True, eq=False)
class Matrix:
    """(rows x columns). Each column lies in one block, and there is at least one block."""

    blocks: Sequence[Block]

    @classmethod
    def of(cls, X: "Matrix | Floats") -> "Matrix":
        """An array becomes one block, without a copy."""
        if isinstance(X, Matrix):
            return X
        return cls([Numbers(np.arange(X.shape[1], dtype=np.intp), X)])

    def __len__(self) -> int:
        return len(self.blocks[0])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), sum(len(block.columns) for block in self.blocks)

    def take(self, rows: Indices | slice) -> "Matrix":
        return Matrix([block.take(rows) for block in self.blocks])

    def of_columns(self, columns: Indices) -> "Matrix":
        """Some columns, in this order. No row's level may be unknown."""
        place = np.full(self.shape[1], -1, np.intp)
        place[columns] = np.arange(len(columns))
        used = (it for it in self.blocks if (place[it.columns] >= 0).any())
        return Matrix([it.moved_to(place[it.columns]) for it in used])

    def beside(self, right: "Matrix") -> "Matrix":
        moved = (replace(it, columns=it.columns + self.shape[1]) for it in right.blocks)
        return Matrix([*self.blocks, *moved])

    def transpose_times(self, r: Floats) -> Floats:
        """`error @ X`: (outputs x columns). No row's level may be unknown."""
        sums = np.empty((len(r), self.shape[1]))
        for block in self.blocks:
            sums[:, block.columns] = block.transpose_times(r)
        return sums

    @property
    def is_sparse(self) -> bool:
        return any(isinstance(block, Sparse) for block in self.blocks)

    def slices(self, outputs: int) -> list[slice]:
        """Runs of rows, with a chance to pause after the logits of each."""
        width = sum(len(it.columns) if isinstance(it, Numbers) else 4 for it in self.blocks)
        return row_slices(len(self), outputs, width)

    def dense(self) -> Floats:
        """It may be a block's own array, so it must not be written to."""
        if len(self.blocks) == 1:
            return self.blocks[0].dense()
        whole = np.empty(self.shape)
        for block in self.blocks:
            whole[:, block.columns] = block.dense()
        return whole

    def times(self, coef: Floats) -> Floats:
        """`coef @ X.T`: (outputs x rows)."""
        first, *others = self.blocks
        total = first.times(coef[:, first.columns] if others else coef)
        for block in others:
            total += block.times(coef[:, block.columns])
        return total


def row_slices(rows: int, outputs: int, width: int) -> list[slice]:
    """`width` is the number of multiplications in one logit."""
    step = max(min(LOGITS_AT_A_TIME, MULTIPLICATIONS_AT_A_TIME // max(width, 1)) // outputs, 16)
    return [slice(start, start + step) for start in range(0, rows, step)]


def logits_of(X: Matrix | Floats, coef: Floats, intercept: Floats) -> Floats:
    """`X @ coef.T + intercept`, (rows x outputs), finite for any finite X."""
    matrix = Matrix.of(X)
    with np.errstate(over="ignore", invalid="ignore"):
        logits = matrix.times(coef)
        logits += intercept[:, None]
    if not np.abs(logits).max(initial=0) <= LARGEST_LOGIT:
        # Shrinking a far row's logits together keeps their order, which is all that is left.
        far = np.flatnonzero(~(np.abs(logits).max(axis=0) <= LARGEST_LOGIT))
        rows = matrix.take(far).dense()
        directions = inner(coef, rows / np.abs(rows).max(axis=1, keepdims=True))
        logits[:, far] = directions / np.abs(directions).max(axis=0).clip(1e-300) * LARGEST_LOGIT
    return logits.T
