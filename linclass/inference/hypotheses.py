"""Tests that several coefficients are all zero."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.distributions import chi_squared_tail, f_tail
from linclass.core.jobs import Working
from linclass.core.products import inner, matmul
from linclass.inference.infer import Inference
from linclass.inference.maximise import approach, maximise
from linclass.inference.maximum_likelihood import MaximumLikelihood
from linclass.inference.profile import SLACK
from linclass.inference.roots import gram_root, invert


class Evidence(NamedTuple):
    """A test statistic against some terms being zero."""

    statistic: float
    """It is NaN where there is no telling."""
    df: int
    denominator_df: float = math.inf
    """Finite where few groups bear on the terms."""


@dataclass(frozen=True, kw_only=True)
class JointTest:
    statistic: float | None
    df: int
    p_value: float | None
    method: str
    """Either "likelihood-ratio" or "wald"."""


def joint_test(method: str, found: Evidence, apart_from: Evidence | None = None) -> JointTest:
    """Of the terms in `found` beyond those in `apart_from`, which are taken to be zero."""
    statistic, df = found.statistic, found.df
    if apart_from:
        statistic, df = statistic - apart_from.statistic, df - apart_from.df
    if df <= 0 or not math.isfinite(statistic):
        return JointTest(statistic=None, df=max(df, 0), p_value=None, method=method)
    statistic = max(statistic, 0.0)
    if found.denominator_df == math.inf:
        p_value = chi_squared_tail(statistic, df)
    else:
        p_value = f_tail(statistic / df, df, found.denominator_df)
    return JointTest(statistic=statistic, df=df, p_value=p_value, method=method)


def by_wald(fit: Inference, terms: Sequence[int], beyond: Sequence[int] = ()) -> Working[Evidence]:
    """Wald's test of these terms in every equation, less what the terms `beyond` would give."""
    unit = np.eye(fit.maximum.optimum.weights.size)
    return wald_test(fit, *(unit[_parameters_of(fit.maximum, it)] for it in (terms, beyond)))


def wald_test(fit: Inference, contrasts: Floats, beyond: Floats) -> Working[Evidence]:
    """(L b)' (L V L')^-1 (L b), where L's rows are `contrasts` over the flattened slopes."""
    if not len(contrasts):
        return Evidence(0.0, 0)
    L, unknown = np.vstack([beyond, contrasts]), Evidence(math.nan, len(contrasts))
    spread = matmul(L, fit.slopes_root)
    errors = np.linalg.norm(spread, axis=1, keepdims=True)
    lacking = np.isnan(fit.coefficients.coef[:, fit.maximum.columns.kept].ravel())
    if L[:, lacking].any() or not errors.all():
        return unknown
    root = yield from gram_root(spread / errors)
    # Groups cannot show the variance of more estimates than there are groups.
    if len(root) < len(L) or not np.abs(invert(root)).max() < 1e7:
        return unknown
    # Contrasts with variance 1, uncorrelated with each other and with those `beyond`.
    triangle = np.asarray(np.linalg.qr(root, mode="r"), float)
    white = matmul(invert(triangle).T[len(beyond) :], L / errors)
    df = (yield from fit.sandwich.joint_degrees_of_freedom(white)) if fit.sandwich else math.inf
    z = white @ fit.maximum.optimum.weights.ravel()
    return unknown if math.isnan(df) else Evidence(float(z @ z), len(contrasts), df)


def by_likelihood_ratio(maximum: MaximumLikelihood, terms: Sequence[int]) -> Working[Evidence]:
    """Twice the fall in the likelihood, with Firth's penalty if any, with these terms held at 0.

    No direction may be free: under separation the smaller model needs a fit of its own.
    """
    likelihood, best, root = maximum.likelihood, maximum.optimum, maximum.root
    held = _parameters_of(maximum, terms)
    if not held.any():
        return Evidence(0.0, 0)
    is_free = ~held[likelihood.parameters]
    # Were the likelihood a parabola, the other weights would follow along their covariance.
    whitening = invert((yield from gram_root(root[held]))).T
    axes = matmul(whitening, root[held])
    yield None
    paths = inner(root, axes)
    weights = best.weights.ravel() - paths @ (whitening @ best.weights.ravel()[held])
    start = yield from likelihood.at((weights * is_free).reshape(likelihood.shape))
    null = yield from likelihood.at(likelihood.null_weights())
    if not start.value < null.value:
        start = null
    if maximum.columns.is_well_conditioned and not maximum.is_firth:
        remaining = (root - matmul(paths, axes)) * is_free[:, None]
        still = math.sqrt(SLACK / 100 / likelihood.total_weight)
        start, has_arrived = yield from approach(likelihood, start, remaining, still)
        if has_arrived:
            return Evidence(2 * likelihood.gain(start.value, best.value), int(held.sum()))
    allowed = likelihood.basis[is_free[likelihood.is_distinct]]
    smaller = yield from maximise(likelihood, start, allowed, SLACK / 100)
    fall = math.nan if smaller is None else likelihood.gain(smaller.value, best.value)
    return Evidence(2 * fall, int(held.sum()))


def _parameters_of(maximum: MaximumLikelihood, terms: Sequence[int]) -> Mask:
    """Which of the flattened weights are these terms' parameters. A shared one counts once."""
    wanted, likelihood = set(terms), maximum.likelihood
    is_own = np.tile([it in wanted for it in maximum.columns.kept], likelihood.shape[0])
    return np.asarray(is_own & likelihood.is_distinct)
