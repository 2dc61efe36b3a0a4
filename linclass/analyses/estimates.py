"""The estimates with their errors, and how well the model fits as a whole."""

import math
from dataclasses import dataclass

from linclass.core.formats import UNDEFINED, count, fixed, number, odds_ratio, p_value
from linclass.core.messages import Message, Plural, quote, sentences, series
from linclass.core.sections import ResultTable, Section, SectionItem, Text
from linclass.experiment.estimation import Estimation
from linclass.inference.significance import Interval, TermEstimate, term_estimate
from linclass.terms.naming import INTERCEPT

WHY_NO_ESTIMATE = {
    "unbounded": Message("unbounded"),
    "redundant": Message("redundant"),
    "flat": Message("flat"),
}


@dataclass(frozen=True, kw_only=True)
class Estimate(TermEstimate):
    """One term's coefficient in the equation of `class_name`."""

    class_name: str
    term: str
    status: str
    """Either "estimated", or why the numbers are None: "unbounded", "redundant" or "flat"."""


@dataclass(frozen=True)
class Reference:
    column: str
    level: str
    levels: tuple[str, ...]
    """All that could be the reference."""


def equations(fit: Estimation) -> dict[int, str]:
    """The classes that have slopes of their own, by index. Shared ones go by the highest class."""
    classes = fit.prepared.classes
    return {1: classes[-1]} if fit.family.shares_slopes else dict(list(enumerate(classes))[1:])


def estimates(fit: Estimation) -> list[Estimate]:
    """Where slopes are shared, the intercepts are given as `cut_points` instead."""
    inference, first = fit.inference, int(fit.family.shares_slopes)
    return [
        Estimate(class_name=name, term=term, status=inference.status(index, at), **vars(numbers))
        for index, name in equations(fit).items()
        for at, (term, numbers) in enumerate(
            zip(fit.terms, inference.estimates[index - 1], strict=True)
        )
        if at >= first
    ]


def cut_points(fit: Estimation) -> list[Estimate]:
    """The θ for which logit P(y ≤ class) = θ - x . b, if the slopes are shared."""
    classes, found = fit.prepared.classes, []
    for index, (it, *_) in enumerate(fit.inference.estimates if fit.family.shares_slopes else ()):
        low, high = (end and -end for end in (it.estimate_high, it.estimate_low))
        ends = Interval(low, high, it.p_value)
        value, error = (math.nan if x is None else x for x in (it.estimate, it.std_error))
        numbers = term_estimate(-value, error, profiled=ends, is_log_odds=False)
        name, status = "|".join(classes[index : index + 2]), fit.inference.status(index + 1, 0)
        found.append(Estimate(class_name=classes[index], term=name, status=status, **vars(numbers)))
    return found


def usual_classes(fit: Estimation) -> tuple[str, ...]:
    """The classes as they stand without a chosen reference."""
    return tuple(it for it in fit.dataset.targets().classes if it in fit.prepared.classes)


def references(fit: Estimation) -> list[Reference]:
    return [Reference(it.name, it.levels[0], it.choices) for it in fit.features if it.has_reference]


def total_weight(fit: Estimation) -> float | None:
    """The number of cases, if the rows have weights that count them."""
    is_counted = fit.cases.weights is not None and not fit.dataset.is_sampled
    return float(fit.row_weights.sum()) if is_counted else None


def estimates_section(fit: Estimation) -> Section:
    items: list[SectionItem] = [method(fit), *filter(None, [reference_levels(fit)])]
    for heading, table in estimates_tables(fit):
        items += [heading, table]
    return Section(Message("Statistics"), [*items, fit_table(fit)])


def reference_levels(fit: Estimation) -> Message | None:
    levels = [f"{it.column}={it.level}" for it in references(fit)]
    return Message("Reference levels: {levels}.", levels=series(levels)) if levels else None


def method(fit: Estimation) -> Message:
    left_out = sum(it.count for it in fit.left_out)
    if fit.settings.firth:
        fitted = Plural(
            "Firth's correction, on {count:,} complete row; {left_out:,} left out.",
            "Firth's correction, on {count:,} complete rows; {left_out:,} left out.",
            fit.row_count,
            left_out=left_out,
        )
    else:
        fitted = Plural(
            "Maximum likelihood with no penalty, on {count:,} complete row; {left_out:,} left out.",
            "Maximum likelihood with no penalty, on {count:,} complete rows; "
            "{left_out:,} left out.",
            fit.row_count,
            left_out=left_out,
        )
    weighed = None
    if (total := total_weight(fit)) is not None:
        weighed = Message("The rows used weigh {total} in all.", total=count(total))
    units = Message(
        "Estimates are log-odds by {regression}, in the data's own units.",
        regression=fit.family.regression,
    )
    if not fit.family.has_odds_ratios:
        units = Message(
            "Estimates are by {regression}, in the data's own units.",
            regression=fit.family.regression,
        )
    return sentences(fitted, weighed, units, intervals(fit))


