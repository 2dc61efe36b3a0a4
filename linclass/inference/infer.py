"""From arrays to coefficients and their covariance, in the data's own units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Job, Progress, reported
from linclass.core.matrix import Matrix
from linclass.core.messages import Fix, InputError, Message, Plural
from linclass.core.products import matmul
from linclass.fit.families import LikelihoodFamily
from linclass.inference.centring import CentredColumns, centre_columns
from linclass.inference.likelihood import Likelihood
from linclass.inference.maximum_likelihood import MaximumLikelihood, fitting
from linclass.inference.profile import Profile
from linclass.inference.sandwich import Sandwich
from linclass.inference.separation import unbounded_terms
from linclass.inference.significance import (
    Coefficients,
    Interval,
    LikelihoodRatio,
    TermEstimate,
    likelihood_ratio,
    term_estimate,
)


@dataclass(frozen=True, eq=False)
class Inference:
    """Term 0 is the intercept and term j is X[:, j - 1]. Equation k goes with class k + 1."""

    coefficients: Coefficients
    profiles: dict[tuple[int, int], Interval]
    """By (class, term). It is empty when the intervals are Wald's."""
    unbounded: list[tuple[int, int]]
    """Each (class, term) to which separation leaves no finite estimate. Firth's has none."""
    flat: list[tuple[int, int]]
    """Those whose estimate is finite, but lies where the likelihood is flat to within rounding."""
    untestable: list[tuple[int, int]]
    """Those that have an estimate, but rest on too few groups to have an error."""
    sandwich: Sandwich | None
    slopes_root: Floats
    """A root of the covariance of the centred columns' weights, robust if there are groups."""
    separation: str | None
    """That of the data, whichever fit was asked for: None, "quasi-complete" or "complete"."""
    ruled_out: Mask
    """classes x rows: where separation takes the maximum-likelihood probability to zero."""
    redundant: dict[int, tuple[int, ...]]
    """Each term left out, with the earlier terms that determine it: none, if it is constant."""
    nearly_redundant: list[int]
    log_likelihood: float
    null_log_likelihood: float
    likelihood_ratio: LikelihoodRatio
    aic: float
    bic: float
    mcfadden_r2: float
    maximum: MaximumLikelihood
    """What further tests start from."""
    limiting: Coefficients
    """With finite numbers in place of the unknown ones. They give the right probabilities and
    errors for the classes that are not ruled out, on the rows that were fitted."""

    @property
    def group_count(self) -> int | None:
        return self.sandwich.count if self.sandwich else None

    @property
    def unbounded_terms(self) -> list[int]:
        """Those that are unbounded in at least one equation."""
        return sorted({term for _, term in self.unbounded})

    def status(self, class_index: int, term: int) -> str:
        """Either "estimated", or why there is no estimate."""
        if term in self.redundant:
            return "redundant"
        if not math.isnan(self.coefficients.coef[class_index - 1, term]):
            return "estimated"
        return "flat" if (class_index, term) in self.flat else "unbounded"

    @cached_property
    def estimates(self) -> list[list[TermEstimate]]:
        """By class, from class 1, and then by term."""
        found, has_ratios = self.coefficients, self.maximum.likelihood.family.has_odds_ratios
        table = np.stack([found.coef, found.std_errors, found.df], axis=2).tolist()
        return [
            [
                term_estimate(
                    estimate, error, df, self.profiles.get((class_index, term)), has_ratios
                )
                for term, (estimate, error, df) in enumerate(by_term)
            ]
            for class_index, by_term in enumerate(table, start=1)
        ]


