"""Odds ratios as a paper gives them: per a chosen step, with reference rows, crude and adjusted."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from linclass.arrays import Floats
from linclass.columns import Dataset
from linclass.experiment.settings import Settings
from linclass.experiment.statistics_fit import Fitted, term_name
from linclass.experiment.statistics_rows import CompleteRows
from linclass.experiment.statistics_sample import observed_cases, standard_deviation
from linclass.inference.blocks import Blocks
from linclass.inference.significance import Interval, TermEstimate, term_estimate
from linclass.jobs import Job, Progress, reported
from linclass.messages import Fix, InputError, Message, quote
from linclass.terms import ModelSpec
from linclass.terms.factors import Category, Number
from linclass.terms.term import Term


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
    events: float
    """Those of them that have the class."""
    adjusted: TermEstimate
    crude: TermEstimate | None = None
    """From a model of this column alone, on the same rows."""


def columns_with_steps(spec: ModelSpec) -> list[str]:
    """The number columns that some term has as they stand."""
    factors = (it for term in spec.terms for it in term.factors)
    return list(dict.fromkeys(it.column for it in factors if isinstance(it, Number)))


def chosen_steps(dataset: Dataset, rows: CompleteRows, settings: Settings) -> dict[str, float]:
    """By the columns' exact names."""
    plain = columns_with_steps(rows.spec)
    features, steps = {it.name: it for it in rows.features}, {}
    for given, text in settings.per.items():
        others = {other: it for other, it in settings.per.items() if other != given}
        forget = Fix(Message("Forget this step"), {"per": others})
        at = dataset.table.find(given)
        if at is None or (name := dataset.table.names[at]) not in plain:
            cause = Message(
                "A step is for a number column that is a term as it stands, and {name} is none.",
                name=quote(given),
            )
            raise InputError(cause, forget)
        step = math.nan
        if text.strip().casefold() == "sd":
            step = standard_deviation(features[name].values.astype(float), rows.weights) or step
        else:
            with suppress(ValueError):
                step = float(text)
        if not 0 < abs(step) < 1e100:
            cause = Message(
                "The step of {name} must be a number other than 0, or sd, not {step}.",
                name=quote(name),
                step=quote(text),
            )
            raise InputError(cause, forget)
        steps[name] = step
    return steps


def gathering_ratios(fitted: Fitted) -> Job[list[OddsRatio]]:
    fit, spec = fitted.inference, fitted.spec
    steps = chosen_steps(fitted.dataset, fitted.rows, fitted.settings)
    crude = (yield from _crude(fitted)) if fitted.settings.crude else {}
    counts, totals = yield from _counts(fitted)
    flags = fitted.flags
    references = {it.name: it.levels[0] for it in fitted.rows.features if it.has_reference}
    ratios = []
    for index, class_name in enumerate(fitted.classes[1:], start=1):
        for term, places in zip(spec.terms, spec.places, strict=True):
            first, whole = term.factors[0], term_name(term)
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
                        events=float(rest[index]),
                        adjusted=TermEstimate(0.0, odds_ratio=1.0),
                    )
                )
            numbers = [it.column for it in term.factors if isinstance(it, Number)]
            step = math.prod(steps.get(name, 1.0) for name in numbers)
            is_counted = all(
                isinstance(it, Category) or it.column in flags.intersection(numbers)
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
                        status=fit.status(index, place + 1),
                        size=float(sizes.sum()),
                        events=float(sizes[index]),
                        adjusted=_per(fit.estimates[index - 1][place + 1], step),
                        crude=_per(crude[place][index - 1], step) if place in crude else None,
                    )
                )
    return ratios


def _per(it: TermEstimate, step: float) -> TermEstimate:
    if it.estimate is None or step == 1:
        return it
    ends = [end and end * step for end in (it.estimate_low, it.estimate_high)]
    low, high = ends if step > 0 else ends[::-1]
    error = (it.std_error or math.nan) * abs(step)
    return term_estimate(it.estimate * step, error, profiled=Interval(low, high, it.p_value))


def _counts(fitted: Fitted) -> Job[tuple[Floats, Floats]]:
    """Each class's sum of each column of the matrix, and its total."""
    X, classes = fitted.matrix(), np.arange(len(fitted.classes))[:, None]
    sums, cases = np.zeros((len(classes), len(fitted.spec.names))), observed_cases(fitted)
    for rows in fitted.pieces(len(classes)):
        yield Progress(Message("Counting the events"), rows.start / len(X))
        own = (fitted.cases.y[rows] == classes) * cases[rows]
        sums += Blocks.of(X.take(rows)).correlate(own)
    return sums, np.bincount(fitted.cases.y, cases).astype(float)


def _crude(fitted: Fitted) -> Job[dict[int, list[TermEstimate]]]:
    """By column of the matrix, and then by class. A product of columns has no crude estimate."""
    alone: dict[str, list[Term]] = {}
    for term in fitted.spec.terms:
        if len(term.columns) == 1 and term.names:
            alone.setdefault(term.factors[0].column, []).append(term)
    crude = {}
    for done, terms in enumerate(alone.values()):
        progress = Progress(Message("Fitting each column alone"), done / len(alone))
        with suppress(InputError):
            fit = yield from reported(fitted.refitting(terms, fitted.settings.profiles), progress)
            for at, place in enumerate(fitted.places(terms).tolist(), start=1):
                crude[place] = [of_class[at] for of_class in fit.estimates]
    return crude
