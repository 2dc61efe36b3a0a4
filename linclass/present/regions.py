"""The picture of the decision regions, and the lines between them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Floats, Indices, Mask
from linclass.fit.decision import DecisionRule
from linclass.present.palette import class_rgb

Extent = tuple[float, float, float, float]
"""Left, right, bottom, top."""

_FAINTEST, _STRONGEST = 28, 105


@dataclass(frozen=True)
class Regions:
    """The winning class at each pixel, and where the winner changes."""

    image: NDArray[np.uint8]
    """Height by width by RGBA, top row first. Opacity shows confidence."""
    boundary: Floats
    """Line segments, as rows of x, y, x, y."""


def pixel_centres(extent: Extent, width: int, height: int) -> tuple[Floats, Floats]:
    """From the left, and from the top."""
    left, right, bottom, top = extent
    across, down = ((np.arange(count) + 0.5) / count for count in (width, height))
    return left + across * (right - left), top + down * (bottom - top)


def draw_regions(logits: Floats, rule: DecisionRule, extent: Extent) -> Regions:
    """`logits` is outputs by height by width. Where they are NaN, the picture is left clear."""
    outputs, height, width = logits.shape
    is_defined = np.isfinite(logits[0])
    if not is_defined.all():
        logits = np.where(is_defined, logits, 0)
    decision_function = rule.decision_function(logits.reshape(outputs, -1).T).T.reshape(
        -1, height, width
    )
    winner, lead = _winner_and_lead(decision_function)
    # tanh(lead / 2) is how far the winner's probability is ahead, were there only these two.
    confidence = np.tanh(lead / 2) if rule.has_probabilities else np.minimum(lead, 1)
    colours = np.array([(*class_rgb(k), 0) for k in range(rule.class_count)], dtype=np.uint8)
    image = colours.take(winner, axis=0)
    image[..., 3] = (_FAINTEST + (_STRONGEST - _FAINTEST) * confidence) * is_defined
    boundary = _boundary(decision_function, winner, is_defined)
    return Regions(image, _placed(boundary, (height, width), extent))


def level_line(values: Floats, level: float, extent: Extent) -> Floats:
    """Where values (height by width) cross a level, as segments like the boundary's."""
    is_defined = np.isfinite(values)
    decision_function = np.stack([np.full_like(values, level), np.where(is_defined, values, 0)])
    winner = (decision_function[1] > level).astype(np.intp)
    return _placed(_boundary(decision_function, winner, is_defined), values.shape, extent)


def _placed(segments: Floats, shape: tuple[int, ...], extent: Extent) -> Floats:
    (height, width), (left, right, bottom, top) = shape, extent
    pixel = np.array([(right - left) / width, (bottom - top) / height])
    ends: Floats = np.array([left, top]) + (segments + 0.5) * pixel
    return ends.reshape(-1, 4)


def _winner_and_lead(decision_function: Floats) -> tuple[Indices, Floats]:
    winner = np.zeros(decision_function.shape[1:], dtype=np.intp)
    best, second = decision_function[0], np.full(winner.shape, -np.inf)
    for index in range(1, len(decision_function)):
        winner[decision_function[index] > best] = index
        second = np.maximum(second, np.minimum(best, decision_function[index]))
        best = np.maximum(best, decision_function[index])
    return winner, best - second


def _boundary(decision_function: Floats, winner: Indices, is_defined: Mask) -> Floats:
    """Marching squares for any number of classes: segments by 2 ends by (column, row).

    On each side of a square whose ends have different winners, find where those two tie. Join
    each such point to the middle of all of them, which also serves where three regions meet.
    """
    corner = winner[:-1, :-1]
    mixed = (corner != winner[:-1, 1:]) | (corner != winner[1:, :-1]) | (corner != winner[1:, 1:])
    mixed &= is_defined[:-1, :-1] & is_defined[1:, 1:]
    square_rows, square_columns = np.nonzero(mixed)
    rows = square_rows[:, None] + np.array([0, 0, 1, 1])
    columns = square_columns[:, None] + np.array([0, 1, 1, 0])
    next_rows, next_columns = np.roll(rows, -1, axis=1), np.roll(columns, -1, axis=1)

    here, there = winner[rows, columns], winner[next_rows, next_columns]
    crossed = here != there
    ahead = decision_function[here, rows, columns] - decision_function[there, rows, columns]
    behind = (
        decision_function[there, next_rows, next_columns]
        - decision_function[here, next_rows, next_columns]
    )
    share = ahead / np.maximum(ahead + behind, np.finfo(float).tiny)
    ties = np.stack(
        [columns + share * (next_columns - columns), rows + share * (next_rows - rows)], axis=-1
    )
    middles = (ties * crossed[..., None]).sum(axis=1) / crossed.sum(axis=1)[:, None]
    return np.stack([ties[crossed], middles[np.nonzero(crossed)[0]]], axis=1)
