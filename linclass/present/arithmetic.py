"""The update that follows a step, laid out as a student would work it by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.formats import number
from linclass.core.messages import Homonym, Message, Plural, sentences
from linclass.experiment.run import Run
from linclass.present.row_losses import row_weight_meaning
from linclass.terms.naming import INTERCEPT

_FIRST_ROWS, _FIRST_TERMS, _OUTPUTS = 5, 8, 10
# Up to these sizes a table is shown whole, so that its sums can be checked from the screen.
_FEW_ROWS, _FEW_TERMS = 20, 12


@dataclass(frozen=True)
class WorkedTable:
    """One quantity on the way to the update."""

    title: Message
    formula: Message | str
    columns: list[str]
    rows: Sequence[Message | str]
    values: list[list[float]]


@dataclass(frozen=True)
class Arithmetic:
    summary: Message
    blocks: list[WorkedTable]


def arithmetic(run: Run) -> Arithmetic:
    part, step, settings, model = run.prepared.training, run.step, run.settings, run.model
    family, table = model.rule.family, run.prepared.dataset.table
    worked = run.worked_step()
    first = worked.rows[: _rows_shown(len(worked.rows))]
    rows = [Message("row {number}", number=table.row_number(at)) for at in part.rows[first]]
    terms: list[Message | str] = [INTERCEPT, *model.terms[: _terms_shown(run) - 1]]
    outputs = model.output_names[:_OUTPUTS]

    def shown(
        title: Message,
        formula: Message | str,
        names: Sequence[Message | str],
        values: Floats,
        columns: Sequence[str] = outputs,
    ) -> WorkedTable:
        corner = values[: len(names), : len(columns)].tolist()
        return WorkedTable(title, formula, list(columns), names, corner)

    X = np.column_stack([np.ones(len(first)), part.X.take(first).dense()])
    inputs = (
        Message("X: standardised, with a column of ones")
        if settings.standardize
        else Message("X: with a column of ones")
    )
    targets = (
        Message("Y: 1 for the positive class") if len(step.coef) == 1 else Message("Y: one-hot")
    )
    if model.has_ties:
        targets = Message("Y: 1 for this class or a higher one")
    outcome = shown(family.outputs_title, family.outputs_formula, rows, worked.outputs)
    if family.margin is not None:
        margins = (2 * worked.targets - 1) * worked.logits
        outcome = shown(Message("Margins"), "M = (2Y - 1) ∘ Z", rows, margins)
    swept = partial(_without_dust, worked.gradient)
    weights = np.vstack([step.intercept, step.coef.T])
    tables = [
        shown(Message("Inputs"), inputs, rows, X, ["1", *model.terms[: len(terms) - 1]]),
        shown(Message("Targets"), targets, rows, worked.targets),
        shown(Message("Weights"), "W", terms, swept(weights)),
        shown(Homonym("logits", "Scores"), "Z = X W", rows, worked.logits),
        outcome,
        shown(Message("Error"), family.error_formula, rows, worked.error),
    ]
    if family.has_closed_form:
        inputs_only, _, *forwards, _ = tables
        summary = Message(
            "This model has a closed form, so there is no gradient and no update. These tables "
            "show how its weights give the probabilities of the first rows."
        )
        return Arithmetic(summary, [inputs_only, *forwards])
    if run.is_weighted:
        row_weights = run.criterion.row_weights(part)
        total = Message("s: over all training rows, Σs = {sum}", sum=number(row_weights.sum(), 9))
        tables.append(shown(Message("Row weights"), total, rows, row_weights[first, None], ["s"]))
    gradient, penalty = _gradient_formulas(run, len(worked.rows))
    if np.isfinite(run.C):
        tables.append(shown(Message("Penalty's gradient"), penalty, terms, worked.penalty_gradient))
        gradient += " + R"
    tables.append(shown(Message("Gradient"), gradient, terms, swept(worked.gradient)))
    if worked.new_weights is not None:
        tables += [shown(it.title, it.formula, terms, swept(it.values)) for it in worked.quantities]
        update = worked.update_formula
        tables.append(shown(Message("New weights"), update, terms, swept(worked.new_weights)))
    return Arithmetic(_summary(run, len(worked.rows), worked.new_weights is not None), tables)


def _without_dust(gradient: Floats, values: Floats) -> Floats:
    """Errors that cancel by hand leave 1e-17 in a computer, which Adam enlarges to 1e-9."""
    cancels = np.abs(gradient) < 1e-14 * np.abs(gradient).max()
    return np.where(cancels & (np.abs(values) < 1e-7), 0.0, values)


def _rows_shown(batch: int) -> int:
    return batch if batch <= _FEW_ROWS else _FIRST_ROWS


def _terms_shown(run: Run) -> int:
    """The intercept is one of them."""
    return len(run.terms) + 1 if len(run.terms) < _FEW_TERMS else _FIRST_TERMS


def _gradient_formulas(run: Run, batch: int) -> tuple[str, str]:
    """Of the loss, and of the penalty. s is the rows' weights."""
    settings, part = run.settings, run.prepared.training
    gradient = "G = Xᵀ (s ∘ E)" if run.is_weighted else "G = Xᵀ E"
    share, rows = settings.l1_ratio, len(part.y)
    pull = f"({share:g} sign(W) + {1 - share:g} W)" if share else "W"
    if settings.gradient == "sum" and run.solver.is_descent:
        return gradient, f"R = {pull} / C" + (f" × {batch}/{rows}" if batch < rows else "")
    of_batch, of_all = str(batch), str(rows)
    if run.is_weighted:
        # A batch stands for its share of all the weight, whatever its own rows weigh.
        of_batch, of_all = f"(Σs × {batch}/{rows})" if batch < rows else "Σs", "Σs"
    return f"{gradient} / {of_batch}", f"R = {pull} / (C × {of_all})"


def _summary(run: Run, batch: int, has_update: bool) -> Message:
    settings, solver = run.settings, run.solver
    said: list[Message] = [
        Plural(
            "At iteration {iteration:,}, the gradient comes from {count:,} row.",
            "At iteration {iteration:,}, the gradient comes from {count:,} rows.",
            batch,
            iteration=run.step.iteration,
        )
    ]
    held_out = len(run.prepared.test.y)
    if held_out and len(run.prepared.training.y) <= _FEW_ROWS:
        said.append(
            Plural(
                "{count:,} row is held out; Textbook trains on every row.",
                "{count:,} rows are held out; Textbook trains on every row.",
                held_out,
            )
        )
    if batch > _rows_shown(batch):
        said.append(Message("The first {count} rows are shown.", count=_FIRST_ROWS))
    if len(run.terms) >= _terms_shown(run):
        said.append(
            Message(
                "The first {count} of {all:,} terms are shown.",
                count=_FIRST_TERMS,
                all=len(run.terms) + 1,
            )
        )
    if settings.standardize:
        said.append(Message("X and W are as the solver sees them, after standardising."))
    if run.model.has_ties:
        said.append(
            Message(
                "All outputs share each term's weight, so its row of Xᵀ E is added up across them."
            )
        )
    if run.is_weighted:
        said.append(row_weight_meaning(run))
    if not solver.is_descent:
        said.append(
            Message(
                "This solver turns the gradient into a step in its own way. "
                "Choose gradient descent to see an update."
            )
        )
    elif not has_update:
        said.append(Message("The run has ended: press Back or Reset to see an update."))
    elif settings.step_unit == "pass" and solver.is_stochastic:
        said.append(
            Message("This is the pass's first update; under More, a step can be one row or batch.")
        )
    return sentences(*said)
