"""One update with all its intermediate numbers, for a reader who wants to check them by hand."""

from dataclasses import dataclass

import numpy as np

from linclass.arrays import Floats, Indices
from linclass.fit.descent import Descent
from linclass.fit.objective import steepest_slope
from linclass.fit.steps import Step


@dataclass(frozen=True)
class WorkedStep:
    """Laid out as textbooks do: (rows x outputs), and (1 + features) x outputs for weights."""

    rows: Indices
    targets: Floats
    scores: Floats
    outputs: Floats
    error: Floats
    gradient: Floats
    """The whole gradient, penalty included."""
    penalty_gradient: Floats
    rate: float | None
    new_weights: Floats | None


def work_through(descent: Descent, step: Step) -> WorkedStep:
    problem = descent.problem
    weights = np.column_stack([step.intercept, step.coef])
    derived = descent.derive(weights, step.next_rows)
    rows = np.arange(len(problem.X), dtype=np.intp) if step.next_rows is None else step.next_rows
    l1 = np.append(0.0, np.full(problem.X.shape[1], problem.l1))
    gradient = steepest_slope(derived.gradient, weights, l1)
    l1_gradient = gradient - derived.gradient
    return WorkedStep(
        rows=rows,
        targets=problem.targets[:, rows].T,
        scores=derived.scores.T,
        outputs=derived.outputs.T,
        error=derived.error.T,
        gradient=gradient.T,
        penalty_gradient=(derived.penalty_gradient + l1_gradient).T,
        rate=step.next_rate,
        new_weights=None if step.next_rate is None else (weights - step.next_rate * gradient).T,
    )
