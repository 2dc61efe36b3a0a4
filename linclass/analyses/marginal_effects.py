"""By how much? Average marginal effects: each column's effect on the probabilities.

With J = dp/dz, and s the logits' slopes along a column, a row's effect is J s. For a category it
is the change in p from the reference level. Errors are by the delta method, so each average comes
with its gradient in the coefficients.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linclass.analyses.analysis import Analysis, Items, register
from linclass.codebook import ColumnSpec
from linclass.core.arrays import Floats, Indices
from linclass.core.formats import number, p_value
from linclass.core.jobs import Job, Progress
from linclass.core.matrix import Matrix
from linclass.core.messages import Message, quote, sentences
from linclass.core.products import matmul
from linclass.core.sections import ResultTable, Text
from linclass.experiment.estimation import Estimation
from linclass.experiment.variables import terms_by_column
from linclass.inference.significance import term_estimate
from linclass.terms import ModelSpec
from linclass.terms.factors import Number
from linclass.terms.factors.log import Log
from linclass.terms.factors.power import as_power
from linclass.terms.learning import scaling_by_column
from linclass.terms.term import Term

_STEP = 1e-5
"""For central differences: this share of a column's range, or this much of a logit."""


@dataclass(frozen=True, kw_only=True)
class Effect:
    """The average change in a class's probability: per unit, or from the reference level."""

    class_name: str
    term: str
    column: str
    estimate: float | None = None
    std_error: float | None = None
    low: float | None = None
    high: float | None = None
    p_value: float | None = None


class _Sums(NamedTuple):
    """Averages over the rows, for the classes that are shown."""

    values: Floats
    gradients: Floats
    """(shown classes x equations x terms), with the intercept first."""


def averaging_effects(fit: Estimation) -> Job[list[Effect]]:
    using = terms_by_column(fit.spec)
    columns = [_Effects(fit, it, using[it.name]) for it in fit.spec.columns]
    columns = [column for column in columns if len(column.places)]
    count, own = len(fit.prepared.classes), fit.inference.maximum.likelihood.equations
    # A plain number's effect is a mixture of those of a unit slope in each equation, which are few.
    plain = [column for column in columns if column.is_plain]
    plain = plain if len(plain) >= count else []
    units = np.eye(len(fit.weights))[own] if plain else ()
    totals: dict[object, _Sums] = {}
    for rows in fit.pieces(count * count):
        progress = Progress(Message("Averaging the effects"), rows.start / len(fit.cases.y))
        piece = _Piece(fit, rows)
        for index, unit in enumerate(units):
            _add(totals, index, piece.slopes(unit[:, None]))
            yield progress
        for column in columns:
            for level, sums in () if column in plain else column.sums(piece):
                _add(totals, (column, level), sums)
                yield progress
    for column in plain:
        values, gradients = map(
            np.array, zip(*(totals[at] for at in range(count - 1)), strict=True)
        )
        slopes = column.coef[own, 0]
        mixed = _Sums(slopes @ values, np.tensordot(slopes, gradients, 1))
        mixed.gradients[..., column.places[0] + 1] += values.T
        totals[column, None] = mixed

    effects: list[Effect] = []
    for column in columns:
        for name, sums in column.contrasts(totals):
            effects += column.effects(name, sums)
            yield Progress(Message("Averaging the effects"), 1)
    return sorted(effects, key=lambda it: fit.prepared.classes.index(it.class_name))


def _add(totals: dict[object, _Sums], key: object, sums: _Sums) -> None:
    totals[key] = _Sums(*map(np.add, totals[key], sums)) if key in totals else sums


