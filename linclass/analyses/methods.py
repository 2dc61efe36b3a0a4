"""A paragraph for a paper's methods, which says only what was done in this run."""

from collections.abc import Iterator, Sequence

import numpy as np

from linclass.analyses.analysis import Analysis, register
from linclass.analyses.estimates import references, total_weight
from linclass.analyses.external_validation import scoring_test_rows
from linclass.analyses.term_tests import TermTest, has_few_groups, testing_terms
from linclass.codebook import Dataset
from linclass.core.formats import count, number
from linclass.core.jobs import Job
from linclass.core.messages import Message, Note, Plural, quote, sentences, series
from linclass.experiment.estimation import Estimation
from linclass.experiment.evaluation import Evaluation
from linclass.experiment.steps_of_ratios import chosen_steps
from linclass.experiment.validation import MOST_CURVES
from linclass.experiment.withholding import Withholding
from linclass.terms.factors.spline import Spline
from linclass.terms.naming import INTERCEPT

_ON_READING = ("total", "summary", "missing-code", "detection-limit")
_TWO_SIDED = Message("P-values are two-sided, and are not adjusted for multiple tests.")


def estimates_methods(fit: Estimation) -> Message:
    """The paragraph for the estimates and odds ratios alone."""
    return sentences(*_model(fit), *_rows(fit), *_inference(fit), _TWO_SIDED)


def writing_methods(fit: Estimation) -> Job[Message]:
    """The paragraph for all that a report builds on the estimates too."""
    tests = yield from fit.once(testing_terms)
    tested = (yield from fit.once(scoring_test_rows)) if fit.known.all() else None
    said = *_model(fit), *_rows(fit), *_inference(fit), *_tests(fit, tests), _TWO_SIDED
    return sentences(*said, *_effects_and_scores(fit, tested))


def on_reading(dataset: Dataset) -> list[Message]:
    return texts_of(list(map(Withholding(dataset).note, dataset.notes)), _ON_READING)


def texts_of(notes: Sequence[Note], kinds: Sequence[str]) -> list[Message]:
    return [note.text for note in notes if note.kind in kinds]


def _model(fit: Estimation) -> Iterator[Message]:
    classes = [quote(it) for it in fit.prepared.classes]
    values = {"label": quote(fit.label), "regression": fit.family.regression}
    if fit.family.shares_slopes:
        yield Message(
            "{label}, in the order {classes}, was modelled by {regression} in linclass.",
            classes=series(classes),
            **values,
        )
    else:
        yield Plural(
            "Whether {label} was {classes} rather than {reference} was modelled by {regression} "
            "in linclass.",
            "Whether {label} was each of {classes} rather than {reference} was modelled by "
            "{regression} in linclass.",
            len(classes) - 1,
            classes=series(classes[1:]),
            reference=classes[0],
            **values,
        )
    names = [term.title for term in fit.whole_terms]
    yield Plural(
        "The term was {terms}.", "The terms were {terms}.", len(names), terms=series(names)
    )
    factors = dict.fromkeys(it for term in fit.spec.terms for it in term.factors)
    dates = {it.name for it in fit.spec.columns if it.kind == "date"}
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
    if levels := [f"{it.column}={it.level}" for it in references(fit)]:
        yield Plural(
            "The reference level was {levels}.",
            "The reference levels were {levels}.",
            len(levels),
            levels=series(levels),
        )
    for name, step in chosen_steps(fit.prepared, fit.settings).items():
        yield Message("Results for {name} are per {step}.", name=quote(name), step=number(step, 4))


def _rows(fit: Estimation) -> Iterator[Message]:
    dataset, used, left_out = fit.dataset, fit.row_count, sum(it.count for it in fit.left_out)
    yield from on_reading(dataset)
    if fit.left_out:
        yield Message(
            "Of {total:,} rows, {used:,} were used and {left_out:,} left out: {reasons}.",
            total=used + left_out,
            used=used,
            left_out=left_out,
            reasons=Withholding(dataset).sentence(series(it.counted for it in fit.left_out)),
        )
    else:
        yield Message("All {count:,} rows were complete, and were used.", count=used)
    if dataset.weight and dataset.is_sampled:
        yield Message(
            "Rows had the sampling weights in {column}, with robust standard errors.",
            column=quote(dataset.weight.name),
        )
    total = total_weight(fit)
    if total is not None and not dataset.codebook.entry("weight"):
        yield Message("The rows counted events out of trials, {total} in all.", total=count(total))
    elif total is not None and dataset.weight:
        yield Message(
            "Each row counted as many times as {column} says, {total} in all.",
            column=quote(dataset.weight.name),
            total=count(total),
        )


