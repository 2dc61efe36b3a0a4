"""Tests that several coefficients are all zero."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linclass.inference.distributions import chi_squared_tail, f_tail
from linclass.inference.fitting import Maximum
from linclass.inference.infer import Inference
from linclass.inference.maximum import approach, maximise
from linclass.inference.profile import SLACK
from linclass.inference.roots import gram_root, invert
from linclass.jobs import Working
from linclass.products import combine, inner


class Evidence(NamedTuple):
    """Against some terms being zero."""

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
    """b' V^-1 b over these terms in every class, less what the terms `beyond` alone would give."""
    columns, coef = fit.maximum.columns, fit.maximum.summit.weights.ravel()
    term_of = np.resize(columns.kept, len(coef))
    others, own = (np.flatnonzero(np.isin(term_of, it)) for it in (beyond, terms))
    both = np.concatenate([others, own])
    if not len(own):
        return Evidence(0.0, 0)
    unknown = Evidence(math.nan, len(own))
    errors = np.linalg.norm(fit.slopes_root[both], axis=1)
    if np.isnan(fit.coefficients.coef[:, columns.kept].ravel()[both]).any() or not errors.all():
        return unknown
    root = yield from gram_root(fit.slopes_root[both] / errors[:, None])
    # Groups cannot show the variance of more estimates than there are groups.
    if len(root) < len(both) or not np.abs(invert(root)).max() < 1e7:
        return unknown
    # Contrasts with variance 1, uncorrelated with each other and with the estimates `beyond`.
    contrasts = np.zeros((len(own), len(coef)))
    contrasts[:, both] = (
        invert(np.asarray(np.linalg.qr(root, mode="r"), float)).T[len(others) :] / errors
    )
    df = (yield from fit.clusters.joint_degrees_of_freedom(contrasts)) if fit.clusters else math.inf
    z = contrasts @ coef
    return unknown if math.isnan(df) else Evidence(float(z @ z), len(own), df)


def by_holding_at_zero(maximum: Maximum, terms: Sequence[int]) -> Working[Evidence]:
    """Twice the fall in the likelihood, with Firth's penalty if it has one, from the full model.

    No direction may be free: under separation the smaller model needs a fit of its own.
    """
    likelihood, best, root = maximum.likelihood, maximum.summit, maximum.root
    dropped = set(terms)
    held = np.tile([it in dropped for it in maximum.columns.kept], likelihood.shape[0])
    if not held.any():
        return Evidence(0.0, 0)
    # Were the likelihood a parabola, the other weights would follow along their covariance.
    whitening = invert((yield from gram_root(root[held]))).T
    axes = combine(whitening, root[held])
    yield None
    paths = inner(root, axes)
    weights = best.weights.ravel() - paths @ (whitening @ best.weights.ravel()[held])
    start = yield from likelihood.point((weights * ~held).reshape(likelihood.shape))
    null = yield from likelihood.point(likelihood.null_weights())
    if not start.value < null.value:
        start = null
    if maximum.columns.is_tame and not maximum.is_firth:
        remaining = (root - combine(paths, axes)) * ~held[:, None]
        still = math.sqrt(SLACK / 100 / likelihood.total_weight)
        start, has_arrived = yield from approach(likelihood, start, remaining, still)
        if has_arrived:
            return Evidence(2 * likelihood.gain(start.value, best.value), int(held.sum()))
    summit = yield from maximise(likelihood, start, np.eye(len(held))[~held], SLACK / 100)
    fall = math.nan if summit is None else likelihood.gain(summit.value, best.value)
    return Evidence(2 * fall, int(held.sum()))