class _Piece:
    """Some rows, each with its share of the whole table."""

    def __init__(self, fit: Estimation, rows: slice) -> None:
        self.fit, self.rows, self.X = fit, rows, fit.cases.X.take(rows)
        self.likelihood = fit.inference.maximum.likelihood
        self.normalised_weights = self.likelihood.normalised_weights[rows]
        self.logits = self.X.times(fit.weights[:, 1:]) + fit.weights[:, :1]

    def in_the_limit(self, logits: Floats) -> Floats:
        y, ruled_out = self.likelihood.y[self.rows], self.likelihood.ruled_out[:, self.rows]
        return self.fit.family.in_the_limit(logits, y, ruled_out)

    def slopes(self, s: Floats, own: tuple[Indices, Matrix] | None = None) -> _Sums:
        """`s` is (outputs x rows). `own` has the terms that use the column, and their slopes."""
        z, h = self.in_the_limit(self.logits), _STEP / np.maximum(np.abs(s).max(axis=0), 1e-300)
        J = self._jacobian(z)[1]
        # The gradient of J s by the logits is the derivative of J along s.
        gradients = self._by_weights(
            (self._jacobian(z + h * s)[1] - self._jacobian(z - h * s)[1]) / (2 * h)
        )
        if own:
            gradients[..., own[0] + 1] += _by_slopes(own[1], J)
        return _Sums((J * s[self.likelihood.equations]).sum(axis=(1, 2)), gradients)

    def probabilities(self, logits: Floats, places: Indices, own: Matrix) -> _Sums:
        """With the terms at `places` taking the values `own` instead of the rows' own."""
        p, J = self._jacobian(logits)
        gradients = self._by_weights(J)
        gradients[..., places + 1] = _by_slopes(own, J)
        return _Sums(p.sum(axis=1), gradients)

    def _jacobian(self, logits: Floats) -> tuple[Floats, Floats]:
        """p and J (shown classes x equations x rows), both times the rows' shares."""
        fit = self.fit
        p = fit.rule.probabilities(logits.T).T[fit.shown_classes] * self.normalised_weights
        classes = range(fit.rule.class_count)[fit.shown_classes]
        of_logs = fit.family.log_probability_gradients(logits, classes, fit.rule.class_count)
        return p, p[:, None] * of_logs[:, self.likelihood.equations]

    def _by_weights(self, by_logits: Floats) -> Floats:
        of_intercept = by_logits.sum(axis=2, keepdims=True)
        return np.concatenate([of_intercept, _by_slopes(self.X, by_logits)], axis=2)


def _by_slopes(X: Matrix, by_logits: Floats) -> Floats:
    return X.transpose_times(by_logits.reshape(-1, len(X))).reshape(
        *by_logits.shape[:2], X.shape[1]
    )


