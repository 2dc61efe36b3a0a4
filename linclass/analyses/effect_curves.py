"""The effect plot's numbers: the probability along one column, by the levels of another."""

from dataclasses import dataclass

import numpy as np

from linclass.codebook import ColumnSpec
from linclass.core.arrays import Floats, distinct
from linclass.core.descriptive import quantiles
from linclass.core.jobs import Job, Progress
from linclass.core.matrix import logits_of
from linclass.core.messages import Fix, InputError, Message, Note, quote, quoted_list, sentences
from linclass.experiment.estimation import Estimation
from linclass.experiment.estimation_notes import firth_offers
from linclass.terms.naming import quoted_terms
from linclass.terms.references import find_level

POINTS, MOST_LEVELS, MOST_LINES, FEW_VALUES = 60, 30, 8, 4


@dataclass(frozen=True)
class EffectCurve:
    """With its 95% band. A value is None where it rests on a term without an estimate."""

    class_name: str
    level: str | None
    """Of the second column."""
    probability: list[float | None]
    low: list[float | None]
    high: list[float | None]


@dataclass(frozen=True)
class EffectCurves:
    label: str
    column: str
    x: list[float]
    ticks: list[str]
    """If the column has only a few values or levels: the name of each of `x`."""
    is_date: bool
    """Whether `x` counts days since 1970."""
    by: str | None
    held: dict[str, str]
    """Where each other column is held."""
    curves: list[EffectCurve]
    is_cut: bool
    """Whether rarer levels were left out, for want of room."""
    why_empty: Note | None
    """If there is nothing to draw."""


def tracing_effect(fit: Estimation, column: str | None, by: str | None) -> Job[EffectCurves]:
    """By default along the column with the most terms, and by one that it is multiplied with."""
    spec, at = fit.spec, fit.settings.at
    along = _find(fit, column, "effect") if column else _usual_column(fit, by)
    second = _find(fit, by, "by") if by else _partner(fit, along) if by is None else None
    if second is along:
        text = Message(
            "An effect cannot be drawn by its own column, {name}.", name=quote(along.name)
        )
        raise InputError(text, Fix(Message("Draw one line"), {"by": ""}))
    row = np.array([it.typical for it in spec.columns])
    for name, value in at.items():
        held = _find(fit, name, "at")
        row[spec.columns.index(held)] = _held_value(fit, held, value)

    x = _values(fit, along, MOST_LEVELS)
    is_line = x is None
    x = np.linspace(along.low, along.high, POINTS) if x is None else x
    lines: list[float | None] = [None]
    if second:
        few = _values(fit, second, MOST_LINES)
        if few is None:
            few = distinct(quantiles(_column(fit, second), [0.25, 0.5, 0.75], fit.cases.counts))
        lines = few.tolist()

    curves, unknown = [], fit.unknown_terms
    for done, line in enumerate(lines):
        yield Progress(Message("Tracing the effect"), done / len(lines))
        values = np.tile(row, (len(x), 1))
        values[:, spec.columns.index(along)] = x
        level = None
        if second and line is not None:
            values[:, spec.columns.index(second)], level = line, _text(second, line)
        X = spec.encode(values)
        logits = logits_of(X, fit.weights[:, 1:], fit.weights[:, 0])
        ends = fit.limiting_covariance.intervals(X, logits, fit.rule)
        numbers = np.array([fit.rule.probabilities(logits), *ends])
        numbers[:, np.flatnonzero(X.dense()[:, unknown[1:]].any(axis=1) | unknown[0])] = np.nan
        for index in range(len(fit.prepared.classes))[fit.shown_classes]:
            p, low, high = (
                [None if it != it else it for it in each] for each in numbers[..., index].tolist()
            )
            curves.append(EffectCurve(fit.prepared.classes[index], level, p, low, high))
    known = max(len(x) - it.probability.count(None) for it in curves)
    return EffectCurves(
        fit.label,
        along.name,
        x.tolist() if is_line or not along.levels else np.arange(len(x), dtype=float).tolist(),
        [] if is_line else [_text(along, it) for it in x.tolist()],
        along.kind == "date",
        second.name if second else None,
        {
            it.name: _text(it, value)
            for it, value in zip(spec.columns, row.tolist(), strict=True)
            if it is not along and it is not second
        },
        curves,
        len(along.levels) > MOST_LEVELS or bool(second and len(second.levels) > MOST_LINES),
        _why_empty(fit) if known < 1 + is_line else None,  # A line needs two points.
    )


