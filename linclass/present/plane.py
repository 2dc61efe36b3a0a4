"""The decision plane: two directions in feature space that keep as much of the decision as can be.

The winner depends only on differences between logits. Two classes have one such difference and
three have two, so a plane holds them all, and every row keeps its region. With more classes, a
few likely planes are tried and the one that keeps the most rows in their regions is taken.
"""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Indices, distinct
from linclass.core.matrix import Matrix, logits_of
from linclass.core.products import gram
from linclass.fit import DecisionRule

_NEGLIGIBLE = 1e-12
_CELLS_FOR_SPREAD = 60_000


@dataclass(frozen=True)
class Plane:
    """A projection of rows onto two axes, and the logits to expect there."""

    directions: Floats
    """2 by features."""
    offsets: Floats
    to_logits: Floats
    """3 by outputs: the logits at the origin, then their change along each axis."""
    logit_axes: int
    """How many of the axes follow the logits; the rest follow the spread of the rows."""

    def project(self, X: Matrix) -> Floats:
        return logits_of(X, self.directions, self.offsets)

    def logits_at(self, points: Floats) -> Floats:
        return logits_of(points, self.to_logits[1:].T, self.to_logits[0])

    def logits_on(self, xs: Floats, ys: Floats) -> Floats:
        """Outputs by ys by xs."""
        at_origin, across, upwards = self.to_logits[:, :, None, None]
        logits: Floats = at_origin + across * xs + upwards * ys[:, None]
        return logits


def decision_plane(
    X: Matrix, y: Indices, coef: Floats, intercept: Floats, rule: DecisionRule
) -> Plane:
    logits = logits_of(X, coef, intercept)
    predicted = rule.predict(logits)

    def plane_through(contrasts: Floats) -> tuple[float, Plane]:
        directions, offsets = np.zeros((2, X.shape[1])), np.zeros(2)
        count = len(contrasts)
        directions[:count], offsets[:count] = contrasts @ coef, contrasts @ intercept
        for axis in range(count, 2):
            directions[axis] = _remaining_spread(X, directions[:axis])
            offsets[axis] = -X.times(directions[axis : axis + 1]).mean()
        points = logits_of(X, directions, offsets)
        plane = Plane(directions, offsets, _regress(logits, points), count)
        return float(np.mean(rule.predict(plane.logits_at(points)) == predicted)), plane

    # Logits that share their slopes move as one, so the first stands for all.
    free = np.eye(len(rule.family.slopes(coef)), len(coef))
    contrasts = _candidate_contrasts(logits[:, : len(free)], y, predicted)
    candidates = (plane_through(it @ free) for it in contrasts)
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _candidate_contrasts(logits: Floats, y: Indices, predicted: Indices) -> list[Floats]:
    """Each candidate is up to two rows that say how to mix the logits into an axis."""
    outputs = logits.shape[1]
    if outputs <= 2:
        lead = np.array([[1.0]] if outputs == 1 else [[-1.0, 1.0]])
        return [lead if np.ptp(logits @ lead[0]) > 0 else lead[:0]]

    differences = logits - logits.mean(axis=1, keepdims=True)
    differences -= differences.mean(axis=0)
    variances, axes = np.linalg.eigh(gram(differences.T))
    real = variances > _NEGLIGIBLE * variances[-1] + _NEGLIGIBLE**2 * np.square(logits).sum()
    principal, spreads = axes[:, real].T[::-1], np.sqrt(variances[real][::-1])
    candidates = [principal[:2]]
    if len(principal) > 2:
        # Directions that part the predicted classes, before and after whitening (Fisher's).
        groups = distinct(predicted)
        centres = np.array([differences[predicted == k].sum(axis=0) for k in groups])
        centres /= np.sqrt(np.bincount(predicted)[groups])[:, None]
        for basis in (principal, principal * (spreads[0] / spreads)[:, None]):
            mixes = np.linalg.svd(centres @ basis.T)[2][:3] @ basis
            candidates += [mixes[[0, 1]], mixes[[0, 2]]]
    # An axis's sign is arbitrary. Tying it to the labels stops it flipping between frames.
    trend = differences.T @ np.square(y + 1.0)
    return [mix * np.where(mix @ trend < 0, -1, 1)[:, None] for mix in candidates]


def _remaining_spread(X: Matrix, taken: Floats) -> Floats:
    """The first principal direction at right angles to those taken, by power iteration."""
    stride = max(1, min(len(X) * X.shape[1] // _CELLS_FOR_SPREAD, len(X) // 50))
    rows = X.take(slice(None, None, stride)).dense()
    rows = rows - rows.mean(axis=0)
    total = np.linalg.norm(rows)
    for direction in taken:
        if length := np.linalg.norm(direction):
            rows = rows - np.outer(rows @ direction / length, direction / length)
    if np.linalg.norm(rows) <= 1e-9 * total:
        return np.zeros(X.shape[1])
    spread: Floats = np.sqrt(np.arange(2.0, X.shape[1] + 2))
    for _ in range(40):
        spread = (rows @ spread) @ rows
        spread /= np.linalg.norm(spread) or 1.0
    return spread


def _regress(logits: Floats, points: Floats) -> Floats:
    """The logits to expect at each point of the plane, by least squares."""
    centre, size = points.mean(axis=0), points.std(axis=0)
    size[size == 0] = 1
    # Shifting by one row first keeps equal logits exactly equal, so that ties stay ties.
    shifted = logits - logits[0]
    mean = logits[0] + shifted.mean(axis=0)
    slopes = np.linalg.lstsq((points - centre) / size, shifted - shifted.mean(axis=0))[0]
    slopes /= size[:, None]
    return np.vstack([mean - centre @ slopes, slopes])
