"""What does it rest on? Events per estimate, collinearity (VIF), leverage and Cook's distance."""

import math
from dataclasses import dataclass

import numpy as np

from linclass.analyses.analysis import Analysis, Items, register
from linclass.core.arrays import Floats
from linclass.core.formats import UNDEFINED, count, fixed, number
from linclass.core.jobs import Job, Progress, Working, reported
from linclass.core.messages import Message, quote
from linclass.core.sections import ResultTable, Text
from linclass.experiment.estimation import Estimation
from linclass.fit.families import RowFit
from linclass.inference.maximum_likelihood import MaximumLikelihood
from linclass.inference.roots import gram_root, invert

_NUMBERS_AT_A_TIME = 2**19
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


def diagnosing(fit: Estimation) -> Job[Diagnostics]:
    maximum, y = fit.inference.maximum, fit.cases.y
    progress = Progress(Message("Examining the fit"))
    inflation = yield from reported(_variance_inflation(fit), progress)
    distances, leverages = yield from reported(_influence(maximum), progress)
    worst = np.argsort(-distances, kind="stable")[:MOST_INFLUENTIAL]
    worst = worst[distances[worst] > 0]
    probabilities = fit.rule.probabilities(maximum.optimum.point.logits[:, worst].T)
    totals, slopes = np.bincount(y, fit.cases.counts), fit.inference.likelihood_ratio.df
    return Diagnostics(
        fit.prepared.classes[int(totals.argmin())],
        float(totals.min()),
        float(totals.min()) / slopes if slopes else None,
        inflation,
        [
            InfluentialRow(
                fit.dataset.table.row_number(index := int(fit.cases.rows[at])),
                index,
                fit.prepared.classes[y[at]],
                float(of_row[y[at]]),
                float(leverages[at]),
                float(distances[at]) if np.isfinite(distances[at]) else None,
            )
            for at, of_row in zip(worst, probabilities, strict=True)
        ],
    )


def _influence(maximum: MaximumLikelihood) -> Working[tuple[Floats, Floats]]:
    """Cook's distance and the leverage of one case of each row.

    With M the covariance of a row's logits, W its information and g its gradient, the hat matrix
    is W M. One step of Newton's method without the row moves the weights by a squared length of
    u' M u, in errors, where (1 - W M) u = g. Cook's distance divides that by the number of
    estimates. It is infinite for a row that alone fixes some estimate.
    """
    likelihood, root, point = maximum.likelihood, maximum.root, maximum.optimum.point
    X, (count, terms), own = likelihood.X, likelihood.shape, likelihood.equations
    by_equation = root.reshape(count, terms, -1).transpose(0, 2, 1).reshape(-1, terms)
    distances, leverages = np.zeros((2, X.row_count))
    step = max(_NUMBERS_AT_A_TIME // max(len(by_equation), 1), 1)
    for start in range(0, X.row_count if root.size else 0, step):
        rows = slice(start, start + step)
        moves = X.of_rows(rows).logits(by_equation).T.reshape(-1, count, root.shape[1]).copy()
        M = moves @ moves.transpose(0, 2, 1)
        # Each column of each row's M goes through the family as if it were a row.
        columns = np.zeros((len(point.logits), len(M) * count))
        columns[own] = M.transpose(1, 0, 2).reshape(count, -1)
        repeated = RowFit(*(it.repeat(count, axis=1) for it in likelihood.row_fit(point, rows)))
        products = likelihood.family.information_times(repeated, columns)[own]
        case = np.minimum(likelihood.row_weights[rows], 1)[:, None, None]
        hat = case * products.reshape(count, -1, count).transpose(1, 0, 2)
        left, leverages[rows] = np.eye(count) - hat, np.trace(hat, axis1=1, axis2=2)
        is_alone = leverages[rows] > 1 - 1e-9
        is_alone[is_alone] = np.abs(np.linalg.det(left[is_alone])) < 1e-9
        left[is_alone] = np.eye(count)
        gradient = likelihood.family.gradient(point.logits[:, rows], likelihood.targets[:, rows])[
            own
        ]
        u = np.linalg.solve(left, case * gradient.T[:, :, None])
        distances[rows] = np.where(is_alone, np.inf, (u * (M @ u)).sum(axis=(1, 2)) / root.shape[1])
        yield None
    return distances, leverages


def _variance_inflation(fit: Estimation) -> Working[list[Inflation]]:
    """Fox and Monette's generalised factor for each whole term, among the known slopes."""
    maximum = fit.inference.maximum
    kept = maximum.columns.kept
    terms = np.resize(kept, len(maximum.root))
    used = fit.known[:, kept].ravel() & maximum.likelihood.is_distinct & (terms > 0)
    rows = maximum.root[used]
    root = yield from gram_root(rows / np.linalg.norm(rows, axis=1, keepdims=True))
    if len(root) < len(rows):
        return [Inflation(term.title, 0, None, None) for term in fit.whole_terms]
    inverse, found = invert(root), []
    for term in fit.whole_terms:
        own = np.bincount(fit.places([term]) + 1, minlength=len(fit.terms))[terms[used]] > 0
        log, df = 0.0, int(own.sum())
        for side in (root[:, own].T, inverse[own]):
            log += 2 * float(np.linalg.slogdet((yield from gram_root(side))).logabsdet)
        gvif, vif = (math.exp(log / it) if df and log / it < 700 else None for it in (1, df or 1))
        found.append(Inflation(term.title, df, gvif, vif))
    return found


def _section(fit: Estimation, checks: Diagnostics) -> Items:
    events = Message(
        "The rarest class, {name}, has {events} cases: {ratio} for each estimate other than an "
        "intercept. With fewer than about 10, estimates tend to be too large.",
        name=quote(checks.rarest_class),
        events=count(checks.events),
        ratio=fixed(checks.events_per_estimate, 1),
    )
    inflation = ResultTable(
        [Message("Term"), Message("df"), Message("Generalised"), Message("Per estimate")],
        [[it.term, str(it.df), number(it.gvif, 4), number(it.vif, 4)] for it in checks.inflation],
        name=Message("Variance inflation"),
    )
    header = [Message("Row"), Message("Class"), Message("Its probability"), Message("Leverage")]
    rows: list[list[Text]] = [
        [
            str(it.row),
            it.class_name,
            number(it.probability, 3),
            number(it.leverage, 3),
            UNDEFINED if it.cooks_distance is None else number(it.cooks_distance, 3),
        ]
        for it in checks.influential
    ]
    name = Message("The most influential rows")
    return [
        events,
        Message(
            "Variance inflation: above about 5 per estimate, other terms nearly repeat a term."
        ),
        inflation,
        Message("Leaving out one of these rows would move the estimates most."),
        ResultTable([*header, Message("Cook's distance")], rows, (0, 1), name, spare=([3],)),
    ]


register(
    Analysis(
        name="checks",
        title=Message("What does it rest on?"),
        place=8,
        compute=diagnosing,
        describe=_section,
        panels=["fit"],
        key="diagnostics",
        is_printed=False,
    )
)