def _why_empty(fit: Estimation) -> Note:
    names, unknown = ("intercept", *fit.spec.names), np.flatnonzero(fit.unknown_terms)
    text = Message(
        "There is nothing to draw: these probabilities need an estimate for {terms}, and there is "
        "none.",
        terms=quoted_terms(names, unknown.tolist()),
    )
    cause = Message("The classes are separated.") if fit.inference.separation else None
    offers = firth_offers(fit.inference)
    return Note("nothing-to-draw", sentences(text, cause), offers=offers)


def _find(fit: Estimation, name: str, setting: str) -> ColumnSpec:
    table, columns = fit.dataset.table, {it.name: it for it in fit.spec.columns}
    if (at := table.find(name)) is None or table.names[at] not in columns:
        text = Message(
            "The model has no column {name}. Its columns are {names}.",
            name=quote(name),
            names=quoted_list(list(columns)),
        )
        raise InputError(
            text, Fix(Message("Forget it"), {setting: {} if setting == "at" else None})
        )
    return columns[table.names[at]]


def _usual_column(fit: Estimation, by: str | None) -> ColumnSpec:
    widths = {it.name: len(it.terms) for it in fit.features}

    def interest(spec: ColumnSpec) -> tuple[bool, bool, int]:
        is_line = not spec.levels and _values(fit, spec, MOST_LEVELS) is None
        return spec.name != by, is_line, widths[spec.name]

    return max(fit.spec.columns, key=interest)


def _partner(fit: Estimation, along: ColumnSpec) -> ColumnSpec | None:
    shared = {name for it in fit.spec.terms if along.name in it.columns for name in it.columns}
    return next((it for it in fit.spec.columns if it.name in shared - {along.name}), None)


def _column(fit: Estimation, spec: ColumnSpec) -> Floats:
    return spec.values_from(fit.dataset.columns[spec.position], fit.cases.rows)


def _values(fit: Estimation, spec: ColumnSpec, most: int) -> Floats | None:
    """The commonest levels in their order, or a number column's values if they are very few."""
    values = _column(fit, spec)
    if spec.levels:
        sizes = np.bincount(values.astype(np.intp), fit.row_weights)
        return np.sort(np.argsort(-sizes, kind="stable")[:most]).astype(float)
    if len(distinct(values[:200])) > FEW_VALUES or len(found := distinct(values)) > FEW_VALUES:
        return None
    return found


def _text(spec: ColumnSpec, value: float) -> str:
    if spec.kind == "date":
        return str(np.datetime64(int(value // 1), "D"))
    return spec.levels[int(value)] if spec.levels else f"{value:.9g}"


def _held_value(fit: Estimation, spec: ColumnSpec, text: str) -> float:
    try:
        if spec.kind == "date" and "-" in text[1:]:
            value = float(np.datetime64(text, "D").astype(np.int64))
        else:
            value = float(str(find_level(text, spec.levels)) if spec.levels else text)
    except ValueError:
        value = np.nan
    if not np.isfinite(value) or any(fit.spec.refusals(spec, np.array([value]))):
        raise InputError(
            Message("{name} cannot be held at {value}.", name=quote(spec.name), value=quote(text)),
            Fix(Message("Use typical values"), {"at": {}}),
        )
    return value
