"""Is the other model better? Two models on the same rows, by AIC, BIC and a test if nested."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from linclass.analyses.analysis import Analysis, Items, register
from linclass.core.arrays import Indices, distinct
from linclass.core.formats import fixed, p_value
from linclass.core.jobs import Job, Progress, reported
from linclass.core.messages import Fix, InputError, Message, sentences, series
from linclass.core.sections import ResultTable, Text
from linclass.experiment.estimation import Estimation, estimating
from linclass.experiment.sources import column_choices
from linclass.guess import typing_columns
from linclass.inference.centring import centre_columns
from linclass.inference.hypotheses import (
    Evidence,
    JointTest,
    by_likelihood_ratio,
    by_wald,
    joint_test,
)
from linclass.inference.infer import inferring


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


def comparing_against(fit: Estimation) -> Job[ModelComparison | None]:
    if not fit.settings.against:
        return None
    dataset = fit.dataset
    roles = {"label": dataset.label, "weight_column": dataset.weight, "group": dataset.group}
    settings = fit.settings.updated(
        {name: column.name if column else "" for name, column in roles.items()}
        | {"terms": fit.settings.against, "intervals": "wald", "per": {}, "reference": {}}
    )
    try:
        typed = yield from typing_columns(dataset.table, column_choices(dataset.table, settings))
        other = yield from estimating(typed, settings)
    except InputError as error:
        text = sentences(Message("The other model cannot be fitted."), error.text)
        raise InputError(text, Fix(Message("Compare with no other"), {"against": None})) from None
    return (yield from comparing(fit, other))


def comparing(first: Estimation, second: Estimation) -> Job[ModelComparison]:
    """Both are refitted on the rows that are complete for both, if those differ."""
    rows, here, there = np.intersect1d(
        first.cases.rows, second.cases.rows, assume_unique=True, return_indices=True
    )
    _check_alike(first, second, here, there)
    y = np.unique(first.cases.y[here], return_inverse=True)[1]
    firth, (groups, strata) = first.settings.firth, first.design.take(here)
    refitting = partial(inferring, y=y, row_weights=first.row_weights[here], firth=firth)
    progress = Progress(Message("Comparing the models"))
    sides = []
    for model, own_rows in ((first, here), (second, there)):
        X, fit = model.cases.X, model.inference
        if len(rows) < len(X):
            fit = yield from reported(refitting(model.family, X := X.take(own_rows)), progress)
        names, size = [term.title for term in model.whole_terms], fit.maximum.parameter_count
        sides.append((X, ModelSummary(names, size, fit.log_likelihood, fit.aic, fit.bic)))

    # With the smaller model's columns first, the larger one's that are not redundant are its own.
    (small_X, small), (large_X, large) = sorted(sides, key=lambda side: side[1].estimates)
    both = small_X.beside(large_X)
    joined = yield from reported(centre_columns(both), progress)
    size = len(distinct(first.family.parameters(int(y.max()), len(joined.kept))))
    nested, test = first.family is second.family and size == large.estimates, None
    if nested and (df := large.estimates - small.estimates):
        evidence = Evidence(2 * (large.log_likelihood - small.log_likelihood), df)
        if groups is not None or firth:
            fit = yield from reported(
                refitting(first.family, both, groups=groups, strata=strata), progress
            )
            own = range(1 + small_X.shape[1], joined.term_count)
            testing = by_likelihood_ratio(fit.maximum, own) if groups is None else by_wald(fit, own)
            evidence = yield from reported(testing, progress)
        test = joint_test("likelihood-ratio" if groups is None else "wald", evidence)
    return ModelComparison(len(rows), sides[0][1], sides[1][1], nested, test)


def _check_alike(first: Estimation, second: Estimation, here: Indices, there: Indices) -> None:
    def setup(fit: Estimation, rows: Indices) -> tuple[object, ...]:
        outcomes = np.array(fit.prepared.classes)[fit.cases.y[rows]]
        shared = fit.dataset.table.row_count, fit.label, fit.group, fit.settings.firth
        return *shared, outcomes.tolist(), fit.row_weights[rows].tolist()

    if setup(first, here) != setup(second, there):
        raise InputError(
            Message(
                "Two models can be compared only on the same table, with the same label, weights "
                "and groups, and with Firth's correction in both or in neither."
            )
        )
    if len(here) == 0:
        raise InputError(Message("No row is complete for both models."))


def _section(fit: Estimation, found: ModelComparison | None) -> Items:
    if found is None:
        return []
    header: list[Text] = [
        Message("Model"),
        Message("Estimates"),
        Message("Log-likelihood"),
        Message("AIC"),
        Message("BIC"),
        Message("Terms"),
    ]
    rows: list[list[Text]] = [
        [
            name,
            str(it.estimates),
            *(fixed(x, 4) for x in (it.log_likelihood, it.aic, it.bic)),
            series(it.terms),
        ]
        for name, it in ((Message("This one"), found.first), (Message("The other"), found.second))
    ]
    basis = Message(
        "Both are fitted to the same {count:,} rows. The lower AIC or BIC is the better.",
        count=found.rows_used,
    )
    verdict = Message("Neither model contains the other, so there is no test.")
    if found.nested:
        verdict = _tested(found.test) if found.test else Message("The two are the same model.")
    table = ResultTable(header, rows, (0, 5), Message("The two models"), spare=([2], [1]))
    caveat = Message("AIC and BIC take the rows as independent, though they come in groups.")
    return [basis, table, verdict, *[caveat] * (fit.group is not None)]


def _tested(test: JointTest) -> Message:
    values = {"statistic": fixed(test.statistic, 4), "df": test.df, "p": p_value(test.p_value)}
    if test.method == "wald":
        return Message(
            "One contains the other. Wald's test: {statistic} on {df} df, p = {p}.", **values
        )
    return Message(
        "One contains the other. Likelihood ratio: {statistic} on {df} df, p = {p}.", **values
    )


register(
    Analysis(
        name="comparison",
        title=Message("Is the other model better?"),
        place=5,
        compute=comparing_against,
        describe=_section,
        panels=["tests"],
        key="comparison",
        is_asked=lambda fit: fit.settings.against,
    )
)
