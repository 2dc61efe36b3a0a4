"""Does it matter? Tests of whole terms, and of one model against another."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linclass.arrays import Indices
from linclass.experiment.statistics_fit import Fitted, term_name
from linclass.experiment.statistics_rows import EncodedRows
from linclass.inference.centring import centre_columns
from linclass.inference.fitting import fitting
from linclass.inference.hypotheses import (
    Evidence,
    JointTest,
    by_holding_at_zero,
    by_wald,
    joint_test,
)
from linclass.inference.infer import Inference, inferring
from linclass.jobs import Job, Progress, Working, reported
from linclass.matrix import Matrix
from linclass.messages import InputError, Message
from linclass.terms.term import Term

MOST_WORK = 1e9
"""Whole terms x rows x estimates. Past this, refitting for every term would take minutes."""


@dataclass(frozen=True, kw_only=True)
class TermTest(JointTest):
    term: str


@dataclass(frozen=True)
class ModelSummary:
    terms: list[str]
    estimates: int
    log_likelihood: float
    aic: float
    bic: float


@dataclass(frozen=True)
class ModelComparison:
    rows_used: int
    """Those that are complete for both models."""
    first: ModelSummary
    second: ModelSummary
    nested: bool
    """Whether one of them can give all the probabilities that the other can."""
    test: JointTest | None


def testing_terms(fitted: Fitted) -> Job[list[TermTest]]:
    """Each term is tested beside all others but the products that contain it: type II."""
    terms = [term for term in fitted.spec.terms if term.names]
    factors = {term: {it.spelled() for it in term.factors} for term in terms}
    products = [term for term in terms if len(term.factors) > 1]
    method = "wald" if _needs_wald(fitted, len(terms)) else "likelihood-ratio"
    evidence, tests = {frozenset[Term](): Evidence(0.0, 0)}, []
    for done, term in enumerate(terms):
        above = frozenset(other for other in products if factors[term] < factors[other])
        progress = Progress(Message("Testing the terms"), done / len(terms))
        if method == "wald":
            own, beyond = ((fitted.places([*it]) + 1).tolist() for it in ([term], above))
            found = yield from reported(by_wald(fitted.inference, own, beyond), progress)
            test = joint_test(method, found)
        else:
            for dropped in {above, above | {term}} - evidence.keys():
                evidence[dropped] = yield from reported(_against(fitted, dropped), progress)
            test = joint_test(method, evidence[above | {term}], evidence[above])
        tests.append(TermTest(term=term_name(term), **vars(test)))
    return tests


def _needs_wald(fitted: Fitted, count: int) -> bool:
    maximum = fitted.inference.maximum
    estimates = maximum.summit.weights.size
    work = float(count) * len(fitted.rows.rows) * estimates
    if maximum.is_firth or _needs_refits(fitted.inference) or not maximum.columns.is_tame:
        work = 10 * work + count * estimates**3 / 2  # Each term then takes Newton's steps.
    return fitted.rows.groups is not None or work > MOST_WORK * fitted.settings.limit_factor**2


def _needs_refits(fit: Inference) -> bool:
    """Without a term, another may no longer be redundant, or a row no longer separated."""
    return not fit.maximum.is_firth and bool(fit.redundant or fit.separation)


def _against(fitted: Fitted, dropped: frozenset[Term]) -> Working[Evidence]:
    fit, places = fitted.inference, (fitted.places([*dropped]) + 1).tolist()
    if not _needs_refits(fit):
        return (yield from by_holding_at_zero(fit.maximum, places))
    smaller, size = fit.null_log_likelihood, len(fitted.classes) - 1
    if rest := [term for term in fitted.spec.terms if term.names and term not in dropped]:
        columns = yield from centre_columns(fitted.matrix(rest))
        size *= len(columns.kept)
        try:
            refit = yield from fitting(columns, fitted.cases.y, fitted.row_weights, firth=False)
            smaller = refit.log_likelihood
        except InputError:
            smaller = math.nan
    return Evidence(2 * (fit.log_likelihood - smaller), fit.maximum.summit.weights.size - size)


@dataclass(frozen=True)
class _SideBySide:
    left: EncodedRows
    right: EncodedRows

    def __len__(self) -> int:
        return len(self.left)

    def take(self, rows: slice) -> Matrix:
        left, right = self.left.take(rows), self.right.take(rows)
        moved = [replace(it, columns=it.columns + left.shape[1]) for it in right.blocks]
        return Matrix([*left.blocks, *moved])


def comparing(first: Fitted, second: Fitted) -> Job[ModelComparison]:
    """Both are refitted on the rows that are complete for both, if those differ."""
    rows, here, there = np.intersect1d(
        first.rows.rows, second.rows.rows, assume_unique=True, return_indices=True
    )
    _check_alike(first, second, here, there)
    y = np.unique(first.cases.y[here], return_inverse=True)[1]
    weights, firth = first.row_weights[here], first.settings.firth
    groups = None if first.rows.groups is None else first.rows.groups[here]
    progress = Progress(Message("Comparing the models"))
    sides = []
    for model in (first, second):
        X, fit = EncodedRows(model.dataset, model.spec, rows), model.inference
        if len(rows) < len(model.rows.rows):
            fit = yield from reported(inferring(X, y, weights, firth), progress)
        size = fit.maximum.summit.weights.size
        names = [term_name(term) for term in model.spec.terms if term.names]
        sides.append((X, ModelSummary(names, size, fit.log_likelihood, fit.aic, fit.bic)))

    # With the smaller model's columns first, the larger one's that are not redundant are its own.
    (small_X, small), (large_X, large) = sorted(sides, key=lambda side: side[1].estimates)
    both = _SideBySide(small_X, large_X)
    joined = yield from reported(centre_columns(both), progress)
    nested, test = len(joined.kept) * int(y.max()) == large.estimates, None
    if nested and (df := large.estimates - small.estimates):
        evidence = Evidence(2 * (large.log_likelihood - small.log_likelihood), df)
        if groups is not None or firth:
            fit = yield from reported(inferring(both, y, weights, firth, groups=groups), progress)
            own = range(1 + len(small_X.spec.names), joined.term_count)
            if groups is None:
                evidence = yield from reported(by_holding_at_zero(fit.maximum, own), progress)
            else:
                evidence = yield from reported(by_wald(fit, own), progress)
        test = joint_test("likelihood-ratio" if groups is None else "wald", evidence)
    return ModelComparison(len(rows), sides[0][1], sides[1][1], nested, test)


def _check_alike(first: Fitted, second: Fitted, here: Indices, there: Indices) -> None:
    def setup(model: Fitted, rows: Indices) -> tuple[object, ...]:
        outcomes = np.array(model.classes)[model.cases.y[rows]]
        group = model.dataset.group and model.dataset.group.name
        shared = model.dataset.table.row_count, model.rows.label.name, group, model.settings.firth
        return *shared, outcomes.tolist(), model.row_weights[rows].tolist()

    if setup(first, here) != setup(second, there):
        raise InputError(
            Message(
                "Two models can be compared only on the same table, with the same label, weights "
                "and groups, and with Firth's correction in both or in neither."
            )
        )
    if len(here) == 0:
        raise InputError(Message("No row is complete for both models."))
