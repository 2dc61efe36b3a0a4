"""A plane through the weights, and the objective on it.

Weights are as the solver sees them: (outputs x terms), with the intercepts first. A plane
holds a shared slope once, in the first output.
"""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.matrix import logits_of
from linclass.core.products import inner, matmul
from linclass.fit.problem import Problem

# Rows times outputs, for each place at which the objective is worked out.
MOST_LOGITS = 1000
_LOGITS_AT_ONCE = 2**15
_WALL = 1e6
"""It stands for the infinite loss of cut points that are out of order."""


@dataclass(frozen=True, eq=False)
class WeightPlane:
    """The place (x, y) stands for the weights origin + x * axes[0] + y * axes[1]."""

    origin: Floats
    axes: Floats
    """Two directions of length 1, at right angles."""

    def place(self, weights: Floats) -> Floats:
        """The nearest place to each of a stack of weights."""
        return inner((weights - self.origin).reshape(len(weights), -1), self.axes.reshape(2, -1))

    def weights(self, places: Floats) -> Floats:
        moves = matmul(places, self.axes.reshape(2, -1))
        return self.origin + moves.reshape(len(places), *self.origin.shape)


def plane_of_two(centre: Floats, picked: tuple[int, int]) -> WeightPlane:
    """Two weights vary, and the rest stay as in the centre."""
    axes = np.zeros((2, centre.size))
    axes[[0, 1], list(picked)] = 1
    origin = np.where(axes.any(axis=0), 0, centre.ravel())
    return WeightPlane(origin.reshape(centre.shape), axes.reshape(2, *centre.shape))


def plane_of_path(centre: Floats, path: Floats, gradients: Floats) -> WeightPlane:
    """The direction in which the path lies from the centre, and the main one of its gradients.

    The first runs along a valley and the second across it. Every gradient counts alike.
    """
    offsets, pulls = (path - centre).reshape(len(path), -1), gradients.reshape(len(gradients), -1)
    pulls = pulls / np.maximum(np.linalg.norm(pulls, axis=1, keepdims=True), 1e-300)
    spare = [np.eye(1, centre.size, 1), np.eye(1, centre.size)]
    first = _main_direction([offsets, pulls, *spare], np.zeros(centre.size))
    second = _main_direction([pulls, offsets, *spare], first)
    return WeightPlane(centre, np.array([first, second]).reshape(2, *centre.shape))


def _main_direction(candidates: list[Floats], taken: Floats) -> Floats:
    """Of the first candidate whose rows reach out of the direction that is taken."""
    for rows in candidates:
        rest = rows - np.outer(rows @ taken, taken)
        lengths = np.linalg.norm(rest, axis=1)
        if lengths.max(initial=0) > 1e-7 * np.abs(rows).max(initial=0):
            break
    direction: Floats = rest[lengths.argmax()] / lengths.max()
    for _ in range(12):  # Power iteration.
        direction = matmul(inner(direction[None], rest / lengths.max()), rest)[0]
        direction /= np.linalg.norm(direction)
    # Its sign is arbitrary. This one puts the path's start to the left, or below.
    return -direction if rest[0] @ direction > 0 else direction


class Terrain:
    """The objective at places on a plane. Logits are linear in a place, so X is used only once.

    Of many rows a sample is used, tilted to have the true height and slope at the centre.
    """

    def __init__(self, problem: Problem, plane: WeightPlane, centre: Floats) -> None:
        self.plane, self.centre = plane, centre
        self.family, self._l1 = problem.family, problem.l1
        basis = np.vstack([plane.origin, *plane.axes])
        whole = np.vstack([problem.family.tied(it, np.sum) for it in (plane.origin, *plane.axes)])
        logits = logits_of(problem.X, whole[:, 1:], whole[:, 0]).T
        self._logits = np.ascontiguousarray(logits).reshape(3, len(plane.origin), -1)
        self._targets, self._shares = problem.targets, problem.normalised_weights
        coefs = basis[:, 1:].reshape(3, -1)
        self._squares = problem.l2 * inner(coefs, coefs)
        self._lift, self._tilt = 0.0, np.zeros(2)
        self.row_count = min(len(self._shares), max(MOST_LOGITS // len(plane.origin), 100))
        if self.row_count < len(self._shares):
            self._use_sample(problem.y)

    def heights(self, places: Floats) -> Floats:
        step = max(1, _LOGITS_AT_ONCE // self._targets.size)
        losses = [self._losses(places[at : at + step]) for at in range(0, len(places), step)]
        mixes = np.column_stack([np.ones(len(places)), places])
        penalties = ((mixes @ self._squares) * mixes).sum(axis=1) / 2
        if self._l1:
            sizes = [np.abs(self.plane.weights(it[None])[..., 1:]).sum() for it in places]
            penalties += self._l1 * np.array(sizes)
        correction = self._lift + (places - self.centre) @ self._tilt
        heights: Floats = np.concatenate(losses) + penalties + correction
        return heights

    def slopes(self, places: Floats, nudge: float) -> Floats:
        """The gradient within the plane."""
        rises = [self.heights(places + it) - self.heights(places - it) for it in nudge * np.eye(2)]
        slopes: Floats = np.column_stack(rises) / (2 * nudge)
        return slopes

    def _losses(self, places: Floats) -> Floats:
        at_origin, across, upwards = self._logits[:, :, None]
        logits = at_origin + across * places[:, :1] + upwards * places[:, 1:]
        targets = np.tile(self._targets, len(places))
        losses = self.family.loss_and_gradient(logits.reshape(len(logits), -1), targets).losses
        losses[np.isinf(losses)] = _WALL
        means: Floats = inner(self._shares[None], losses.reshape(len(places), -1))[0]
        return means

    def _use_sample(self, classes: Indices) -> None:
        losses, slope = self._at_centre()
        loss = self._shares @ losses
        # Evenly from each class's cheapest row to its costliest, and by weight.
        order = np.lexsort((losses, classes))
        marks = (np.arange(self.row_count) + 0.5) / self.row_count
        rows = order[np.searchsorted(np.cumsum(self._shares[order]), marks)]
        self._logits = np.ascontiguousarray(self._logits[..., rows])
        self._targets = self._targets[:, rows]
        self._shares = np.full(self.row_count, 1 / self.row_count)
        sample_losses, sample_slope = self._at_centre()
        self._lift, self._tilt = loss - sample_losses.mean(), slope - sample_slope

    def _at_centre(self) -> tuple[Floats, Floats]:
        """Each row's loss, and the slope of their mean."""
        logits = (
            self._logits[0] + self.centre[0] * self._logits[1] + self.centre[1] * self._logits[2]
        )
        losses, error = self.family.loss_and_gradient(logits, self._targets)
        return losses, (self._logits[1:] * error).sum(axis=1) @ self._shares
