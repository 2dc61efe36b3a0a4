"""Whether probabilities mean what they say."""

import math
from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.jobs import Job, Progress, reported
from linclass.core.messages import InputError, Message
from linclass.fit.families.logistic import Logistic, sigmoid
from linclass.inference.infer import inferring
from linclass.inference.significance import TermEstimate, term_estimate
from linclass.scoring.cases import Cases
from linclass.scoring.discrimination import share_of

MOST_BINS, FEWEST_IN_BIN = 10, 15
_CERTAIN = 1e29


@dataclass(frozen=True)
class Bin:
    """Rows of about the same probability, and the share of them that have the class."""

    predicted: float
    observed: float
    low: float
    high: float
    size: float


@dataclass(frozen=True)
class Calibration:
    intercept: TermEstimate
    """What must be added to all the log-odds for the average probability to be right."""
    slope: TermEstimate
    """Of the outcome's log-odds on the predicted ones. Below 1, predictions are too bold."""
    line_intercept: float | None
    """The intercept that is fitted along with the slope."""
    bins: list[Bin]


def calibrating(cases: Cases, is_class: Mask, log_odds: Floats) -> Job[Calibration]:
    weights = np.ones(len(log_odds)) if cases.weights is None else cases.weights
    if not cases.are_counted:
        weights = weights / weights.max()
        weights *= weights.sum() / (weights @ weights)  # They add up to Kish's effective size.
    bins, nothing = _bins(cases, is_class, log_odds, weights), TermEstimate()
    if is_class.all() or not is_class.any() or np.abs(log_odds).max() > _CERTAIN:
        return Calibration(nothing, nothing, None, bins)
    progress = Progress(Message("Checking the calibration"))
    groups = cases.groups if cases.groups is not None and np.ptp(cases.groups) else None
    try:
        line = inferring(
            Logistic(), log_odds[:, None], is_class.astype(np.intp), weights, groups=groups
        )
        constant, slope = (yield from reported(line, progress)).estimates[0]
    except InputError:
        constant = slope = nothing

    # The mean probability rises with the shift, so Newton's method can keep within a bracket.
    target = math.log(weights @ is_class) - math.log(weights @ ~is_class)
    low, high, shift = target - float(log_odds.max()) - 1, target - float(log_odds.min()) + 1, 0.0
    for _ in range(200):
        p = sigmoid(log_odds + shift)
        gaps, information = weights * (is_class - p), float(weights @ (p * (1 - p)))
        step = float(gaps.sum()) / max(information, 1e-300)
        if abs(step) < 1e-10:
            break
        low, high = (shift, high) if step > 0 else (low, shift)
        shift = shift + step if low < shift + step < high else float(low + high) / 2
        yield progress
    variance = information
    if groups is not None:
        sums, count = np.bincount(groups, gaps), np.count_nonzero(np.bincount(groups))
        variance = float(sums @ sums * count / (count - 1))
    error = math.sqrt(variance) / information if information else math.inf
    return Calibration(term_estimate(shift, error), slope, constant.estimate, bins)


def _bins(cases: Cases, is_class: Mask, log_odds: Floats, weights: Floats) -> list[Bin]:
    """Of about equal size. Rows with the same probability stay together."""
    count = int(np.clip(weights.sum() // FEWEST_IN_BIN, 2, MOST_BINS))
    ties = np.unique(log_odds, return_inverse=True)[1]
    sizes = np.bincount(ties, weights)
    places = ((np.cumsum(sizes) - sizes / 2) / sizes.sum() * count).astype(np.intp)[ties]
    p, bins = sigmoid(log_odds), []
    for inside in (places == at for at in range(count + 1)):
        if share := share_of(cases, is_class, inside):
            size = inside.sum() if cases.weights is None else cases.weights[inside].sum()
            predicted = float(np.average(p[inside], weights=weights[inside]))
            bins.append(Bin(predicted, share.value, share.low, share.high, float(size)))
    return bins
