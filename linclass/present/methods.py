"""A paragraph for a paper's methods, which says only what was done in this run."""

from collections.abc import Iterator, Sequence

import numpy as np

from linclass.columns import Dataset
from linclass.experiment.evaluation import Evaluation
from linclass.experiment.run import Run
from linclass.experiment.statistics import Statistics
from linclass.experiment.statistics_fit import term_name
from linclass.experiment.statistics_ratios import chosen_steps
from linclass.experiment.statistics_tests import TermTest
from linclass.experiment.validation import MOST_CURVES
from linclass.messages import Message, Note, Plural, quote, sentences, series
from linclass.present.formats import count, number
from linclass.present.run_sections import method_section
from linclass.present.withheld import Withholding
from linclass.terms.factors.spline import Spline
from linclass.terms.naming import INTERCEPT

_ON_READING = ("total", "summary", "missing-code", "detection-limit")
_TWO_SIDED = Message("P-values are two-sided, and are not adjusted for multiple tests.")


def statistics_methods(found: Statistics) -> Message:
    """For the estimates and odds ratios alone."""
    return sentences(*_model(found), *_rows(found), *_inference(found), _TWO_SIDED)


def paper_methods(
    found: Statistics, tests: Sequence[TermTest], tested: Evaluation | None
) -> Message:
    """Also for all that a report builds on them. `tested` has the scores on other rows."""
    fit = *_model(found), *_rows(found), *_inference(found)
    return sentences(*fit, *_tests(found, tests), _TWO_SIDED, *_effects_and_scores(found, tested))


def has_few_groups(found: Statistics) -> bool:
    return bool((found.coefficients.df < float("inf")).any())


def run_methods(run: Run) -> Message:
    """The method, with the rows left out and the cells filled."""
    told = (it for it in method_section(run).items if isinstance(it, Message))
    changed = _texts(run.prepared.notes, ("no-label", "no-weight", "filled"))
    return sentences(*told, *_on_reading(run.prepared.dataset), *changed)


def _on_reading(dataset: Dataset) -> list[Message]:
    return _texts(list(map(Withholding(dataset).note, dataset.notes)), _ON_READING)


def _texts(notes: Sequence[Note], kinds: Sequence[str]) -> list[Message]:
    return [note.text for note in notes if note.kind in kinds]


def _model(found: Statistics) -> Iterator[Message]:
    fitted = found.fitted
    outcome = {
        "label": quote(found.label),
        "classes": series(map(quote, found.modelled_classes)),
        "reference": quote(found.reference_class),
    }
    if len(found.modelled_classes) == 1:
        yield Message(
            "The odds of {label} being {classes} rather than {reference} were modelled by logistic "
            "regression in linclass.",
            **outcome,
        )
    else:
        yield Message(
            "The odds of {label} being each of {classes} rather than {reference} were modelled by "
            "multinomial logistic regression in linclass.",
            **outcome,
        )
    names = [term_name(term) for term in fitted.spec.terms if term.names]
    yield Plural(
        "The term was {terms}.", "The terms were {terms}.", len(names), terms=series(names)
    )
    factors = dict.fromkeys(it for term in fitted.spec.terms for it in term.factors)
    dates = {it.name for it in fitted.spec.columns if it.kind == "date"}
    for spline in (it for it in factors if isinstance(it, Spline)):
        knots = (
            str(np.datetime64(round(it), "D")) if spline.column in dates else number(it, 6)
            for it in spline.knots
        )
        yield Message(
            "The spline of {column} was a natural cubic one, with knots at its extremes and "
            "equally spaced quantiles: {knots}.",
            column=quote(spline.column),
            knots=series(knots),
        )
    if found.references:
        levels = series(f"{it.column}={it.level}" for it in found.references)
        yield Plural(
            "The reference level was {levels}.",
            "The reference levels were {levels}.",
            len(found.references),
            levels=levels,
        )
    for name, step in chosen_steps(fitted.dataset, fitted.rows, fitted.settings).items():
        yield Message(
            "Odds ratios for {name} are per {step}.", name=quote(name), step=number(step, 4)
        )


