"""Does it fit, and does it hold elsewhere? The statistics' own model, scored and examined."""

import math
from dataclasses import dataclass

import numpy as np

from linclass.experiment.chosen_test import parted_group_notes
from linclass.experiment.evaluation import Evaluation, scoring
from linclass.experiment.reported import held_out_cases
from linclass.experiment.statistics_fit import Fitted, modelling, term_name
from linclass.inference.diagnostics import influence, variance_inflation
from linclass.jobs import Job, Progress, reported
from linclass.messages import Message
from linclass.terms.notes import filling_notes

MOST_INFLUENTIAL = 5


@dataclass(frozen=True)
class Inflation:
    term: str
    df: int
    gvif: float | None
    vif: float | None
    """The generalised factor's df-th root, which is on the scale of a single estimate's."""


@dataclass(frozen=True)
class InfluentialRow:
    row: int
    """As an editor or a spreadsheet numbers it."""
    index: int
    """Its place among the table's rows, from 0."""
    class_name: str
    probability: float
    """That the model gives its class."""
    leverage: float
    cooks_distance: float | None
    """None if it alone fixes some estimate."""


@dataclass(frozen=True)
class Diagnostics:
    rarest_class: str
    events: float
    events_per_estimate: float | None
    """The rarest class's cases, over the estimates other than intercepts."""
    inflation: list[Inflation]
    influential: list[InfluentialRow]


def scoring_own_rows(fitted: Fitted) -> Job[Evaluation]:
    logits, label = fitted.inference.maximum.summit.point.logits.T, fitted.rows.label.name
    return scoring(fitted.cases, logits, fitted.rule, label, fitted.classes, is_tested=False)


def scoring_held_out(fitted: Fitted) -> Job[Evaluation | None]:
    """On the rows that meet `test_where`, if it is given."""
    dataset = fitted.dataset
    if dataset.test_rows is None:
        return None
    model = yield from fitted.once(modelling)
    targets, cases = dataset.targets(), held_out_cases(fitted)
    logits = yield from model.logits_of_values(model.spec.values_of(dataset, cases.rows))
    notes = [*parted_group_notes(dataset, targets), *filling_notes(model.spec, dataset, cases.rows)]
    return (yield from scoring(cases, logits, model.rule, model.label, model.classes, notes))


def diagnosing(fitted: Fitted) -> Job[Diagnostics]:
    maximum, y = fitted.inference.maximum, fitted.cases.y
    progress = Progress(Message("Examining the fit"))
    terms = [term for term in fitted.spec.terms if term.names]
    sets = [(fitted.places([term]) + 1).tolist() for term in terms]
    factors = yield from reported(variance_inflation(maximum, fitted.known, sets), progress)
    distances, leverages = yield from reported(influence(maximum), progress)
    worst = np.argsort(-distances, kind="stable")[:MOST_INFLUENTIAL]
    worst = worst[distances[worst] > 0]
    probabilities = fitted.rule.probabilities(maximum.summit.point.logits[:, worst].T)
    totals, slopes = np.bincount(y, fitted.cases.counts), fitted.inference.likelihood_ratio.df
    return Diagnostics(
        fitted.classes[int(totals.argmin())],
        float(totals.min()),
        float(totals.min()) / slopes if slopes else None,
        [
            Inflation(
                term_name(term), df, _exp(size) if df else None, _exp(size / df) if df else None
            )
            for term, (size, df) in zip(terms, factors, strict=True)
        ],
        [
            InfluentialRow(
                fitted.dataset.table.row_number(index := int(fitted.rows.rows[at])),
                index,
                fitted.classes[y[at]],
                float(of_row[y[at]]),
                float(leverages[at]),
                float(distances[at]) if np.isfinite(distances[at]) else None,
            )
            for at, of_row in zip(worst, probabilities, strict=True)
        ],
    )


def _exp(value: float) -> float | None:
    return math.exp(value) if value < 700 else None
