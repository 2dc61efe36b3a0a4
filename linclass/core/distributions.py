"""Tails and critical values. Tails are summed directly, so tiny p-values stay accurate."""

import math
from functools import lru_cache

Z_95 = 1.959963984540054


def chi_squared_tail(statistic: float, df: int) -> float:
    """With x half the statistic: the sum of exp(-x) x^a / a! for a = df/2 - 1, df/2 - 2, ... >= 0,
    plus erfc(sqrt x) when df is odd."""
    x = statistic / 2
    if x <= 0:
        return 1.0
    powers = (df / 2 - step for step in range(1, df // 2 + 1))
    tail = math.fsum(math.exp(a * math.log(x) - x - math.lgamma(a + 1)) for a in powers)
    return min(tail + (math.erfc(math.sqrt(x)) if df % 2 else 0), 1.0)


def f_tail(statistic: float, df: float, denominator_df: float) -> float:
    odds = df * statistic / denominator_df
    return _beta_share(1 / (1 + odds), odds / (1 + odds), denominator_df / 2, df / 2)


def two_tails(z: float, df: float) -> float:
    """Of Student's t, which is the normal distribution when `df` is infinite."""
    return math.erfc(abs(z) / math.sqrt(2)) if df == math.inf else f_tail(z * z, 1, df)


@lru_cache
def critical_value(df: float) -> float:
    """Where the two tails hold 5%, for `df` from 1 up."""
    low, high = Z_95, Z_95 if df == math.inf else 13.0
    while high - low > 1e-12:
        middle = (low + high) / 2
        low, high = (middle, high) if two_tails(middle, df) > 0.05 else (low, middle)
    return high


def _beta_share(x: float, rest: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, by its continued fraction. `rest` is 1 - x."""
    if x <= 0:
        return 0.0
    if x * (b + 1) > rest * (a + 1):  # The fraction converges quickly only on the other side.
        return 1 - _beta_share(rest, x, b, a)
    fraction = 1.0
    for m in range(min(15 + int(3 * math.sqrt(a + b)), 200), -1, -1):
        fraction = 1 + (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)) / fraction
        fraction = 1 - (a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / fraction
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log(rest) - log_beta) / a / fraction