def _rows(found: Statistics) -> Iterator[Message]:
    dataset = found.fitted.dataset
    yield from _on_reading(dataset)
    if found.left_out:
        yield Message(
            "Of {total:,} rows, {used:,} were used and {left_out:,} left out: {reasons}.",
            total=found.rows_used + found.rows_left_out,
            used=found.rows_used,
            left_out=found.rows_left_out,
            reasons=Withholding(dataset).sentence(series(it.counted for it in found.left_out)),
        )
    else:
        yield Message("All {count:,} rows were complete, and were used.", count=found.rows_used)
    if dataset.weight and dataset.is_sampled:
        yield Message(
            "Rows had the sampling weights in {column}, with robust standard errors.",
            column=quote(dataset.weight.name),
        )
    if dataset.weight and found.total_weight is not None:
        yield Message(
            "Each row counted as many times as {column} says, {total} in all.",
            column=quote(dataset.weight.name),
            total=count(found.total_weight),
        )


def _inference(found: Statistics) -> Iterator[Message]:
    if found.firth and found.separation:
        yield Message("The classes were separated. Estimates were by Firth's penalised likelihood.")
    elif found.firth:
        yield Message("Estimates were by Firth's penalised likelihood.")
    else:
        yield Message("Estimates were by maximum likelihood, with no penalty.")
    if found.unbounded:
        yield Message(
            "The classes were separated, which left no finite estimate for {terms}.",
            terms=series(INTERCEPT if it == "intercept" else it for it in found.unbounded),
        )
    if found.redundant:
        yield Message(
            "These terms were redundant, and left out: {terms}.", terms=series(found.redundant)
        )
    if found.group is not None:
        yield Message(
            "Standard errors were cluster-robust, over {count:,} groups of {group}.",
            count=found.group_count,
            group=quote(found.group),
        )
        if has_few_groups(found):
            yield Message(
                "Where few groups bore on a term, Student's t replaced the normal, and F replaced "
                "chi-squared."
            )
    if found.intervals == "profile":
        yield Message("The 95% intervals and p-values of the estimates were by profile likelihood.")
    else:
        yield Message("The 95% intervals and p-values of the estimates were Wald's.")
    if found.fitted.settings.crude:
        yield Message("Crude odds ratios came from models of one column each, on the same rows.")


def _tests(found: Statistics, tests: Sequence[TermTest]) -> Iterator[Message]:
    if tests and tests[0].method == "wald":
        yield Message("Whole terms were tested by type II Wald tests.")
    elif tests and found.firth:
        yield Message("Whole terms were tested by type II penalised likelihood-ratio tests.")
    elif tests:
        yield Message("Whole terms were tested by type II likelihood-ratio tests.")
    if against := found.fitted.settings.against:
        yield Message(
            "The model was compared with {terms} by AIC and BIC, on the rows complete for both.",
            terms=quote(against),
        )


def _effects_and_scores(found: Statistics, tested: Evaluation | None) -> Iterator[Message]:
    if not found.fitted.known.all():
        return
    yield Message("Average marginal effects had errors by the delta method.")
    if len(found.classes) <= MOST_CURVES:
        area = Message("The AUC had DeLong's interval, and proportions had Wilson's.")
        if found.group is not None:
            area = Message(
                "The AUC had Obuchowski's interval, and proportions had Wilson's on the effective "
                "number of groups."
            )
        yield area
    if found.outside:
        yield Message("The model was scored on the rows fitted and, unchanged, on a second table.")
    elif tested:
        yield Message("The model was scored on the rows fitted and, unchanged, on those held out.")
    else:
        yield Message("The model was scored on the rows fitted, with no correction for optimism.")
    if tested and _texts(tested.notes, ("filled",)):
        yield Message(
            "Test rows with blanks were kept, and the blanks were filled from the rows fitted: a "
            "number with their median."
        )
