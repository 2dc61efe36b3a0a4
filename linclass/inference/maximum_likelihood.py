"""The maximum-likelihood fit, found together with any separation.

The search for separation costs more than a fit, and most tables have none but levels that lack a
class. So the fit is tried first: a maximum that is well defined proves that there is no other.
"""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.messages import InputError
from linclass.inference.centring import CentredColumns
from linclass.inference.cone import TOO_CLOSE_TO_CALL
from linclass.inference.firth import FirthLikelihood
from linclass.inference.likelihood import DAMPING, Likelihood
from linclass.inference.maximise import LBFGS_FROM_WEIGHTS, MOST_STEPS, Optimum, approach, maximise
from linclass.inference.roots import gram_root
from linclass.inference.separation import (
    Separation,
    find_separation,
    may_rule_out_more,
    separation_by_levels,
)

_TRIAL_STEPS = 12


@dataclass(frozen=True)
class MaximumLikelihood:
    """A fit, in the centred columns' terms."""

    columns: CentredColumns
    separation: Separation
    """That of the data, whichever likelihood was maximised."""
    likelihood: Likelihood
    allowed: Floats
    """Rows that span the directions in which the weights were free to move."""
    optimum: Optimum
    root: Floats
    """A root of the weights' covariance, if the rows are independent."""

    @property
    def is_firth(self) -> bool:
        return isinstance(self.likelihood, FirthLikelihood)

    @property
    def log_likelihood(self) -> float:
        return -self.optimum.point.loss * self.likelihood.total_weight + 0.0

    @property
    def parameter_count(self) -> int:
        return len(self.likelihood.basis)


def fitting(
    columns: CentredColumns, likelihood: Likelihood, firth: bool = False
) -> Working[MaximumLikelihood]:
    """It sets `likelihood.ruled_out`."""
    separation = yield from separation_by_levels(columns, likelihood)
    optimum = yield from _maximise_within(columns, likelihood, separation, _TRIAL_STEPS)
    if optimum is None or may_rule_out_more(columns, likelihood, optimum):
        separation, optimum = (yield from find_separation(columns, likelihood, separation)), None
    allowed = separation.determined
    if firth:
        # Firth's correction leaves no direction free, and takes no probability to zero.
        rows = likelihood.X, likelihood.y, likelihood.row_weights
        likelihood, allowed = FirthLikelihood(likelihood.family, *rows), likelihood.basis
        start = yield from likelihood.at(likelihood.null_weights())
        optimum = yield from maximise(likelihood, start, allowed)
    elif optimum is None:
        optimum = yield from _maximise_within(columns, likelihood, separation, MOST_STEPS)
    if optimum is None:
        raise InputError(TOO_CLOSE_TO_CALL)
    root = yield from likelihood.covariance_root(optimum.information_root, allowed, 1e-6 * DAMPING)
    return MaximumLikelihood(columns, separation, likelihood, allowed, optimum, root)


def _maximise_within(
    columns: CentredColumns, likelihood: Likelihood, separation: Separation, most_steps: int
) -> Working[Optimum | None]:
    likelihood.ruled_out, allowed = separation.ruled_out, separation.determined
    point = yield from likelihood.at(likelihood.null_weights())
    if columns.is_well_conditioned and len(allowed) >= LBFGS_FROM_WEIGHTS:
        information = yield from _null_information_root(columns, likelihood)
        root = yield from likelihood.covariance_root(information, allowed)
        point, _ = yield from approach(likelihood, point, root)
    return (yield from maximise(likelihood, point, allowed, most_steps=most_steps))


def _null_information_root(columns: CentredColumns, likelihood: Likelihood) -> Working[Floats]:
    """A rough root of the information, as it is with intercepts alone."""
    classes = np.arange(len(likelihood.totals))
    targets = likelihood.family.targets(classes, len(classes))
    logits = np.zeros(targets.shape)
    logits[likelihood.equations] = likelihood.null_weights()[:, :1]
    parts = likelihood.family.information(logits, targets)
    scaled = [v[likelihood.equations] * np.sqrt(s @ likelihood.totals) for v, s in parts]
    of_equations = yield from gram_root(np.array(scaled).T)
    return np.kron(of_equations, columns.root / np.linalg.norm(columns.row_scales)).astype(float)
