"""The results as a journal prints them: per a chosen step, crude and adjusted, with references."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from linclass.analyses.analysis import Analysis, Items, register
from linclass.analyses.estimates import WHY_NO_ESTIMATE, equations, intervals
from linclass.core.arrays import Floats
from linclass.core.formats import UNDEFINED, count, fixed, number, odds_ratio
from linclass.core.jobs import Job, Progress, reported
from linclass.core.messages import InputError, Message, sentences
from linclass.core.sections import ResultTable, Text
from linclass.experiment.estimation import Estimation
from linclass.experiment.steps_of_ratios import chosen_steps
from linclass.inference.significance import Interval, TermEstimate, term_estimate
from linclass.terms.factors import Category, Number
from linclass.terms.term import Term

REFERENCE = Message("1 (reference)")


@dataclass(frozen=True, kw_only=True)
class OddsRatio:
    class_name: str
    term: str
    """As in the estimates. A reference level is named like the others."""
    whole_term: str
    level: str | None = None
    step: float = 1.0
    status: str
    """An estimate's status, or "reference"."""
    size: float
    """The cases observed with this level, or all cases for a number."""
    events: float | None
    """Those of them that have the class. None if all classes share the estimate."""
    adjusted: TermEstimate
    crude: TermEstimate | None = None
    """From a model of this column alone, on the same rows."""


def gathering_ratios(fit: Estimation) -> Job[list[OddsRatio]]:
    found, spec, family = fit.inference, fit.spec, fit.family
    steps = chosen_steps(fit.prepared, fit.settings)
    crude = (yield from _crude(fit)) if fit.settings.crude else {}
    counts, totals = yield from _counts(fit)
    references = {it.name: it.levels[0] for it in fit.features if it.has_reference}
    ratios = []
    for index, class_name in equations(fit).items():
        for term, places in zip(spec.terms, spec.places, strict=True):
            first, whole = term.factors[0], term.title
            levels = first.levels if isinstance(first, Category) and len(term.factors) == 1 else ()
            if levels and first.column in references:
                rest = np.maximum(totals - counts[:, places].sum(axis=1), 0)
                level = references[first.column]
                ratios.append(
                    OddsRatio(
                        class_name=class_name,
                        term=f"{first.column}={level}",
                        whole_term=whole,
                        level=level,
                        status="reference",
                        size=float(rest.sum()),
                        events=None if family.shares_slopes else float(rest[index]),
                        adjusted=TermEstimate(
                            0.0, odds_ratio=1.0 if family.has_odds_ratios else None
                        ),
                    )
                )
            numbers = [it.column for it in term.factors if isinstance(it, Number)]
            step = math.prod(steps.get(name, 1.0) for name in numbers)
            is_counted = all(
                isinstance(it, Category) or it.column in fit.flags.intersection(numbers)
                for it in term.factors
            )
            for at, place in enumerate(places):
                sizes = counts[:, place] if is_counted else totals
                ratios.append(
                    OddsRatio(
                        class_name=class_name,
                        term=spec.names[place],
                        whole_term=whole,
                        level=levels[at] if levels else None,
                        step=step,
                        status=found.status(index, place + 1),
                        size=float(sizes.sum()),
                        events=None if family.shares_slopes else float(sizes[index]),
                        adjusted=_per(fit, found.estimates[index - 1][place + 1], step),
                        crude=_per(fit, crude[place][index - 1], step) if place in crude else None,
                    )
                )
    return ratios


def _per(fit: Estimation, it: TermEstimate, step: float) -> TermEstimate:
    if it.estimate is None or step == 1:
        return it
    ends = [end and end * step for end in (it.estimate_low, it.estimate_high)]
    low, high = ends if step > 0 else ends[::-1]
    error = (it.std_error or math.nan) * abs(step)
    return term_estimate(
        it.estimate * step,
        error,
        math.inf,
        Interval(low, high, it.p_value),
        fit.family.has_odds_ratios,
    )


