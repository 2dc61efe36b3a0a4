"""What each row costs, and the usual losses side by side."""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.formats import fixed, number
from linclass.core.messages import Message, quote, sentences
from linclass.core.sections import ResultTable, Text
from linclass.experiment.prepared import Part
from linclass.experiment.run import Run
from linclass.fit import FAMILIES

COSTLIEST = 8
_MARGINS = np.linspace(-3, 3, 121)


@dataclass(frozen=True)
class Curve:
    name: Text
    x: list[float]
    y: list[float]


@dataclass(frozen=True)
class RowLosses:
    """The training rows among those that the plot draws."""

    caption: Message
    x_label: Message
    y_label: Message
    curve: Curve | None
    """On which the rows lie, where one number settles a row's loss."""
    rows: Indices
    labels: Indices
    x: Floats
    losses: Floats
    margins: Floats
    costliest: list[int]
    table: ResultTable
    """Of the costliest rows."""


def row_losses(run: Run) -> RowLosses:
    rule, prepared = run.model.rule, run.prepared
    kept = np.flatnonzero(~prepared.held_out[prepared.sample.rows])
    rows, labels = prepared.sample.rows[kept], prepared.sample.y[kept]
    losses, margins = (it[kept] for it in losses_and_margins(run, prepared.sample))
    x, x_label, y_label, curve = margins, Message("Margin"), Message("Loss"), None
    caption = Message("A row's margin is its own class's score less the best other's.")
    if rule.has_probabilities:
        x, x_label, y_label = np.exp(-losses), Message("p"), Message("-log p")
        heights = np.linspace(0, 1, 80) ** 2 * max(4.0, float(losses.max()))
        curve = Curve(y_label, np.exp(-heights).tolist(), heights.tolist())
        caption = Message("A row costs -log p, where p is the probability given to its own class.")
        if rule.family.has_own_sigmoids:
            caption = Message(
                "A row costs -log p, where p is the product of what each sigmoid gives the row's "
                "own 0 or 1."
            )
        caption = sentences(caption, _how_costs_add_up(run))
    elif len(run.step.coef) == 1:
        sweep = np.linspace(min(margins.min(), -1), max(margins.max(), 2), 200)
        curve = _against_margin(y_label, run.model.kind, sweep)

    worst = np.argsort(-losses, kind="stable")[:COSTLIEST].tolist()
    row_number = prepared.dataset.table.row_number
    title = Message("Costliest rows")
    if len(prepared.sample.rows) < len(run.prepared.targets.rows):
        title = Message("Costliest of the rows drawn")
        caption = sentences(caption, Message("Only some of the training rows are drawn."))
    table = ResultTable(
        [Message("Class"), Message("Row"), x_label, y_label],
        [
            [
                run.classes[labels[at]],
                str(row_number(rows[at])),
                fixed(x[at], 3),
                fixed(losses[at], 3),
            ]
            for at in worst
        ],
        name=title,
        row_classes=labels[worst].tolist(),
    )
    costliest = rows[worst].tolist()
    return RowLosses(
        caption, x_label, y_label, curve, rows, labels, x, losses, margins, costliest, table
    )


def _how_costs_add_up(run: Run) -> Message:
    if not run.is_weighted:
        return Message("The loss is the mean of all the training rows' costs.")
    return sentences(
        Message("The loss is the weighted mean Σ (s × cost) / Σ s over all the training rows."),
        row_weight_meaning(run),
    )


def row_weight_meaning(run: Run) -> Message:
    """Of the letter s, in a weighted run."""
    if run.prepared.training.weights is None:
        return Message("s is the weight of a row's class.")
    if run.settings.class_weight:
        return Message("s is a row's weight times that of its class.")
    return Message("s is a row's weight.")


def losses_and_margins(run: Run, part: Part) -> tuple[Floats, Floats]:
    rule, logits = run.model.rule, run.model.logits(part.X)
    decision_function = rule.family.decision_function(logits.T)
    is_own = np.arange(rule.class_count)[:, None] == part.y
    own, best_other = (
        np.where(it, decision_function, -np.inf).max(axis=0) for it in (is_own, ~is_own)
    )
    return rule.row_losses(logits, part.y), own - best_other


def row_cost(run: Run, row: int) -> Message | None:
    """Of a row that is drawn."""
    sample = run.prepared.sample
    if not len(found := np.flatnonzero(sample.rows == row)):
        return None
    part = Part(sample.rows[found], sample.y[found], X=sample.X.take(found))
    (loss,), (margin,) = losses_and_margins(run, part)
    values = {
        "row": run.prepared.dataset.table.row_number(row),
        "name": quote(run.classes[part.y[0]]),
        "loss": fixed(loss, 3),
    }
    if run.prepared.held_out[row]:
        return Message("Row {row}, {name}, is held out. It would cost {loss}.", **values)
    if run.model.rule.has_probabilities:
        p = number(np.exp(-loss), 3)
        return Message("Row {row}, {name}: -log {p} = {loss}.", p=p, **values)
    return Message("Row {row}, {name}: margin {m}, loss {loss}.", m=number(margin, 3), **values)


def usual_losses() -> list[Curve]:
    """Of two classes. The squared loss has targets of -1 and 1 here, so that it too aims at 1."""
    ends = _MARGINS[[0, -1]].tolist()
    return [
        _against_margin(Message("Log"), "logistic", _MARGINS),
        _against_margin(Message("Hinge"), "hinge", _MARGINS),
        Curve(Message("Squared"), _MARGINS.tolist(), ((1 - _MARGINS) ** 2).tolist()),
        Curve(Message("0-1"), [ends[0], 0, 0, ends[1]], [1, 1, 0, 0]),
    ]


def _against_margin(name: Message, model: str, margins: Floats) -> Curve:
    losses = FAMILIES[model].loss_and_gradient(margins[None], np.ones((1, len(margins)))).losses
    return Curve(name, margins.tolist(), losses.tolist())
