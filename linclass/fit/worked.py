"""One update with all its intermediate numbers, for a reader who wants to check them by hand."""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.fit.problem import Problem
from linclass.fit.rules import Quantity, UpdateRule
from linclass.fit.solver import Solver, SolverOptions
from linclass.fit.solvers.descent import Descent
from linclass.fit.solvers.objective import pseudo_gradient
from linclass.fit.steps import Step


@dataclass(frozen=True)
class WorkedStep:
    """One update, laid out as in textbooks: (rows x outputs), and weights (terms x outputs)."""

    rows: Indices
    targets: Floats
    logits: Floats
    outputs: Floats
    error: Floats
    gradient: Floats
    """The whole gradient, penalty included."""
    penalty_gradient: Floats
    rate: float | None
    quantities: list[Quantity]
    """What the update rule works out on the way to the new weights."""
    new_weights: Floats | None
    update_formula: str
    """The formula of the new weights. It is empty when there are none."""


def work_through(problem: Problem, rule: Solver, options: SolverOptions, step: Step) -> WorkedStep:
    weights = np.column_stack([step.intercept, step.coef])
    batch = Descent(problem, rule, options).gradient(weights, step.next_rows)
    rows = np.arange(len(problem.X), dtype=np.intp) if step.next_rows is None else step.next_rows
    l1 = np.append(0.0, np.full(problem.X.shape[1], problem.l1))
    gradient = pseudo_gradient(batch.gradient, weights, l1)
    l1_gradient = gradient - batch.gradient
    new_weights, quantities, formula = None, [], ""
    if step.next_rate is not None and isinstance(rule, UpdateRule):
        new_weights, memory = rule.update(weights, gradient, step.next_rate, step.memory)
        quantities = [it._replace(values=it.values.T) for it in rule.quantities(memory)]
        formula = rule.formula.format(rate=f"{step.next_rate:.8g}")
    return WorkedStep(
        rows=rows,
        targets=problem.targets[:, rows].T,
        logits=batch.logits.T,
        outputs=problem.family.outputs(batch.logits).T,
        error=batch.logit_gradient.T,
        gradient=gradient.T,
        penalty_gradient=(batch.penalty_gradient + l1_gradient).T,
        rate=step.next_rate,
        quantities=quantities,
        new_weights=None if new_weights is None else new_weights.T,
        update_formula=formula,
    )