def _counts(fit: Estimation) -> Job[tuple[Floats, Floats]]:
    """Each class's sum of each column of the matrix, and its total."""
    X, classes = fit.cases.X, np.arange(len(fit.prepared.classes))[:, None]
    sums, cases = np.zeros((len(classes), len(fit.spec.names))), fit.observed_cases
    for rows in fit.pieces(len(classes)):
        yield Progress(Message("Counting the events"), rows.start / len(X))
        own = (fit.cases.y[rows] == classes) * cases[rows]
        sums += X.take(rows).transpose_times(own)
    return sums, np.bincount(fit.cases.y, cases).astype(float)


def _crude(fit: Estimation) -> Job[dict[int, list[TermEstimate]]]:
    """By column of the matrix, and then by class. A product of columns has no crude estimate."""
    alone: dict[str, list[Term]] = {}
    for term in fit.spec.terms:
        if len(term.columns) == 1 and term.names:
            alone.setdefault(term.factors[0].column, []).append(term)
    crude = {}
    for done, terms in enumerate(alone.values()):
        progress = Progress(Message("Fitting each column alone"), done / len(alone))
        with suppress(InputError):
            X = fit.cases.X.of_columns(places := fit.places(terms))
            found = yield from reported(fit.refitting(X, profile=fit.settings.profiles), progress)
            for at, place in enumerate(places.tolist(), start=1):
                crude[place] = [of_class[at] for of_class in found.estimates]
    return crude


def _section(fit: Estimation, ratios: list[OddsRatio]) -> Items:
    """A term's name stands on its first row, and with several equations so does the class's."""
    family, has_crude = fit.family, any(it.crude for it in ratios)
    has_classes, has_events = len(equations(fit)) > 1, not family.shares_slopes
    reference = REFERENCE if family.has_odds_ratios else Message("0 (reference)")
    header: list[Text] = [
        *[Message("Class")] * has_classes,
        Message("Term"),
        Message("Level or step"),
    ]
    words = range(len(header))
    header += [Message("Total"), *[Message("Events")] * has_events]
    spare = [[*range(len(words), len(header))], *[[len(header), len(header) + 1]] * has_crude]
    for title in _column_titles(family.has_odds_ratios, has_crude):
        header += [title, "p"]

    def cells(it: TermEstimate | None) -> list[Text]:
        if it is None:
            return ["", ""]
        written = ratio_with_interval if family.has_odds_ratios else _estimate_with_interval
        return [written(it), _journal_p(it.p_value)]

    rows = []
    for before, it in zip([None, *ratios], ratios, strict=False):
        is_new_class = before is None or before.class_name != it.class_name
        is_first = before is None or is_new_class or before.whole_term != it.whole_term
        row: list[Text] = [it.class_name * is_new_class] if has_classes else []
        row += [fit.title_of(it.whole_term) * is_first, _level(it), count(it.size)]
        row += [] if it.events is None else [count(it.events)]
        if it.status == "reference":
            row += [reference, ""] * (1 + has_crude)
        else:
            row += cells(it.crude) * has_crude
            row += (
                cells(it.adjusted) if it.status == "estimated" else [WHY_NO_ESTIMATE[it.status], ""]
            )
        rows.append(row)
    table = ResultTable(header, rows, words, _title(fit), spare=spare)
    return [table.name, table, _footnote(fit)]


def _column_titles(has_ratios: bool, has_crude: bool) -> list[Message]:
    if not has_crude:
        return [Message("Odds ratio (95% CI)") if has_ratios else Message("Estimate (95% CI)")]
    if has_ratios:
        return [Message("Crude odds ratio (95% CI)"), Message("Adjusted odds ratio (95% CI)")]
    return [Message("Crude estimate (95% CI)"), Message("Adjusted estimate (95% CI)")]


