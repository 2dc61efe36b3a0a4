"""A model whose splines have round knots, since exact ones are some rows' own values.

Splines on nearby knots span nearly the same curves. So the old columns are fitted by the new ones,
old ≈ new @ B, and B carries the estimates and their covariance over. The knots are rounded as
coarsely as they can be while the predictions stay the same.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook import ColumnSpec
from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.model.fitted_model import FittedModel
from linclass.terms import ModelSpec
from linclass.terms.factors import Factor
from linclass.terms.factors.spline import Spline
from linclass.terms.term import Term

MOST_CHANGE = 2e-4
"""In any probability: a fifth of the last digit that the calculator shows."""
_TRIAL_ROWS, _MOST_DIGITS = 2000, 12


def rounding_knots(model: FittedModel, ranges: list[tuple[float, float]]) -> Working[FittedModel]:
    """`ranges` has each column's lowest and highest value, between which all terms are defined."""
    splines = {it.column: it for it in _factors(model.spec) if isinstance(it, Spline)}
    if not splines:
        return model
    shares = np.random.default_rng(0).random((len(ranges), _TRIAL_ROWS))
    values = np.column_stack(
        [
            _spread(it, splines[it.name].knots if it.name in splines else ends, share)
            for it, ends, share in zip(model.spec.columns, ranges, shares, strict=True)
        ]
    )
    old, wanted = _with_intercept(model.spec, values), _probabilities(model, values)
    for digits in range(1, _MOST_DIGITS):
        terms = _with_round_knots(model.spec.terms, digits)
        spec = replace(model.spec, terms=terms, scaling=replace(model.spec.scaling, terms=terms))
        new = _with_intercept(spec, values)
        moved = _carried_over(model, spec, np.eye(new.shape[1]) + _fitted(new, old - new))
        if np.abs(_probabilities(moved, values) - wanted).max() < MOST_CHANGE:
            return moved
        yield None
    return model


def _factors(spec: ModelSpec) -> list[Factor]:
    return [factor for term in spec.terms for factor in term.factors]


def _spread(column: ColumnSpec, marks: tuple[float, ...], shares: Floats) -> Floats:
    """Made-up values: every level as often, or as many between each two marks."""
    if column.levels:
        return np.floor(shares * len(column.levels))
    return np.interp(shares, np.linspace(0, 1, len(marks)), marks)


def _with_round_knots(terms: Sequence[Term], digits: int) -> tuple[Term, ...]:
    return tuple(
        replace(term, factors=tuple(_rounded(it, digits) for it in term.factors)) for term in terms
    )


def _rounded(factor: Factor, digits: int) -> Factor:
    """Each knot keeps this many digits of the distance to its nearest neighbour."""
    if not isinstance(factor, Spline):
        return factor

    def rounded(knot: float) -> float:
        gap = min(abs(it - knot) for it in factor.knots if it != knot)
        return round(knot, digits - 1 - math.floor(math.log10(gap / 2)))

    return replace(factor, knots=tuple(map(rounded, factor.knots)))


def _with_intercept(spec: ModelSpec, values: Floats) -> Floats:
    return np.column_stack([np.ones(len(values)), spec.encode(values).dense()])


def _fitted(columns: Floats, targets: Floats) -> Floats:
    return np.asarray(np.linalg.lstsq(columns, targets, rcond=1e-10)[0], float)


def _probabilities(model: FittedModel, values: Floats) -> Floats:
    return np.exp(model.rule.log_probabilities(model.logits(model.spec.encode(values))))


def _carried_over(model: FittedModel, spec: ModelSpec, B: Floats) -> FittedModel:
    weights = np.column_stack([model.encoded_intercept, model.encoded_coef]) @ B.T
    moved = replace(model, spec=spec, encoded_intercept=weights[:, 0], encoded_coef=weights[:, 1:])
    if not model.covariance:
        return moved
    root = model.covariance.root
    by_class = B @ root.reshape(-1, len(B), root.shape[1])
    return replace(moved, covariance=replace(model.covariance, root=by_class.reshape(root.shape)))
