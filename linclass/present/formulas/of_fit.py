"""Formulas for what is minimised, and for the step that lowers it."""

import math

import numpy as np

from linclass.core.formats import count, number
from linclass.core.messages import Message, sentences
from linclass.experiment.run import Run
from linclass.fit import Family
from linclass.fit.worked import WorkedStep
from linclass.present.formulas.worked import WorkedFormula, bracketed, value, worked
from linclass.present.row_losses import row_weight_meaning
from linclass.present.surface.landscape import weight_names
from linclass.present.typeset import live, typeset

_CLOSED_FORM = Message("This model has a closed form, and minimises no loss.")


def loss(run: Run, _row: int | None) -> WorkedFormula:
    cost = typeset("{−log p}") if run.model.rule.has_probabilities else Message("cost")
    if run.is_weighted:
        caption = Message("The loss L is the weighted mean cost of the training rows.")
        line = typeset("L = {Σ s ($cost)}/{Σ s} = $loss", cost=cost, loss=value(run.loss))
        return worked(sentences(caption, row_weight_meaning(run)), line)
    rows = len(run.prepared.training.y)
    line = typeset(
        "L = {Σ ($cost)}/n = $total/$n = $loss",
        cost=cost,
        total=value(run.loss * rows),
        n=live(count(rows)),
        loss=value(run.loss),
    )
    return worked(Message("The loss L is the mean cost of the n training rows."), line)


def objective(run: Run, _row: int | None) -> WorkedFormula:
    if run.model.rule.family.has_closed_form:
        return worked(_CLOSED_FORM)
    share = run.settings.l1_ratio
    size = {0.0: "λ/{2 n} Σ w^2", 1.0: "λ/{n} Σ |w|"}.get(share, "λ/{n} Σ ({1 − r}/2 w^2 + r |w|)")
    size = size.replace("n", "Σ s") if run.is_weighted else size
    caption = Message(
        "J is the loss plus the penalty, with λ = {strength}.",
        strength=number(1 / run.C, 3),
    )
    line = typeset(
        f"J = L + {size} = $loss + $penalty = $sum",
        loss=value(run.loss),
        penalty=value(run.penalty),
        sum=value(run.objective),
    )
    mixed = Message("r is the L1 share.") if 0 < share < 1 else None
    scaled = Message("Each w is that of a standardised term.") if run.settings.standardize else None
    weighed = row_weight_meaning(run) if run.is_weighted else None
    return worked(sentences(caption, scaled, mixed, weighed), line)


def _next_update(run: Run) -> tuple[WorkedStep, Message]:
    """With the words that say which weight stands for the rest: the last output's first."""
    step = run.worked_step()
    term = weight_names(run.model)[-len(run.terms)]
    if run.settings.standardize:
        return step, Message("w is the weight of {term}, standardised.", term=term)
    return step, Message("w is the weight of {term}.", term=term)


def gradient(run: Run, _row: int | None) -> WorkedFormula:
    family = run.model.rule.family
    if family.has_closed_form:
        return worked(_CLOSED_FORM)
    step, caption = _next_update(run)
    of_b, of_w = (value(it) for it in step.gradient[:2, -1])
    is_plain = math.isinf(run.C) and not run.is_weighted and run.settings.gradient == "mean"
    is_plain &= len(step.rows) == len(run.prepared.training.y)
    if not (is_plain and family.has_probabilities and family.error_formula == Family.error_formula):
        return worked(caption, typeset("g_b = $g", g=of_b), typeset("g_w = $g", g=of_w))
    return worked(
        caption,
        typeset("g_b = {∂L}/{∂b} = 1/n Σ {(p − y)} = $g", g=of_b),
        typeset("g_w = {∂L}/{∂w} = 1/n Σ {(p − y)} x = $g", g=of_w),
    )


def update(run: Run, _row: int | None) -> WorkedFormula:
    method = run.solver
    if run.model.rule.family.has_closed_form:
        return worked(_CLOSED_FORM)
    if not method.is_descent:
        return worked(Message("This formula needs gradient descent, or a solver like it."))
    step, caption = _next_update(run)
    if step.new_weights is None or step.rate is None:
        ended = Message("The run has ended: press Back or Reset to see an update.")
        slopes = (value(it) for it in step.gradient[:2, -1])
        return worked(
            sentences(ended, caption), *(typeset(f"g_{it} = $g", g=next(slopes)) for it in "bw")
        )
    before = np.array([run.step.intercept[-1], run.step.coef[-1, 0]])
    after, rate = step.new_weights[:2, -1], live(number(step.rate, 4))
    # A rule with a memory moves along something other than the gradient itself.
    along, moves = ("d", (before - after) / step.rate)
    if step.quantities:
        caption = sentences(caption, Message("The direction d remembers earlier gradients."))
    else:
        along, moves = "g", step.gradient[:2, -1]
    # The rate multiplies what rounding takes from the slope.
    decimals = 3 + (step.rate > 2) + (step.rate > 20)
    lines = (
        typeset(
            f"{it} ← {it} − η {along}_{it} = $old − $rate × $move = $new",
            old=value(old),
            rate=rate,
            move=bracketed(value(move, decimals)),
            new=value(new),
        )
        for it, old, move, new in zip("bw", before, moves, after, strict=True)
    )
    return worked(caption, *lines)
