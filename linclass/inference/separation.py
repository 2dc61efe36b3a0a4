"""Complete and quasi-complete separation, decided from the data and not from an estimate's size.

Each row has a margin over each rival class: its own class's score less the rival's. The data are
separated when some direction of the weights lowers no margin and raises one. Along it the
likelihood rises for ever, and each rival whose margin grows is ruled out for that row. The other
contests have an ordinary maximum, which fixes just those directions that move their margins.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Working
from linclass.core.messages import InputError
from linclass.core.products import inner, matmul
from linclass.fit.collinearity import finding_collinear_terms
from linclass.inference.centring import CentredColumns
from linclass.inference.cone import TOO_CLOSE_TO_CALL, find_direction
from linclass.inference.likelihood import Likelihood
from linclass.inference.maximise import Optimum
from linclass.inference.roots import contrast_root, gram_root, invert

TIE = 1e-12
"""A margin no further below zero than this, in typical spreads of the columns, is a tie."""
CLEAR = 1e-9
"""A margin must be this far above zero to rule a rival out."""


@dataclass(frozen=True)
class Separation:
    ruled_out: Mask
    """classes x rows: where the fitted probability tends to zero."""
    determined: Floats
    """An orthonormal basis, as rows, of the directions of the flattened weights that are fixed."""
    free: Floats
    """The same for the other directions. It is empty when there is no separation."""

    @property
    def kind(self) -> str | None:
        if not self.ruled_out.any():
            return None
        rivals_left = len(self.ruled_out) - 1 - self.ruled_out.sum(axis=0)
        return "quasi-complete" if rivals_left.any() else "complete"


def separation_by_levels(columns: CentredColumns, likelihood: Likelihood) -> Working[Separation]:
    """What can be seen by counting: a class that never occurs with some level, or flag."""
    X, y, count = columns.X, likelihood.y, len(likelihood.totals)
    ruled_out = np.zeros((count, len(y)), bool)
    if likelihood.is_distinct.all():  # A shared slope cannot rule out one class alone.
        for category in X.codes:
            size = len(category.columns) + 1
            counts = np.bincount(y * size + category.codes, minlength=count * size)
            ruled_out |= (counts.reshape(-1, size) == 0).take(category.codes, axis=1)
        for at in np.flatnonzero(columns.is_one_sided[X.dense_terms]):
            flagged = X.by_term[at] != 0
            ruled_out[np.bincount(y[flagged], minlength=count) == 0] |= flagged
            yield None
    return (yield from _separation(columns, likelihood, ruled_out))


def may_rule_out_more(columns: CentredColumns, likelihood: Likelihood, optimum: Optimum) -> bool:
    """False only if the optimum proves that no open margin can rise without another falling.

    Take a direction along which none falls, scaled so that its information is 1. Under the
    logistic loss, that information is at most the likelihood's slope along it times the largest
    rise of a margin. So there is no such direction if the slope and the rise are both small in
    every direction of that length. Other losses need a factor of some hundreds to spare.
    """
    root, total = optimum.damped_root, likelihood.total_weight
    reach = float(np.linalg.norm(root) / columns.row_scales.min())
    slope = float(np.linalg.norm(optimum.gradient.ravel() @ root)) * total
    # Margins may fall by a tie, and that much could hide in the slope.
    hidden = _tie(columns) * total * reach
    is_logistic = likelihood.family.has_odds_ratios and not likelihood.family.shares_slopes
    return not 2 * np.sqrt(len(root)) * reach * (slope + hidden) < (0.5 if is_logistic else 1e-3)


def find_separation(
    columns: CentredColumns, likelihood: Likelihood, known: Separation
) -> Working[Separation]:
    # One direction need not raise every margin that can rise, so ask again about the rest.
    # A later direction may lower settled margins: enough of the earlier one makes that good.
    while (margins := (yield from _rising_margins(columns, likelihood, known))) is not None:
        if margins.max() <= _clear(columns):
            raise InputError(TOO_CLOSE_TO_CALL)
        rising = margins > max(_clear(columns), 1e-6 * margins.max())
        known = yield from _separation(columns, likelihood, known.ruled_out | rising)
    return known


def unbounded_terms(columns: CentredColumns, separation: Separation) -> Mask:
    """(classes - 1) x kept terms: the estimates that some free direction moves."""
    tolerance = min(max(1e-8, 100 * columns.rounding), 1e-4)
    free = separation.free
    moves = free.reshape(len(free), len(separation.ruled_out) - 1, len(columns.kept))
    sizes = np.linalg.norm(moves, axis=0)
    unbounded: Mask = sizes > tolerance
    # Rounding in a fixed slope is dropped first, or a large offset would magnify it.
    recipes = columns.intercept_recipe * unbounded
    intercept_moves = np.linalg.norm((moves * recipes).sum(axis=2), axis=0)
    unbounded[:, 0] = intercept_moves > tolerance * (np.abs(recipes) * sizes).sum(axis=1)
    return unbounded


def _tie(columns: CentredColumns) -> float:
    return min(max(TIE, 4 * columns.rounding), 1e-7)


def _clear(columns: CentredColumns) -> float:
    return max(CLEAR, 10 * _tie(columns))


def _contested(y: Indices, ruled_out: Mask) -> Mask:
    contested: Mask = (np.arange(len(ruled_out))[:, None] != y) & ~ruled_out
    return contested


def _margins_root(
    columns: CentredColumns, likelihood: Likelihood, contested: Mask
) -> Working[Floats]:
    """A root of the map from the weights to the open margins of the scaled rows."""
    y, scores = likelihood.y, likelihood.family.class_scores(len(contested))

    def in_contest(j: int, k: int) -> Floats:
        rows = (contested[j] & (y == k)) | (contested[k] & (y == j))
        return np.where(rows, columns.row_scales**2, 0)

    pairs = combinations(range(len(contested)), 2)
    return contrast_root(columns.X, ((scores[k] - scores[j], in_contest(j, k)) for j, k in pairs))


def _separation(
    columns: CentredColumns, likelihood: Likelihood, ruled_out: Mask
) -> Working[Separation]:
    """The free directions are those that move no open margin."""
    basis = likelihood.basis
    if not ruled_out.any():
        return Separation(ruled_out, basis, basis[:0])
    contested = _contested(likelihood.y, ruled_out)
    root = yield from _margins_root(columns, likelihood, contested)
    if len(root) == 0:
        return Separation(ruled_out, basis[:0], basis)
    unmoved = _clear(columns) * np.sqrt(np.count_nonzero(contested))
    free = yield from finding_collinear_terms(
        inner(basis, root), lambda mixture: float(unmoved * np.linalg.norm(mixture))
    )
    mixtures = np.array(list(free.values())).reshape(len(free), len(basis))
    yield None
    directions = np.ascontiguousarray(np.linalg.qr(mixtures.T, mode="complete")[0].T)
    yield None
    directions = matmul(directions, basis)
    return Separation(ruled_out, directions[len(free) :], directions[: len(free)])


def _rising_margins(
    columns: CentredColumns, likelihood: Likelihood, known: Separation
) -> Working[Floats | None]:
    """The margins along a unit direction that raises some open ones and lowers none, if any."""
    if len(known.determined) == 0:
        return None
    X, y, rows = columns.X, likelihood.y, np.arange(len(likelihood.y))
    contested = _contested(y, known.ruled_out)
    scores = likelihood.family.class_scores(len(contested))
    root = yield from _margins_root(columns, likelihood, contested)
    yield None
    root = yield from gram_root(inner(known.determined, root))
    yield None
    inverse = invert(root)
    yield None
    whitening, scales = matmul(inverse.T, known.determined), contested * columns.row_scales

    def margins_along(direction: Floats) -> Floats:
        weights = matmul(direction[None], whitening)
        by_class = X.logits(scores @ (weights / np.linalg.norm(weights)).reshape(likelihood.shape))
        margins: Floats = (by_class[y, rows] - by_class) * scales
        return margins

    def worst_row(direction: Floats) -> Floats | None:
        margins = margins_along(direction)
        rival, row = divmod(int(margins.argmin()), len(y))
        if margins[rival, row] >= -max(_tie(columns), 1e-11 * margins.max()):
            return None
        contrast = (scores[y[row]] - scores[rival]) * scales[rival, row]
        gradient = X.of_rows(slice(row, row + 1)).transpose_times(contrast[:, None])
        whitened: Floats = whitening @ gradient.ravel()
        return whitened

    # In the sum of all margins, a row counts against each rival and, as often, for its own class.
    counts = -scales
    counts[y, rows] = scales.sum(axis=0)
    row_sum = whitening @ (scores.T @ X.transpose_times(counts)).ravel()
    direction = yield from find_direction(row_sum, worst_row)
    return None if direction is None else margins_along(direction)
