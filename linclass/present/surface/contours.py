"""Contours of a convex objective, traced along rays from a low point.

Each ray crosses each higher level once. A grid would miss a valley narrower than its cells,
whereas rays can be added wherever a contour turns sharply.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working

_FIRST_RAYS, _ROUNDS, _RAYS_IN_ROUND = 24, 5, 8
# Shares of the reach at which a ray is sounded.
_RADII = np.array([1e-7, 1e-4, 0.001, 0.008, 0.03, 0.08, 0.18, 0.4, 1])
_LEVELS = 2.0 ** np.arange(-6, 12)


class Contours(NamedTuple):
    levels: Floats
    """From the lowest."""
    rings: Floats
    """Levels by rays by (x, y). A level that a ray does not reach is put at the ray's end."""
    stretch: float
    """How many times as long as wide the bowl is."""


def tracing(
    heights: Callable[[Floats], Floats], centre: Floats, reach: float, usual_rise: float
) -> Working[Contours]:
    """Each level lies twice as far above the centre as the last, and one is `usual_rise` above."""
    floor = float(heights(centre[None])[0])

    def rises_at(angles: Floats, radii: Floats) -> Floats:
        places = centre + reach * radii[..., None] * _headings(angles)[:, None]
        return heights(places.reshape(-1, 2)).reshape(len(angles), -1) - floor

    def traced(angles: Floats, rises: Floats) -> Floats:
        """(levels x rays). Rough crossings are sounded in turn, which makes them nearly exact."""
        soundings = np.tile(_RADII, (len(angles), 1))
        rough = _crossings(soundings, rises, above)
        rises = np.hstack([rises, rises_at(angles, rough)])
        return _crossings(np.hstack([soundings, rough]), rises, above).T

    angles = np.linspace(0, 2 * np.pi, _FIRST_RAYS, endpoint=False)
    rises = rises_at(angles, _RADII)
    if not usual_rise > 1e-9 * rises.max():
        usual_rise = max(float(rises.max()) / 16, 1e-200)
    # The last sounding lies outside the picture.
    above = usual_rise * _LEVELS
    above = above[: max(1, int((above < rises[:, -2].max()).sum()))]
    radii = traced(angles, rises)
    for _ in range(_ROUNDS):
        yield None
        gaps = np.diff(angles, append=2 * np.pi)
        worst = np.argsort(-_roughness(radii, gaps))[:_RAYS_IN_ROUND]
        added = angles[worst] + gaps[worst] / 2
        angles, radii = (
            np.append(angles, added),
            np.hstack([radii, traced(added, rises_at(added, _RADII))]),
        )
        order = np.argsort(angles)
        angles, radii = angles[order], radii[:, order]
    rings = centre + reach * radii[..., None] * _headings(angles)
    return Contours(floor + above, rings, float(radii[0].max() / radii[0].min()))


def _headings(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _crossings(radii: Floats, rises: Floats, levels: Floats) -> Floats:
    """(rays x levels): the share of its reach at which a ray has risen that far."""
    order = np.argsort(radii, axis=1)
    radii, rises = (np.take_along_axis(it, order, axis=1) for it in (radii, rises))
    # In logarithms a rise is nearly straight, with a slope of 2 in a bowl and 1 on a cone.
    logs = np.log(np.maximum.accumulate(np.maximum(rises, levels[0] / 1e6), axis=1))
    found = [np.interp(np.log(levels), *ray) for ray in zip(logs, np.log(radii), strict=True)]
    crossings: Floats = np.exp(found)
    return crossings


def _roughness(radii: Floats, gaps: Floats) -> Floats:
    """For each ray, how badly a straight line to the next may miss the contours between them."""
    following = np.roll(radii, -1, axis=1)
    spread = np.abs(np.log(following / radii))
    roughness: Floats = (np.sqrt(np.maximum(radii, following)) * (spread + gaps)).sum(axis=0)
    return roughness