def _inference(fit: Estimation) -> Iterator[Message]:
    inference, terms = fit.inference, fit.terms
    if fit.settings.firth and inference.separation:
        yield Message("The classes were separated. Estimates were by Firth's penalised likelihood.")
    elif fit.settings.firth:
        yield Message("Estimates were by Firth's penalised likelihood.")
    else:
        yield Message("Estimates were by maximum likelihood, with no penalty.")
    if inference.unbounded:
        yield Message(
            "The classes were separated, which left no finite estimate for {terms}.",
            terms=series(terms[at] if at else INTERCEPT for at in inference.unbounded_terms),
        )
    if inference.redundant:
        yield Message(
            "These terms were redundant, and left out: {terms}.",
            terms=series(terms[at] for at in inference.redundant),
        )
    if fit.group is not None:
        yield Message(
            "Standard errors were cluster-robust, over {count:,} groups of {group}.",
            count=inference.group_count,
            group=quote(fit.group),
        )
        if has_few_groups(fit):
            yield Message(
                "Where few groups bore on a term, Student's t replaced the normal, and F replaced "
                "chi-squared."
            )
    if strata := fit.dataset.strata:
        yield Message(
            "Standard errors allowed for sampling within the strata in {column}.",
            column=quote(strata.name),
        )
    if fit.settings.profiles:
        yield Message("The 95% intervals and p-values of the estimates were by profile likelihood.")
    else:
        yield Message("The 95% intervals and p-values of the estimates were Wald's.")
    if fit.settings.crude:
        yield Message("Crude results came from models of one column each, on the same rows.")


def _tests(fit: Estimation, tests: Sequence[TermTest]) -> Iterator[Message]:
    if tests and tests[0].method == "wald":
        yield Message("Whole terms were tested by type II Wald tests.")
    elif tests and fit.settings.firth:
        yield Message("Whole terms were tested by type II penalised likelihood-ratio tests.")
    elif tests:
        yield Message("Whole terms were tested by type II likelihood-ratio tests.")
    if not fit.inference.maximum.likelihood.is_distinct.all():
        yield Message(
            "Proportional odds were tested for each term, against a slope for each cut point."
        )
    if against := fit.settings.against:
        yield Message(
            "The model was compared with {terms} by AIC and BIC, on the rows complete for both.",
            terms=quote(against),
        )


def _effects_and_scores(fit: Estimation, tested: Evaluation | None) -> Iterator[Message]:
    if not fit.known.all():
        return
    yield Message("Average marginal effects had errors by the delta method.")
    if len(fit.prepared.classes) <= MOST_CURVES:
        area = Message("The AUC had DeLong's interval, and proportions had Wilson's.")
        if fit.group is not None:
            area = Message(
                "The AUC had Obuchowski's interval, and proportions had Wilson's on the effective "
                "number of groups."
            )
        yield area
    if fit.prepared.outside_notes is not None:
        yield Message("The model was scored on the rows fitted and, unchanged, on a second table.")
    elif tested:
        yield Message("The model was scored on the rows fitted and, unchanged, on those held out.")
    else:
        yield Message("The model was scored on the rows fitted, with no correction for optimism.")
    if tested and texts_of(tested.notes, ("filled",)):
        yield Message(
            "Test rows with blanks were kept, and the blanks were filled from the rows fitted: a "
            "number with their median."
        )


register(
    Analysis(
        name="methods",
        title=Message("Methods"),
        place=1,
        compute=writing_methods,
        describe=lambda fit, paragraph: [paragraph],
        panels=["print"],
        is_printed=False,
    )
)
