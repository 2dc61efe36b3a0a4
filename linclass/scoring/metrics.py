"""How well predicted classes match the true ones. What is undefined is None."""

import math
from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.distributions import Z_95

"""A standard normal variable lies within this distance of zero 95% of the time."""


@dataclass(frozen=True)
class ClassScores:
    """One class against the rest."""

    precision: float | None
    recall: float | None
    f1: float | None
    support: float
    """The rows that truly have this class, or their total weight."""


@dataclass(frozen=True)
class Scores:
    """The interval of the accuracy is a 95% one."""

    rows: int
    """A row that counts several cases is that many rows."""
    accuracy: float | None
    accuracy_low: float | None
    accuracy_high: float | None
    balanced_accuracy: float | None
    """The mean recall of the classes that occur."""
    log_loss: float | None
    confusion: list[list[float]]
    """confusion[true][predicted]: whole numbers, unless weights are used that are no counts."""
    observed: list[list[float]]
    """Likewise, but always whole: the rows, or the cases that they count."""
    by_class: list[ClassScores]


def score(
    y: Indices,
    predicted: Indices,
    class_count: int,
    own_logs: Floats | None = None,
    weights: Floats | None = None,
    independent: float | None = None,
) -> Scores:
    """Score class indices. `own_logs` are the log-probabilities of the true classes.

    `independent` is how many separate trials the rows amount to, if the weights do not tell.
    """
    cells = np.asarray(y, np.intp) * class_count + np.asarray(predicted, np.intp)
    confusion = np.bincount(cells, weights, class_count**2).reshape(class_count, class_count)
    observed = np.bincount(cells, minlength=class_count**2).reshape(confusion.shape)
    by_class = [_class_scores(confusion.astype(float), index) for index in range(class_count)]
    recalls = [each.recall for each in by_class if each.recall is not None]

    accuracy = _ratio(float(confusion.trace()), float(confusion.sum()))
    low = high = log_loss = None
    if accuracy is not None:
        shares = np.ones(len(y)) if weights is None else weights / weights.max()
        low, high = wilson_interval(accuracy, independent or effective_size(shares))
        if own_logs is not None:
            log_loss = _log_loss(own_logs, shares)
    return Scores(
        rows=len(y),
        accuracy=accuracy,
        accuracy_low=low,
        accuracy_high=high,
        balanced_accuracy=_ratio(sum(recalls), len(recalls)),
        log_loss=log_loss,
        confusion=[list(row) for row in confusion.tolist()],
        observed=[list(row) for row in observed.tolist()],
        by_class=by_class,
    )


def effective_size(weights: Floats) -> float:
    """Kish's: unequal weights tell less than as many equal ones."""
    shares = weights / weights.max()
    return float(shares.sum() ** 2 / (shares**2).sum())


def wilson_interval(share: float, trials: float) -> tuple[float, float]:
    """The 95% interval of a proportion. Unlike share ± 2 errors, it has width at 0 and at 1."""
    pull = Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return (0.0 if share == 0 else centre - reach, 1.0 if share == 1 else centre + reach)


def _class_scores(confusion: Floats, index: int) -> ClassScores:
    hits, support, claimed = (
        confusion[index, index],
        confusion[index].sum(),
        confusion[:, index].sum(),
    )
    return ClassScores(
        precision=_ratio(hits, claimed),
        recall=_ratio(hits, support),
        f1=_ratio(2 * hits, support + claimed),
        support=int(support) if support.is_integer() else float(support),
    )


def _log_loss(own_logs: Floats, weights: Floats) -> float | None:
    counted = np.flatnonzero(weights)
    loss = -float(np.average(own_logs[counted], weights=weights[counted]))
    return abs(loss) if math.isfinite(loss) else None


def _ratio(part: float, whole: float) -> float | None:
    return min(float(part / whole), 1.0) if whole > 0 else None
