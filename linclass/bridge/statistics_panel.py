"""What the Statistics tab shows."""

import math
from collections.abc import Sequence

from linclass.analyses import estimates
from linclass.bridge.session import Session
from linclass.bridge.table_replies import short_names
from linclass.bridge.wire import reply
from linclass.core.jobs import Job
from linclass.core.messages import Message, Note, sentences
from linclass.core.sections import ResultTable
from linclass.experiment.estimation import Estimation
from linclass.experiment.settings import STATISTICS_MODEL
from linclass.fit import FAMILIES
from linclass.fit.parameters import choose_family
from linclass.present.forest import on_axis


@reply
class ForestLine:
    """An odds ratio and its interval, as far as the axis reaches."""

    term: str
    ratio: float | None
    low: float
    high: float
    runs_lower: bool
    runs_higher: bool


@reply
class Equation:
    """One equation's estimates, or the cut points."""

    title: Message
    table: ResultTable
    forest: list[ForestLine]


@reply
class ReferenceChoice:
    """The level of a column that its others are compared with."""

    column: str
    level: str
    levels: Sequence[str]
    short_levels: dict[str, str]


@reply
class StatisticsPanel:
    """The unpenalised fit on all complete rows."""

    method: Message
    model: str
    models: list[tuple[str, Message]]
    """Those that suit the label, for the setting `model`."""
    allows_firth: bool
    references: list[ReferenceChoice]
    """The label's, then each category's."""
    notes: list[Note]
    comparisons: list[Equation]
    fit: ResultTable


def statistics(session: Session) -> Job[StatisticsPanel | None]:
    if (dataset := session.dataset) is None:
        return None
    fit = yield from session.estimating()
    references = [(it.column, it.level, it.levels) for it in estimates.references(fit)]
    if not fit.family.shares_slopes:
        references.insert(0, (fit.label, fit.prepared.classes[0], estimates.usual_classes(fit)))
    forests = (_forest(fit, name) for name in estimates.equations(fit).values())
    return StatisticsPanel(
        method=sentences(estimates.reference_levels(fit), estimates.method(fit)),
        model=fit.settings.model,
        models=_models(len(fit.prepared.classes)),
        allows_firth=fit.family.takes_firth,
        references=[ReferenceChoice(*it, short_names(it[2])) for it in references],
        # The table's notes stand beside the table already.
        notes=[note for note in fit.notes if note not in dataset.notes],
        comparisons=[Equation(*it, next(forests, [])) for it in estimates.estimates_tables(fit)],
        fit=estimates.fit_table(fit),
    )


def _models(class_count: int) -> list[tuple[str, Message]]:
    """Of two classes, a model with shared slopes would only be the usual one again."""
    others = (FAMILIES[name] for name in STATISTICS_MODEL.choices if name in FAMILIES)
    return [("auto", choose_family("auto", class_count).choice)] + [
        (it.name, it.choice)
        for it in others
        if not it.is_automatic and 2 * it.shares_slopes < class_count <= it.most_classes
    ]


def _forest(fit: Estimation, class_name: str) -> list[ForestLine]:
    own = [it for it in estimates.estimates(fit) if it.class_name == class_name]
    slopes = own[-len(fit.spec.names) :] if fit.family.has_odds_ratios else []
    return [
        ForestLine(
            it.term,
            ratio=it.odds_ratio if on_axis(it.estimate) == it.estimate else None,
            low=math.exp(on_axis(it.estimate_low)),
            high=math.exp(on_axis(it.estimate_high)),
            runs_lower=it.estimate_low < on_axis(it.estimate_low),
            runs_higher=it.estimate_high > on_axis(it.estimate_high),
        )
        for it in slopes
        if it.estimate is not None and it.estimate_low is not None and it.estimate_high is not None
    ]