class _Effects:
    def __init__(self, fit: Estimation, spec: ColumnSpec, terms: list[Term]) -> None:
        self.fit, self.spec, self.terms = fit, spec, terms
        self.places = fit.places(terms)
        self.coef = fit.weights[:, self.places + 1]
        self.is_plain = [term.factors for term in terms] == [(Number(spec.name),)]
        unknown = fit.unknown_terms.copy()
        self.others_are_known = not np.delete(unknown, self.places + 1).any()
        self.is_hopeless = unknown[self.places + 1].any() and not self.others_are_known
        unknown[list(fit.inference.redundant)] = True
        self.unknown = unknown[self.places + 1]
        self.df = np.full(len(spec.levels) or 1, np.inf)
        """By level, the least among the terms that it sets. It is -1 if one has no estimate."""

    def sums(self, piece: _Piece) -> Iterator[tuple[int | None, _Sums]]:
        spec, at = self._own, self._own.columns.index(self.spec)
        values = spec.values_of(self.fit.dataset, self.fit.cases.rows[piece.rows])
        actual = values[:, at].copy()

        def encoded(setting: Floats | int) -> Matrix:
            values[:, at] = setting
            return spec.encode(values)

        if not self.spec.levels:
            step = self._step(actual)
            rise = encoded(actual + step).dense() - encoded(actual - step).dense()
            slopes = Matrix.of(rise / ((actual + step) - (actual - step))[:, None])
            yield None, piece.slopes(slopes.times(self.coef), (self.places, slopes))
            return
        without = piece.logits - encoded(actual).times(self.coef)
        for level in range(len(self.spec.levels)):
            logits = without + (own := encoded(level)).times(self.coef)
            # A row that only its own level separates is like any other, once it has another level.
            logits = logits if self.others_are_known else piece.in_the_limit(logits)
            sums = piece.probabilities(logits, self.places, own)
            is_set = np.abs(sums.gradients[..., self.places + 1]).sum(axis=(0, 1)) > 0
            self.df[level] = min(self.df[level], self._df[is_set].min(initial=np.inf))
            yield level, sums

    def contrasts(self, totals: dict[object, _Sums]) -> Iterator[tuple[tuple[str, float], _Sums]]:
        """Each with its name and its degrees of freedom."""
        name, levels = self.spec.name, self.spec.levels
        if not levels:
            yield (name, float(self._df.min())), totals[self, None]
            return
        feature = next(it for it in self.fit.features if it.name == name)
        reference = levels.index(feature.levels[0])
        for at, level in enumerate(levels):
            if at != reference:
                change = _Sums(*map(np.subtract, totals[self, at], totals[self, reference]))
                yield (f"{name}={level}", float(self.df[[at, reference]].min())), change

    def effects(self, heading: tuple[str, float], sums: _Sums) -> Iterator[Effect]:
        (term, df), fit = heading, self.fit
        spreads = matmul(sums.gradients.reshape(len(sums.values), -1), fit.limiting_covariance.root)
        errors = np.hypot.reduce(spreads, axis=1, initial=0)
        classes = fit.prepared.classes[fit.shown_classes]
        for name, value, error in zip(classes, sums.values.tolist(), errors.tolist(), strict=True):
            value = np.nan if df < 0 or self.is_hopeless else value
            it = term_estimate(value, error if df > 0 else np.nan, df)
            yield Effect(
                class_name=name,
                term=term,
                column=self.spec.name,
                estimate=it.estimate,
                std_error=it.std_error,
                low=it.estimate_low,
                high=it.estimate_high,
                p_value=it.p_value,
            )

    @cached_property
    def _own(self) -> ModelSpec:
        """Its terms alone, coded as they are in the whole model."""
        names = {name for term in self.terms for name in term.columns}
        columns = {it.name: it for it in self.fit.spec.columns if it.name in names}
        scaling, terms = scaling_by_column(self.terms, columns), tuple(self.terms)
        return replace(self.fit.spec, columns=(*columns.values(),), terms=terms, scaling=scaling)

    @cached_property
    def _df(self) -> Floats:
        return np.where(self.unknown, -1, self.fit.limiting_covariance.df[self.places + 1])

    def _step(self, values: Floats) -> Floats:
        """Small beside the column's range, and beside the distance to where a log ends."""
        room = np.full(len(values), self.spec.high - self.spec.low)
        for base in (as_power(it).base for term in self.terms for it in term.factors):
            if isinstance(base, Log) and base.column == self.spec.name:
                room = np.minimum(room, values + base.offset)
        step: Floats = np.maximum(_STEP * room, 4 * np.spacing(np.abs(values)))
        return step


def _section(fit: Estimation, effects: list[Effect]) -> Items:
    has_classes = len(fit.prepared.classes) > 2
    header: list[Text] = [Message("Column"), *[Message("Class")] * has_classes, Message("Effect")]
    header += [Message("Std. error"), Message("95% low"), Message("95% high"), "p"]
    rows = [
        [
            it.term,
            *[it.class_name] * has_classes,
            *(number(value, 6) for value in (it.estimate, it.std_error)),
            *(number(value, 4) for value in (it.low, it.high)),
            p_value(it.p_value),
        ]
        for it in effects
    ]
    what = Message("Average marginal effects on the probability of each class.")
    if not has_classes:
        name = quote(fit.prepared.classes[1])
        what = Message("Average marginal effects on the probability of {name}.", name=name)
    how = Message(
        "Each is the change per unit of a number, or from the reference level, through all the "
        "terms that use the column. An effect of 0.05 is five percentage points."
    )
    rough = Message("The classes are separated, so these errors may be far too small.")
    title, spare = Message("Average marginal effects"), ([2 + has_classes], [5 + has_classes])
    table = ResultTable(header, rows, range(1 + has_classes), title, spare=spare)
    return [sentences(what, how, rough if fit.inference.separation else None), table]


register(
    Analysis(
        name="effects",
        title=Message("By how much?"),
        place=6,
        compute=averaging_effects,
        describe=_section,
        panels=["effects"],
        key="effects",
        plots=["effect"],
    )
)