def inferring(
    family: LikelihoodFamily,
    X: Matrix | Floats,
    y: Indices,
    row_weights: Floats | None = None,
    firth: bool = False,
    *,
    groups: Indices | None = None,
    strata: Indices | None = None,
    profile: bool = False,
    unshared: Sequence[int] = (),
) -> Job[Inference]:
    """Fits finite X (rows x features). Every class from 0 up occurs in y.

    Row weights say how many times each row counts, and are above zero. Rows with one number in
    `groups` belong together, and are sampled within any `strata`. Each equation has its own slope
    for the terms `unshared`.
    """
    row_weights = np.ones(len(y)) if row_weights is None else row_weights
    totals = np.bincount(y, row_weights)
    _check(family, totals, firth, groups)
    if groups is not None and strata is not None:
        _check_strata(groups, strata)
    checking, estimating = Progress(Message("Checking the terms")), Progress(Message("Estimating"))
    columns = yield from reported(centre_columns(Matrix.of(X)), checking)
    own = [at for at, term in enumerate(columns.kept) if term in unshared]
    likelihood = Likelihood(family, columns.X, y, row_weights, own)
    maximum = yield from reported(fitting(columns, likelihood, firth), estimating)
    separation, likelihood, best = maximum.separation, maximum.likelihood, maximum.optimum
    size = maximum.parameter_count

    # From here on, each array has an entry for each entry of the flattened weights.
    contrasts = columns.uncentred(np.eye(best.weights.size))
    unbounded = unbounded_terms(columns, separation).ravel() & (not firth)
    final_root = columns.uncentred(maximum.root)
    errors = np.linalg.norm(final_root, axis=1)
    # Where the damping shows in an error, the likelihood is too flat to fix the estimate.
    damped_errors = np.linalg.norm(columns.uncentred(best.damped_root), axis=1)
    flat = (errors > 1.01 * damped_errors) & ~unbounded
    known = ~(unbounded | flat)

    log_likelihood = maximum.log_likelihood
    null_log_likelihood = float((totals * np.log(totals / totals.sum())).sum())
    gain = log_likelihood - null_log_likelihood
    if firth:
        null = yield from reported(likelihood.at(likelihood.null_weights()), estimating)
        gain = likelihood.gain(null.value, best.value)
    test = likelihood_ratio(gain, size - (len(totals) - 1))

    df, sandwich, slopes_root = np.full(len(contrasts), math.inf), None, maximum.root
    if groups is not None:
        sandwich = Sandwich(maximum, groups, strata)
        separated = np.asarray(separation.ruled_out.any(axis=0) & firth)
        meat_root = yield from reported(sandwich.meat_root(separated), estimating)
        final_root, slopes_root = matmul(final_root, meat_root), matmul(slopes_root, meat_root)
        for at in np.flatnonzero(known & likelihood.is_distinct):
            df[at] = yield from reported(sandwich.degrees_of_freedom(contrasts[at]), estimating)
        df = df[likelihood.parameters]
        slopes_are_testable = (known & ~np.isnan(df)).reshape(likelihood.shape)[:, 1:].all()
        if test.df and slopes_are_testable and meat_root.any():
            test = yield from reported(sandwich.corrected(test, meat_root), estimating)
        else:
            test = replace(test, p_value=None)
    testable = known & ~np.isnan(df)

    places = [(row + 1, term) for row in range(len(totals) - 1) for term in columns.kept]
    units = np.tile(columns.spreads, len(totals) - 1)
    profiles = {}
    for at in np.flatnonzero(testable & profile & likelihood.is_distinct):
        widening = float(np.linalg.norm(final_root[at]) / errors[at])
        of_one = Profile(maximum, contrasts[at])
        progress = Progress(Message("Profiling the likelihood"), int(at) / len(contrasts))
        *ends, p_value = yield from reported(of_one.interval(widening, float(df[at])), progress)
        low, high = (None if end is None else end / float(units[at]) for end in ends)
        profiles[places[at]] = Interval(low, high, p_value)

    def chosen(mask: Mask) -> list[tuple[int, int]]:
        return [places[at] for at in np.flatnonzero(mask)]

    coef = columns.uncentred(best.weights.ravel()) / units
    # A column of zeros keeps a place for NaN when no direction at all is determined.
    final_root = np.pad(final_root, ((0, 0), (0, 1))) / units[:, None]
    known_root = np.where(testable[:, None], final_root, np.nan)
    return Inference(
        coefficients=_with_redundant(columns, np.where(known, coef, np.nan), known_root, df),
        profiles=profiles,
        unbounded=chosen(unbounded),
        flat=chosen(flat),
        untestable=chosen(known & ~testable),
        sandwich=sandwich,
        slopes_root=slopes_root,
        separation=separation.kind,
        ruled_out=separation.ruled_out,
        redundant=columns.redundant,
        nearly_redundant=columns.nearly_redundant,
        log_likelihood=log_likelihood,
        null_log_likelihood=null_log_likelihood,
        likelihood_ratio=test,
        aic=2 * size - 2 * log_likelihood,
        bic=size * math.log(likelihood.total_weight) - 2 * log_likelihood,
        mcfadden_r2=1 - log_likelihood / null_log_likelihood,
        maximum=maximum,
        limiting=_with_redundant(columns, coef, final_root, df),
    )


def _check(
    family: LikelihoodFamily, totals: Floats | Indices, firth: bool, groups: Indices | None
) -> None:
    if len(totals) < 2 or not totals.all():
        raise InputError(Message("Statistics need at least two classes, each with a row."))
    if firth and not family.takes_firth:
        text = Message("Firth's correction is for logistic regression.")
        if len(totals) > 2:
            text = Message(
                "Firth's correction is for two classes, and there are {count:,}.", count=len(totals)
            )
        raise InputError(text, Fix(Message("Fit without Firth's correction"), {"firth": False}))
    if groups is not None and groups.min() == groups.max():
        raise InputError(
            Message("All the rows used are in one group, and errors need groups to compare."),
            Fix(Message("Take the rows as independent"), {"group": ""}),
        )


def _check_strata(groups: Indices, strata: Indices) -> None:
    sizes = np.bincount(strata[np.unique(groups, return_index=True)[1]])
    if lonely := int(np.count_nonzero(sizes == 1)):
        text = Plural(
            "{count:,} stratum has only one group among the rows used, and errors need groups to "
            "compare. Merge it with a neighbour.",
            "{count:,} strata have only one group among the rows used, and errors need groups to "
            "compare. Merge each with a neighbour.",
            lonely,
        )
        raise InputError(text, Fix(Message("Ignore the strata"), {"strata": ""}))


def _with_redundant(
    columns: CentredColumns, coef: Floats, root: Floats, df: Floats
) -> Coefficients:
    """From the kept terms to all of them."""
    is_kept = np.zeros((len(coef) // len(columns.kept), columns.term_count), bool)
    is_kept[:, columns.kept] = True
    all_coef, all_df = np.zeros(is_kept.shape), np.full(is_kept.shape, math.inf)
    all_root = np.zeros((is_kept.size, root.shape[1]))
    all_coef[is_kept], all_df[is_kept], all_root[is_kept.ravel()] = coef, df, root
    return Coefficients(all_coef, all_root, all_df)
