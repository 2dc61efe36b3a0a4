"""Who is in the sample? The rows of the fit by outcome: a paper's Table 1."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from linclass.analyses.analysis import Analysis, Items, register
from linclass.core.arrays import Floats
from linclass.core.descriptive import center_and_scale, quantiles, standard_deviation
from linclass.core.formats import count, fixed, percent
from linclass.core.jobs import Job, Progress
from linclass.core.messages import Message
from linclass.core.sections import ResultTable, Text
from linclass.experiment.estimation import Estimation
from linclass.experiment.withholding import WITHHELD
from linclass.model.fitted_model import FEWEST_CASES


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


def describing_sample(fit: Estimation) -> Job[Sample]:
    y, weights, features = fit.cases.y, fit.row_weights, fit.features
    parts = [
        np.arange(len(y)),
        *(np.flatnonzero(y == at) for at in range(len(fit.prepared.classes))),
    ]
    dates = {it.name for it in fit.spec.columns if it.kind == "date"}
    cases, columns = fit.observed_cases, []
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
            values, given = feature.values.astype(float), fit.cases.weights
            spreads = [_spread(values[it], None if given is None else given[it]) for it in parts]
        columns.append(ColumnSummary(feature.name, feature.name in dates, spreads, counts, shares))
    return Sample(fit.prepared.classes, [float(cases[it].sum()) for it in parts], columns)


def _spread(values: Floats, weights: Floats | None) -> Spread:
    # Weights below 1 count no cases, but their proportions still give quartiles.
    counts = None if weights is None else weights / min(weights.min(), 1)
    if counts is not None and (counts % 1).any():
        counts = np.round(counts / counts.sum() * 1e12) + 1
    quartiles = tuple(quantiles(values, [0.25, 0.5, 0.75], counts).tolist())
    return Spread(
        center_and_scale(values, weights)[0], standard_deviation(values, weights), quartiles
    )


def _section(fit: Estimation, sample: Sample) -> Items:
    rows: list[list[Text]] = [[Message("Total"), "", *map(count, sample.sizes)]]
    for column in sample.columns:
        lines: list[list[Text]] = [
            [
                level,
                *(
                    f"{count(it)} ({percent(share, 1)})"
                    for it, share in zip(counts, column.shares[level], strict=True)
                ),
            ]
            for level, counts in column.counts.items()
        ]
        if spreads := column.spreads:
            decimals = max(1, 1 - math.floor(math.log10(spreads[0].sd or 1)))
            cells = [_spread_cells(it, decimals, column.is_date) for it in spreads]
            lines = [[Message("Mean (SD)"), *(it[0] for it in cells)]] * (not column.is_date)
            lines.append([Message("Median (quartiles)"), *(it[1] for it in cells)])
        rows += [[fit.title_of(column.column) * (at == 0), *line] for at, line in enumerate(lines)]
    said = []
    if fit.rare_classes:
        for row, rare in product(rows[1:], fit.rare_classes):
            row[3 + sample.classes.index(rare)] = WITHHELD
        said.append(
            Message("A class with fewer than {fewest} cases is not described.", fewest=FEWEST_CASES)
        )
    header: list[Text] = [
        Message("Column"),
        "",
        Message("All"),
        *(f"{fit.label}={it}" for it in sample.classes),
    ]
    name = Message("The sample, by {label}", label=fit.title_of(fit.label))
    weighed = Message(
        "Counts are as observed. Percentages, means and quartiles follow the sampling weights."
    )
    return [
        ResultTable(header, rows, (0, 1), name, spare=([2],)),
        *[weighed] * fit.dataset.is_sampled,
        *said,
    ]


def _spread_cells(it: Spread, decimals: int, is_date: bool) -> tuple[Text, Text]:
    low, middle, high = (
        str(np.datetime64(int(value // 1), "D")) if is_date else fixed(value, decimals)
        for value in it.quartiles
    )
    quartiles = Message("{median} ({low} to {high})", median=middle, low=low, high=high)
    return f"{fixed(it.mean, decimals)} ({fixed(it.sd, decimals)})", quartiles


register(
    Analysis(
        name="sample",
        title=Message("Who is in the sample?"),
        place=2,
        compute=describing_sample,
        describe=_section,
        panels=["print"],
        key="sample",
        in_json=False,
    )
)