def intervals(fit: Estimation) -> Message:
    made = Message("Intervals and p-values are Wald's.")
    if fit.settings.profiles:
        made = Message("Intervals and p-values are by the profile likelihood.")
    said = [made]
    if fit.group is not None:
        said.append(Message("Errors are clustered by {group}.", group=quote(fit.group)))
    if strata := fit.dataset.strata:
        said.append(Message("Errors allow for the strata in {column}.", column=quote(strata.name)))
    return sentences(*said)


def heading(fit: Estimation, class_name: str) -> Message:
    """What one equation's estimates are about."""
    label = quote(fit.label)
    if fit.family.shares_slopes:
        return Message("Odds of a higher class of {label}", label=label)
    classes = {"modelled": quote(class_name), "reference": quote(fit.prepared.classes[0])}
    if fit.family.has_odds_ratios:
        return Message(
            "Odds of {label} being {modelled} against {reference}", label=label, **classes
        )
    return Message(
        "Estimates for {label} being {modelled} against {reference}", label=label, **classes
    )


def estimates_tables(fit: Estimation) -> list[tuple[Message, ResultTable]]:
    """A heading and a table for each equation, and then for any cut points."""
    every, tables = estimates(fit), []
    for class_name in equations(fit).values():
        name = Message(
            "Estimates for {label}: {modelled} against {reference}",
            label=fit.label,
            modelled=class_name,
            reference=fit.prepared.classes[0],
        )
        own = [it for it in every if it.class_name == class_name]
        names: list[Text] = [it.term for it in own]
        if fit.family.shares_slopes:
            name = Message("Estimates for {label}", label=fit.label)
        else:
            names[0] = INTERCEPT
        tables.append(
            (heading(fit, class_name), _table(name, names, own, fit.family.has_odds_ratios))
        )
    if cuts := cut_points(fit):
        title = Message(
            "Cut points: the log-odds of the lower classes is the cut point minus x · b"
        )
        tables.append((title, _table(Message("Cut points"), [it.term for it in cuts], cuts, False)))
    return tables


def _table(name: Message, terms: list[Text], rows: list[Estimate], has_ratios: bool) -> ResultTable:
    header: list[Text] = [Message("Term"), Message("Estimate"), Message("Std. error"), "z", "p"]
    header += [*[Message("Odds ratio")] * has_ratios, Message("95% low"), Message("95% high")]

    def cells(it: Estimate) -> list[Text]:
        if it.status != "estimated":
            return [WHY_NO_ESTIMATE[it.status], *[UNDEFINED] * (len(header) - 2)]
        logs, ratios = (
            (it.estimate, it.estimate_low, it.estimate_high),
            (it.odds_ratio, it.ci_low, it.ci_high),
        )
        ends = map(odds_ratio, ratios, logs) if has_ratios else (number(x, 4) for x in logs[1:])
        return [
            number(it.estimate, 7),
            number(it.std_error),
            fixed(it.z, 2),
            p_value(it.p_value),
            *ends,
        ]

    # The column of estimates stays if it is the result, or says why one is missing.
    last = [1] if has_ratios and all(it.status == "estimated" for it in rows) else [4]
    lines = [[term, *cells(it)] for term, it in zip(terms, rows, strict=True)]
    return ResultTable(header, lines, name=name, spare=([3], [2], last))


def fit_table(fit: Estimation) -> ResultTable:
    found = fit.inference
    name, test = Message("The fit as a whole"), found.likelihood_ratio
    ratio = Message("Likelihood-ratio statistic, {df} df", df=test.df)
    if fit.group is not None or fit.dataset.is_sampled:
        ratio = Message("Likelihood-ratio statistic with Rao-Scott correction, {df} df", df=test.df)
    elif fit.settings.firth:
        ratio = Message("Penalised likelihood-ratio statistic, {df} df", df=test.df)
    rows: list[list[Text]] = [
        [Message("Log-likelihood"), fixed(found.log_likelihood, 6)],
        [Message("Log-likelihood of intercepts alone"), fixed(found.null_log_likelihood, 6)],
        [Message("Deviance"), fixed(abs(2 * found.log_likelihood), 4)],
        [Message("AIC"), fixed(found.aic, 4)],
        [Message("BIC"), fixed(found.bic, 4)],
        [Message("McFadden's R squared"), fixed(found.mcfadden_r2, 4)],
        [ratio, fixed(test.statistic, 4)],
        [Message("Likelihood-ratio p"), p_value(test.p_value)],
    ]
    return ResultTable([name, Message("Value")], rows, name=name)
