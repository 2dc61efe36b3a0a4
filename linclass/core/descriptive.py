"""Quantiles and moments of a column whose rows may each stand for several cases."""

import math

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.arrays import Floats


def quantiles(values: Floats, shares: ArrayLike, counts: Floats | None = None) -> Floats:
    """As R's `quantile` gives them for the table with each row repeated `counts` times."""
    total = len(values) if counts is None else counts.sum()
    places = np.asarray(shares, dtype=float) * (total - 1)
    ranks = np.array([np.floor(places), np.ceil(places)])
    if counts is None:
        positions = ranks.astype(np.intp)
        below, above = np.partition(values, positions.ravel())[positions]
    else:
        order = np.argsort(values)
        below, above = values[order[np.searchsorted(np.cumsum(counts[order]), ranks, "right")]]
    beyond = places - ranks[0]
    between: Floats = np.where(below == above, below, (1 - beyond) * below + beyond * above)
    return between


def median(values: Floats, counts: Floats | None = None) -> float:
    if counts is not None:
        return float(quantiles(values, 0.5, counts))
    half = len(values) // 2
    parted = np.partition(values, half)  # At one place, this is several times as quick as at two.
    above = float(parted[half])
    below = above if len(values) % 2 else float(parted[:half].max())
    return below if below == above else below / 2 + above / 2


def center_and_scale(values: Floats, counts: Floats | None = None) -> tuple[float, float]:
    """The mean and the standard deviation. A constant column is centred, and not scaled."""
    low, high = float(values.min()), float(values.max())
    if low == high:
        return low, 1.0
    # Dividing by a power of two loses nothing, and keeps the squares from overflowing.
    size = 2.0 ** (math.frexp(max(-low, high))[1] - 1)
    shrunk = values / size
    mean = _mean(shrunk, counts)
    shrunk -= mean
    variance = _mean(np.square(shrunk, out=shrunk), counts)
    return mean * size, math.sqrt(variance) * size or 1.0


def _mean(values: Floats, counts: Floats | None) -> float:
    """In a table of thousands of short columns, np.average would take most of the time."""
    return float(
        values.sum() / len(values) if counts is None else np.average(values, weights=counts)
    )


def standard_deviation(values: Floats, weights: Floats | None) -> float | None:
    """The sample's, with n - 1 below the line, where weights count cases."""
    size = len(values) if weights is None else float(weights.sum())
    if size <= 1:
        return None
    scale = center_and_scale(values, weights)[1] if np.ptp(values) else 0.0
    return scale * math.sqrt(size / (size - 1))
