"""The ROC and precision-recall curves: what happens as the threshold falls past every score."""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask, distinct

POINTS_DRAWN = 200


@dataclass(frozen=True)
class RankingCurves:
    """Points run from the highest threshold down, thinned for drawing. The areas are exact."""

    false_positive_rate: list[float]
    true_positive_rate: list[float]
    auc: float
    recall: list[float]
    precision: list[float]
    average_precision: float


def ranking_curves(
    is_positive: Mask, scores: Floats, weights: Floats | None = None
) -> RankingCurves | None:
    """None unless both positive and negative rows occur."""
    # Counts are floats, since products of 32-bit counts overflow in the browser.
    weights = np.ones(len(scores)) if weights is None else weights
    counted = np.flatnonzero(weights)
    order = counted[np.argsort(-scores[counted])]
    positive, ranked, weights = np.asarray(is_positive, bool)[order], scores[order], weights[order]
    if positive.all() or not positive.any():
        return None

    # No threshold parts rows with equal scores, so they enter together.
    last_of_tie = np.append(ranked[1:] != ranked[:-1], True)
    true_positives = np.cumsum(weights * positive, dtype=float)[last_of_tie]
    false_positives = np.cumsum(weights * ~positive, dtype=float)[last_of_tie]
    recall = np.append(0.0, true_positives / true_positives[-1])
    false_positive_rate = np.append(0.0, false_positives / false_positives[-1])
    precision = np.append(1.0, true_positives / (true_positives + false_positives))

    on_roc, on_precision = _thin(false_positive_rate, recall), _thin(recall, precision)
    return RankingCurves(
        false_positive_rate=false_positive_rate[on_roc].tolist(),
        true_positive_rate=recall[on_roc].tolist(),
        auc=float(np.trapezoid(recall, false_positive_rate)),
        recall=recall[on_precision].tolist(),
        precision=precision[on_precision].tolist(),
        average_precision=float((np.diff(recall) * precision[1:]).sum()),
    )


def _thin(x: Floats, y: Floats) -> Indices:
    """Points evenly spaced along the curve, so that steep stretches keep their shape."""
    if len(x) <= POINTS_DRAWN:
        return np.arange(len(x), dtype=np.intp)
    travelled = np.append(0.0, np.cumsum(np.abs(np.diff(x)) + np.abs(np.diff(y))))
    marks = np.linspace(0, travelled[-1], POINTS_DRAWN)
    after = np.searchsorted(travelled, marks[1:-1])
    # A long jump crosses several marks. Keep its start too, or its corner would be cut.
    jump_starts = after[1:][after[1:] == after[:-1]] - 1
    return distinct(np.concatenate([[0, len(x) - 1], after, jump_starts])).astype(np.intp)
