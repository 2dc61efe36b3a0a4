"""A fit's coefficients and covariance, and the tests and intervals that are built on them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.distributions import chi_squared_tail, critical_value, two_tails

_LARGEST_LOG = 708


@dataclass(frozen=True, eq=False)
class Coefficients:
    """In the data's own units. A redundant term is held at 0, and what is unknown is NaN."""

    coef: Floats
    """(classes - 1) x terms, with the intercept first."""
    covariance_root: Floats
    """A row for each entry of `coef.ravel()`. Unlike the covariance, it is safe in any units."""
    df: Floats
    """Shaped as `coef`: of the t distribution that judges each. It is infinite for the normal."""

    @property
    def covariance(self) -> Floats:
        covariance: Floats = self.covariance_root @ self.covariance_root.T
        return covariance

    @cached_property
    def std_errors(self) -> Floats:
        # hypot adds squares without overflow or underflow.
        errors: Floats = np.asarray(np.hypot.reduce(self.covariance_root, axis=1, initial=0))
        return errors.reshape(self.coef.shape)


class Interval(NamedTuple):
    """A coefficient's 95% interval, and the test of its being zero."""

    low: float | None
    high: float | None
    p_value: float | None


@dataclass(frozen=True)
class TermEstimate:
    """Everything is None for a term without an estimate, and a ratio is None past 1e±307."""

    estimate: float | None = None
    std_error: float | None = None
    estimate_low: float | None = None
    """The ends of the estimate's 95% interval."""
    estimate_high: float | None = None
    z: float | None = None
    p_value: float | None = None
    odds_ratio: float | None = None
    ci_low: float | None = None
    """The ends of the odds ratio's 95% interval."""
    ci_high: float | None = None


@dataclass(frozen=True)
class LikelihoodRatio:
    """The test of the model against one with intercepts alone."""

    statistic: float
    df: int
    p_value: float | None


def term_estimate(
    estimate: float,
    std_error: float,
    df: float = math.inf,
    profiled: Interval | None = None,
    is_log_odds: bool = True,
) -> TermEstimate:
    """An estimate with Wald's interval and p-value, unless the profile likelihood's are given."""

    def ratio(log: float | None) -> float | None:
        return (
            math.exp(log) if is_log_odds and log is not None and abs(log) < _LARGEST_LOG else None
        )

    if not math.isfinite(estimate) or std_error in (0, math.inf):
        return TermEstimate()
    if math.isnan(std_error):
        return TermEstimate(estimate, odds_ratio=ratio(estimate))
    z, reach = estimate / std_error, critical_value(df) * std_error
    low, high, p_value = profiled or (estimate - reach, estimate + reach, two_tails(z, df))
    return TermEstimate(
        estimate, std_error, low, high, z, p_value, ratio(estimate), ratio(low), ratio(high)
    )


def likelihood_ratio(gain: float, df: int) -> LikelihoodRatio:
    """`gain` is the rise in log-likelihood that `df` more parameters bought."""
    if df == 0:
        return LikelihoodRatio(0.0, 0, None)
    statistic = max(2 * gain, 0.0)
    return LikelihoodRatio(statistic, df, chi_squared_tail(statistic, df))
