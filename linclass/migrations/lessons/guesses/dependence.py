"""How well the other columns predict a column."""

from collections.abc import Sequence

import numpy as np

from linclass.codebook import Column
from linclass.core.arrays import Floats, tallied

_MOST_ROWS = 1000
_MOST_COLUMNS = 60
_MOST_LEVELS = 12


def shares_explained(candidates: Sequence[Column], columns: Sequence[Column]) -> list[float]:
    """For each candidate, the adjusted R² of its classes' indicators on the other columns."""
    rows = slice(None, None, 1 + len(candidates[0].values) // _MOST_ROWS)
    blocks = {
        it.name: _standardised(it.values[rows]) if it.is_numeric else _indicators(it, rows)
        for it in (*columns[:_MOST_COLUMNS], *candidates)
        if it.kind != "text"
    }
    shares = []
    for candidate in candidates:
        Y = _indicators(candidate, rows)
        others = (block for name, block in blocks.items() if name != candidate.name)
        X = np.column_stack([np.ones(len(Y)), *others])
        coef, _, rank, _ = np.linalg.lstsq(X, Y, rcond=None)
        residual = np.square(Y - X @ coef).sum() * (len(Y) - 1)
        total = np.square(Y - Y.mean(axis=0)).sum() * (len(Y) - rank)
        shares.append(max(0.0, float(1 - residual / total)) if total else 0.0)
    return shares


def _indicators(column: Column, rows: slice) -> Floats:
    """Of its commonest values."""
    values = column.values[rows]
    levels, sizes = tallied(values)
    commonest = levels[np.argsort(-sizes)[:_MOST_LEVELS]]
    return np.asarray(values[:, None] == commonest, dtype=float)


def _standardised(values: Floats) -> Floats:
    """Between -1 and 1 around the mean, which blanks take."""
    known = ~np.isnan(values)
    if not known.any():
        return np.zeros(len(values))
    scaled = values / (np.abs(values[known]).max() or 1)
    return np.where(known, scaled - scaled[known].mean(), 0)
