"""With more columns than rows, the same problem in the row space of X, by a QR factorisation.

Weight outside the span of the rows changes no logit and adds to an L2 penalty, so the optimum has
none (the representer theorem); and a rotation leaves that penalty as it is. It saves a quarter to
a half of choosing C on a wide table. In mixed units, L-BFGS may not converge without it.
"""

from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.matrix import Matrix
from linclass.core.products import gram, inner, matmul

# In multiplications: rows^2 x columns.
CHEAP_ROTATION, DEAREST_ROTATION = 3e7, 2e9
PANEL = 16


class Rotation(NamedTuple):
    offset: Floats
    axes: Floats
    """An orthonormal basis of the row space (columns x rows)."""


def worth_rotating(X: Matrix) -> bool:
    rows, columns = X.shape
    cost = rows * rows * columns
    if rows >= columns or cost > DEAREST_ROTATION:
        return False
    # Columns in mixed units leave the penalty so uneven that iterating would cost more still.
    ranges = np.ptp(X.dense() / 2, axis=0)
    return cost <= CHEAP_ROTATION or bool(((ranges > 0) & (ranges < ranges.max() / 1000)).any())


def onto_span_of_rows(
    X: Floats, normalised_weights: Floats, has_intercept: bool = True
) -> Working[tuple[Rotation, Floats]]:
    """The rotation, and each row's coordinates along its axes."""
    offset = X[normalised_weights.argmax()] * has_intercept
    differences = (X - offset) * (normalised_weights > 0)[:, None]
    # QR keeps the small columns' digits only if the large ones come first.
    largest_first = np.argsort(-np.abs(differences).max(axis=0))
    coordinates, sorted_axes = yield from _qr(differences.take(largest_first, axis=1))
    axes = np.empty(X.shape[::-1])
    axes[largest_first] = sorted_axes.T
    return Rotation(offset, axes), coordinates


def _qr(rows: Floats) -> Working[tuple[Floats, Floats]]:
    """Triangular L and orthonormal Q with `rows` = L Q, by Householder's QR.

    A large one goes a panel of rows at a time, since one call would hold the page for seconds.
    """
    if len(rows) * rows.size <= CHEAP_ROTATION:
        axes, triangle = np.linalg.qr(rows.T)
        return triangle.T, axes.T
    reflections = []
    for start in range(0, len(rows), PANEL):
        mirrors, mixing = _reflection(rows[start : start + PANEL, start:])
        reflections.append((start, mirrors, mixing))
        rest = rows[start:, start:]
        rest -= matmul(inner(rest, mirrors) @ mixing, mirrors)
        yield None
    axes = np.eye(*rows.shape)
    for start, mirrors, mixing in reversed(reflections):
        rest = axes[start:, start:]
        rest -= matmul(inner(rest, mirrors) @ mixing.T, mirrors)
        yield None
    return np.tril(rows[:, : len(rows)]), axes


def _reflection(panel: Floats) -> tuple[Floats, Floats]:
    """V and T such that `panel @ (I - V' T V)` is triangular."""
    packed, strengths = np.linalg.qr(panel.T, mode="raw")
    mirrors = np.triu(packed, 1) + np.eye(*packed.shape)
    overlaps, mixing = gram(mirrors), np.diag(strengths)
    for at in range(1, len(mixing)):
        mixing[:at, at] = -strengths[at] * mixing[:at, :at] @ overlaps[:at, at]
    return mirrors, mixing
