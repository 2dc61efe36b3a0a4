"""The rows of the fit, described by outcome."""

import math
from dataclasses import dataclass

import numpy as np

from linclass.arrays import Floats
from linclass.experiment.statistics_fit import Fitted
from linclass.jobs import Job, Progress
from linclass.messages import Message
from linclass.summaries import center_and_scale, quantiles


@dataclass(frozen=True)
class Spread:
    mean: float
    sd: float | None
    quartiles: tuple[float, ...]


@dataclass(frozen=True)
class ColumnSummary:
    """Each list is for all rows, and then for each class."""

    column: str
    is_date: bool
    spreads: list[Spread]
    counts: dict[str, list[float]]
    """By level. A column of 0 and 1 has the level 1 alone."""
    shares: dict[str, list[float]]
    """Likewise. Unlike the counts, they follow sampling weights."""


@dataclass(frozen=True)
class Sample:
    classes: tuple[str, ...]
    sizes: list[float]
    """Of all rows, and then of each class."""
    columns: list[ColumnSummary]


def standard_deviation(values: Floats, weights: Floats | None) -> float | None:
    """With n - 1 below the line, where weights count cases."""
    size = len(values) if weights is None else float(weights.sum())
    if size <= 1:
        return None
    scale = center_and_scale(values, weights)[1] if np.ptp(values) else 0.0
    return scale * math.sqrt(size / (size - 1))


def observed_cases(fitted: Fitted) -> Floats:
    """How many cases each row is: one, if its weight is a sampling weight."""
    return np.ones(len(fitted.cases.y)) if fitted.dataset.is_sampled else fitted.row_weights


def describing_sample(fitted: Fitted) -> Job[Sample]:
    y, weights, features = fitted.cases.y, fitted.row_weights, fitted.rows.features
    parts = [np.arange(len(y)), *(np.flatnonzero(y == at) for at in range(len(fitted.classes)))]
    dates = {it.name for it in fitted.spec.columns if it.kind == "date"}
    cases, columns = observed_cases(fitted), []
    for done, feature in enumerate(features):
        yield Progress(Message("Describing the sample"), done / len(features))
        spreads, counts, shares = [], {}, {}
        if feature.levels or feature.is_flag:
            codes, levels = feature.values.astype(np.intp), feature.levels or ("0", "1")
            seen, weighed = (
                np.array([np.bincount(codes[it], each[it], len(levels)) for it in parts]).T
                for each in (cases, weights)
            )
            places = {level: at for at, level in enumerate(levels)}
            weighed = weighed / weighed.sum(axis=0)
            for level in feature.choices or ("1",):
                counts[level] = seen[places[level]].tolist()
                shares[level] = weighed[places[level]].tolist()
        else:
            values, given = feature.values.astype(float), fitted.rows.weights
            spreads = [_spread(values[it], None if given is None else given[it]) for it in parts]
        columns.append(ColumnSummary(feature.name, feature.name in dates, spreads, counts, shares))
    return Sample(fitted.classes, [float(cases[it].sum()) for it in parts], columns)


def _spread(values: Floats, weights: Floats | None) -> Spread:
    # Weights below 1 count no cases, but their proportions still give quartiles.
    counts = None if weights is None else weights / min(weights.min(), 1)
    if counts is not None and (counts % 1).any():
        counts = np.round(counts / counts.sum() * 1e12) + 1
    quartiles = tuple(quantiles(values, [0.25, 0.5, 0.75], counts).tolist())
    return Spread(
        center_and_scale(values, weights)[0], standard_deviation(values, weights), quartiles
    )
