"""How well one class is told from the rest, with 95% intervals."""

import math
from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.distributions import Z_95
from linclass.scoring.cases import Cases
from linclass.scoring.metrics import effective_size, wilson_interval


@dataclass(frozen=True)
class Share:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Area:
    """Under the ROC curve. One case on a side gives no interval, and nor does a perfect order."""

    value: float
    low: float | None
    high: float | None


def share_of(cases: Cases, hits: Mask, among: Mask) -> Share | None:
    """With Wilson's interval, on as many trials as the accuracy's would take."""
    if not among.any():
        return None
    weights = np.ones(np.count_nonzero(among)) if cases.weights is None else cases.weights[among]
    if cases.groups is not None:
        trials = effective_size(np.bincount(cases.groups[among], weights).astype(float))
    else:
        trials = float(weights.sum()) if cases.are_counted else effective_size(weights)
    share = min(float(weights[hits[among]].sum() / weights.sum()), 1.0)
    return Share(share, *wilson_interval(share, trials))


def area_under_curve(cases: Cases, is_positive: Mask, ranks: Floats) -> Area | None:
    """With DeLong's interval, in Obuchowski's form where rows come in groups.

    A row's placement is the share of the other side that it is rightly ordered against. The area
    is the mean placement on either side, and its variance comes from how the placements vary.
    """
    if is_positive.all() or not is_positive.any():
        return None
    weights = np.ones(len(ranks)) if cases.weights is None else cases.weights
    ties = np.unique(ranks, return_inverse=True)[1]
    sides = [weights * is_positive, weights * ~is_positive]
    positives, negatives = (np.bincount(ties, side / side.sum()) for side in sides)
    beaten = np.cumsum(negatives) - negatives / 2
    beating = 1 - np.cumsum(positives) + positives / 2
    area = min(float(positives @ beaten), 1.0)
    placements = np.where(is_positive, beaten[ties], beating[ties]) - area

    pulls = []
    for side in sides:
        pull, units = placements * side / side.sum(), float(np.count_nonzero(side))
        if cases.groups is not None:
            units = float(np.count_nonzero(np.bincount(cases.groups, side)))
            pull = np.bincount(cases.groups, pull).astype(float)
        elif cases.are_counted:
            pull, units = pull / np.sqrt(weights), float(side.sum())
        if units < 2:
            return Area(area, None, None)
        pulls.append((pull, units / (units - 1)))
    variance = sum(float(pull @ pull) * factor for pull, factor in pulls)
    if cases.groups is not None:
        count = np.count_nonzero(np.bincount(cases.groups))
        variance += 2 * float(pulls[0][0] @ pulls[1][0] * count / (count - 1))
    reach = Z_95 * math.sqrt(max(variance, 0))
    if reach < 1e-12:  # No width would claim that the area is known exactly.
        return Area(area, None, None)
    return Area(area, max(area - reach, 0.0), min(area + reach, 1.0))


def brier_score(cases: Cases, probabilities: Floats) -> float:
    """The mean squared error: of the positive class's probability, or summed over more classes."""
    errors = probabilities - (cases.y[:, None] == np.arange(probabilities.shape[1]))
    counted = errors[:, 1:] if errors.shape[1] == 2 else errors
    return float(np.average((counted**2).sum(axis=1), weights=cases.weights))