def _title(fit: Estimation) -> Message:
    label, (reference, modelled, *others) = fit.title_of(fit.label), fit.prepared.classes
    if fit.family.shares_slopes:
        return Message("Odds ratios for a higher class of {label}", label=label)
    if others:
        return Message(
            "Odds ratios for {label}: each class against {reference}",
            label=label,
            reference=reference,
        )
    values = {"label": label, "modelled": modelled, "reference": reference}
    if fit.family.has_odds_ratios:
        return Message("Odds ratios for {label}: {modelled} against {reference}", **values)
    return Message("Estimates for {label}: {modelled} against {reference}", **values)


def _footnote(fit: Estimation) -> Message:
    terms, said = fit.spec.terms, [Message("CI is the confidence interval.")]
    if not fit.family.shares_slopes:
        said.append(Message("Events are the cases that have the class."))
    if fit.dataset.is_sampled:
        said.append(Message("Counts are as observed; the estimates follow the sampling weights."))
    if fit.settings.crude:
        said.append(
            Message("Each estimate is adjusted for all the other terms, but a crude one for none.")
        )
    else:
        said.append(Message("Each estimate is adjusted for all the other terms."))
    if any(len(term.columns) > 1 for term in terms):
        said.append(
            Message(
                "The estimate for a column that is also in a product holds where the rest of that "
                "product is 0 or at its reference level."
            )
        )
    if any(it.kind == "spline" for term in terms for it in term.factors):
        said.append(
            Message(
                "A spline is 0 at its column's lowest value. Its estimates mean little one by one: "
                "read it from the effect plot and the test of the whole term."
            )
        )
    if fit.settings.firth:
        said.append(Message("The estimates have Firth's correction."))
    return sentences(*said, intervals(fit))


def _level(it: OddsRatio) -> Text:
    if it.level is not None:
        return it.level
    name = "" if it.term == it.whole_term else it.term
    if it.step == 1:
        return name
    if name:
        return Message("{term}, per {step}", term=name, step=number(it.step, 4))
    return Message("per {step}", step=number(it.step, 4))


def _journal_p(p: float | None) -> str:
    """Two decimals, but three for a small p, so that 0.046 is not shown as 0.05."""
    if p is None:
        return UNDEFINED
    if p < 0.001 or p > 0.99:
        return "<0.001" if p < 0.001 else ">0.99"
    return f"{p:.3f}" if p < 0.095 else f"{p:.2f}"


def ratio_with_interval(it: TermEstimate) -> Text:
    """Two decimals, or as many as it takes to tell the ends apart and from zero."""
    if it.estimate is None:
        return UNDEFINED
    width = it.ci_high - it.ci_low if it.ci_high and it.ci_low else 1.0
    decimals = min(max(2, math.ceil(-math.log10(width / 3 or 1))), 12)

    def written(ratio: float | None, log: float | None) -> str:
        if ratio is None or not 0.095 <= ratio < 1e4:
            return odds_ratio(ratio, log) if ratio is None else f"{ratio:#.2g}"
        return fixed(ratio, decimals)

    ratio = written(it.odds_ratio, it.estimate)
    if it.estimate_low is None and it.estimate_high is None:
        return ratio
    low, high = written(it.ci_low, it.estimate_low), written(it.ci_high, it.estimate_high)
    return Message("{ratio} ({low} to {high})", ratio=ratio, low=low, high=high)


def _estimate_with_interval(it: TermEstimate) -> Text:
    value, low, high = (number(x, 3) for x in (it.estimate, it.estimate_low, it.estimate_high))
    if it.estimate_low is None and it.estimate_high is None:
        return value
    return Message("{ratio} ({low} to {high})", ratio=value, low=low, high=high)


register(
    Analysis(
        name="results",
        title=Message("Results, as a journal prints them"),
        place=3,
        compute=gathering_ratios,
        describe=_section,
        panels=["effects", "print"],
        key="odds_ratios",
        plots=["forest"],
        public=lambda fit, ratios: ratios if fit.family.has_odds_ratios else [],
        is_asked=lambda fit: fit.settings.per or fit.settings.crude,
    )
)
