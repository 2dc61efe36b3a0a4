"""Complete and quasi-complete separation, decided from the data and not from an estimate's size.

Each row has a margin over each rival class: its own class's logit less the rival's. The data are
separated when some direction of `coef` lowers no margin and raises one. Along it the likelihood
rises for ever, and each rival whose margin grows is ruled out for that row. The remaining
contests have an ordinary maximum, which fixes just those directions that move their margins.
"""

from dataclasses import dataclass

import numpy as np

from linclass.arrays import Floats, Indices, Mask
from linclass.fit.redundancy import finding_redundant_terms
from linclass.inference.centring import CentredColumns
from linclass.inference.cone import TOO_CLOSE_TO_CALL, find_direction
from linclass.inference.likelihood import AgainstReference, Likelihood
from linclass.inference.maximum import Summit
from linclass.inference.roots import contrast_root, gram_root, invert
from linclass.jobs import Working
from linclass.messages import InputError
from linclass.products import combine, inner

TIE = 1e-12
"""A margin no further below zero than this, in typical spreads of the columns, is a tie."""
CLEAR = 1e-9
"""A margin must be this far above zero to rule a rival out."""


@dataclass(frozen=True)
class Separation:
    ruled_out: Mask
    """classes x rows: where the fitted probability tends to zero."""
    determined: Floats
    """An orthonormal basis, as rows, of the directions of the flattened `coef` that are fixed."""
    free: Floats
    """The same for the other directions. It is empty when there is no separation."""

    @property
    def kind(self) -> str | None:
        if not self.ruled_out.any():
            return None
        rivals_left = len(self.ruled_out) - 1 - self.ruled_out.sum(axis=0)
        return "quasi-complete" if rivals_left.any() else "complete"


def separation_by_levels(columns: CentredColumns, y: Indices) -> Working[Separation]:
    """What can be seen by counting: a class that never occurs with some level, or flag."""
    blocks = columns.blocks
    own = np.arange(y.max() + 1)[:, None] == y
    ruled_out = np.zeros_like(own)
    for category in blocks.codes:
        size = len(category.columns) + 1
        counts = np.bincount(y * size + category.codes, minlength=len(own) * size)
        ruled_out |= (counts.reshape(-1, size) == 0).take(category.codes, axis=1)
    for at in np.flatnonzero(columns.is_one_sided[blocks.dense_terms]):
        flagged = blocks.by_term[at] != 0
        ruled_out[np.bincount(y[flagged], minlength=len(own)) == 0] |= flagged
        yield None
    return (yield from _separation(columns, y, ruled_out))


def rules_out_more(columns: CentredColumns, likelihood: Likelihood, summit: Summit) -> bool:
    """False only if the summit proves that no open margin can rise without another falling.

    Take a direction along which none falls, scaled so that its information is 1. That information
    is at most the likelihood's slope along it, times the largest rise of a margin. So there is no
    such direction if the slope and the rise are both small in every direction of that length.
    """
    root, total = summit.damped_root, likelihood.total_weight
    rise = float(2 * np.sqrt(len(root)) * np.linalg.norm(root) / columns.levelling.min())
    slope = float(np.linalg.norm(summit.gradient.ravel() @ root)) * total
    # Margins may fall by a tie, and that much could hide in the slope.
    hidden = _tie(columns) * total * float(np.linalg.norm(root) / columns.levelling.min())
    return not rise * (slope + hidden) < 0.5


def find_separation(columns: CentredColumns, y: Indices, known: Separation) -> Working[Separation]:
    # One direction need not raise every margin that can rise, so ask again about the rest.
    # A later direction may lower settled margins: enough of the earlier one makes that good.
    while (margins := (yield from _rising_margins(columns, y, known))) is not None:
        if margins.max() <= _clear(columns):
            raise InputError(TOO_CLOSE_TO_CALL)
        rising = margins > max(_clear(columns), 1e-6 * margins.max())
        known = yield from _separation(columns, y, known.ruled_out | rising)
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


def _margins_root(columns: CentredColumns, y: Indices, contested: Mask) -> Working[Floats]:
    """Of the map from `coef` to the open margins of the levelled rows."""

    def in_contest(first: int, second: int) -> Floats:
        rows = (contested[first] & (y == second)) | (contested[second] & (y == first))
        return np.where(rows, columns.levelling, 0)

    return contrast_root(columns.blocks, len(contested), in_contest)


def _separation(columns: CentredColumns, y: Indices, ruled_out: Mask) -> Working[Separation]:
    """The free directions are those that move no open margin."""
    everything = np.eye((len(ruled_out) - 1) * len(columns.kept))
    if not ruled_out.any():
        return Separation(ruled_out, everything, everything[:0])
    contested = _contested(y, ruled_out)
    root = yield from _margins_root(columns, y, contested)
    if len(root) == 0:
        return Separation(ruled_out, everything[:0], everything)
    unmoved = _clear(columns) * np.sqrt(np.count_nonzero(contested))
    free = yield from finding_redundant_terms(
        np.ascontiguousarray(root.T), lambda mixture: float(unmoved * np.linalg.norm(mixture))
    )
    mixtures = np.array(list(free.values())).reshape(len(free), len(everything))
    yield None
    directions = np.ascontiguousarray(np.linalg.qr(mixtures.T, mode="complete")[0].T)
    yield None
    return Separation(ruled_out, directions[len(free) :], directions[: len(free)])


def _rising_margins(
    columns: CentredColumns, y: Indices, known: Separation
) -> Working[Floats | None]:
    """The margins along a unit direction that raises some open ones and lowers none, if any."""
    if len(known.determined) == 0:
        return None
    blocks, levelling, rows = columns.blocks, columns.levelling, np.arange(len(y))
    contested = _contested(y, known.ruled_out)
    root = yield from _margins_root(columns, y, contested)
    yield None
    root = yield from gram_root(inner(known.determined, root))
    yield None
    inverse = invert(root)
    yield None
    whitening, scales = combine(inverse.T, known.determined), contested * levelling

    def margins_along(direction: Floats) -> Floats:
        coef = combine(direction[None], whitening)
        weights = (coef / np.linalg.norm(coef)).reshape(-1, blocks.term_count)
        logits = AgainstReference(blocks).logits(weights)
        margins: Floats = (logits[y, rows] - logits) * scales
        return margins

    def worst_row(direction: Floats) -> Floats | None:
        margins = margins_along(direction)
        rival, row = divmod(int(margins.argmin()), len(y))
        if margins[rival, row] >= -max(_tie(columns), 1e-11 * margins.max()):
            return None
        slope, values = np.zeros((len(contested), blocks.term_count)), blocks.row(row)
        slope[y[row]], slope[rival] = values, -values
        whitened: Floats = whitening @ (slope[1:].ravel() * float(levelling[row]))
        return whitened

    # In the sum of all margins, a row counts against each rival and, as often, for its own class.
    counts = -scales
    counts[y, rows] = scales.sum(axis=0)
    row_sum = whitening @ blocks.correlate(counts[1:]).ravel()
    direction = yield from find_direction(row_sum, worst_row)
    return None if direction is None else margins_along(direction)
