"""Does it matter? A test of each whole term, as in an analysis of deviance of type II."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linclass.analyses.analysis import Analysis, Items, register
from linclass.core.formats import fixed, p_value
from linclass.core.jobs import Job, Progress, Working, reported
from linclass.core.messages import InputError, Message, sentences
from linclass.core.sections import ResultTable, Text
from linclass.experiment.estimation import Estimation
from linclass.inference.centring import centre_columns
from linclass.inference.hypotheses import (
    Evidence,
    JointTest,
    by_likelihood_ratio,
    by_wald,
    joint_test,
)
from linclass.inference.infer import Inference
from linclass.inference.likelihood import Likelihood
from linclass.inference.maximum_likelihood import fitting
from linclass.terms.term import Term

MOST_WORK = 1e9
"""Whole terms x rows x estimates. Past this, refitting for every term would take minutes."""


@dataclass(frozen=True, kw_only=True)
class TermTest(JointTest):
    term: str


def testing_terms(fit: Estimation) -> Job[list[TermTest]]:
    """Each term is tested beside all others but the products that contain it: type II."""
    terms = fit.whole_terms
    factors = {term: {it.spelled() for it in term.factors} for term in terms}
    products = [term for term in terms if len(term.factors) > 1]
    method = "wald" if _needs_wald(fit) else "likelihood-ratio"
    evidence, tests = {frozenset[Term](): Evidence(0.0, 0)}, []
    for done, term in enumerate(terms):
        above = frozenset(other for other in products if factors[term] < factors[other])
        progress = Progress(Message("Testing the terms"), done / len(terms))
        if method == "wald":
            own, beyond = ((fit.places([*it]) + 1).tolist() for it in ([term], above))
            found = yield from reported(by_wald(fit.inference, own, beyond), progress)
            test = joint_test(method, found)
        else:
            for dropped in {above, above | {term}} - evidence.keys():
                evidence[dropped] = yield from reported(_against(fit, dropped), progress)
            test = joint_test(method, evidence[above | {term}], evidence[above])
        tests.append(TermTest(term=term.title, **vars(test)))
    return tests


def work_of_refits(fit: Estimation) -> float:
    return (
        float(len(fit.whole_terms)) * len(fit.cases.y) * fit.inference.maximum.optimum.weights.size
    )


def _needs_wald(fit: Estimation) -> bool:
    maximum, count, work = fit.inference.maximum, len(fit.whole_terms), work_of_refits(fit)
    estimates = maximum.optimum.weights.size
    if maximum.is_firth or _needs_refits(fit.inference) or not maximum.columns.is_well_conditioned:
        work = 10 * work + count * estimates**3 / 2  # Each term then takes Newton's steps.
    return fit.design.groups is not None or work > MOST_WORK * fit.settings.limit_factor**2


def _needs_refits(fit: Inference) -> bool:
    """Without a term, another may no longer be redundant, or a row no longer separated."""
    return not fit.maximum.is_firth and bool(fit.redundant or fit.separation)


def _against(fit: Estimation, dropped: frozenset[Term]) -> Working[Evidence]:
    whole = fit.inference
    if not _needs_refits(whole):
        return (
            yield from by_likelihood_ratio(whole.maximum, (fit.places([*dropped]) + 1).tolist())
        )
    smaller, size = whole.null_log_likelihood, len(fit.prepared.classes) - 1
    if rest := [term for term in fit.whole_terms if term not in dropped]:
        columns = yield from centre_columns(fit.cases.X.of_columns(fit.places(rest)))
        likelihood = Likelihood(fit.family, columns.X, fit.cases.y, fit.row_weights)
        size = len(likelihood.basis)
        try:
            smaller = (yield from fitting(columns, likelihood)).log_likelihood
        except InputError:
            smaller = math.nan
    return Evidence(2 * (whole.log_likelihood - smaller), whole.maximum.parameter_count - size)


def has_few_groups(fit: Estimation) -> bool:
    return bool(np.isfinite(fit.inference.coefficients.df).any())


def tests_table(name: Message, tests: Sequence[TermTest]) -> ResultTable:
    header: list[Text] = [Message("Term"), Message("Chi-squared"), Message("df"), "p"]
    rows = [[it.term, fixed(it.statistic, 4), str(it.df), p_value(it.p_value)] for it in tests]
    return ResultTable(header, rows, name=name)


def kind_of_tests(fit: Estimation, tests: Sequence[TermTest]) -> Message:
    kind = Message("These are likelihood-ratio tests.")
    if fit.group is not None:
        kind = Message("These are Wald's tests, which allow for the groups.")
    elif fit.dataset.is_sampled:
        kind = Message("These are Wald's tests, which allow for the sampling weights.")
    elif tests and tests[0].method == "wald":
        kind = Message("These are Wald's tests, as the model is too large to refit for each term.")
    elif fit.settings.firth:
        kind = Message("These are tests of the ratio of penalised likelihoods.")
    few = Message("Where few groups bear on a term, p is from F rather than chi-squared.")
    return sentences(kind, few if has_few_groups(fit) else None)


def _section(fit: Estimation, tests: list[TermTest]) -> Items:
    scope = Message("Each term is tested beside all the others, but for products that contain it.")
    rough = Message("The classes are separated, so the p-values are only a rough guide.")
    is_rough = fit.inference.separation and not fit.settings.firth
    return [
        sentences(kind_of_tests(fit, tests), scope, rough if is_rough else None),
        tests_table(Message("Tests of whole terms"), tests),
    ]


register(
    Analysis(
        name="tests",
        title=Message("Does it matter?"),
        place=4,
        compute=testing_terms,
        describe=_section,
        panels=["tests"],
        key="tests",
    )
)
