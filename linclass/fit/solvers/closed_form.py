"""The solver of a family whose weights follow from the classes' means and scatter."""

from collections.abc import Iterator

import numpy as np

from linclass.core.messages import Fix, Message
from linclass.core.products import matmul
from linclass.fit.problem import Problem
from linclass.fit.solver import Need, Solver, SolverOptions
from linclass.fit.solvers.minimize import scaled_objective
from linclass.fit.solvers.scaled import scaling
from linclass.fit.steps import Step

MOST_TERMS = 1000
SOLVED = Message("The weights come from a formula, with no iterations.")


class ClosedForm(Solver):
    """It is no choice of the `solver` setting: such a family takes no other."""

    name = "closed-form"
    title = Message("its closed form")
    needs = (
        Need(
            lambda problem: problem.X.shape[1] <= MOST_TERMS,
            lambda _, problem: Message(
                "The {model} model takes at most {most:,} terms.",
                model=problem.family.name,
                most=MOST_TERMS,
            ),
            [Fix(Message("Use logistic regression"), {"model": "auto"})],
        ),
    )

    def solve(self, problem: Problem, options: SolverOptions) -> Iterator[Step | None]:
        """Its one Step is both the first and the last, whatever the start."""
        scaled = yield from scaling(problem)
        terms = scaled.columns.term_count
        sums, squares = np.zeros((problem.class_count, terms)), np.zeros((terms, terms))
        for rows, X in scaled.columns.pieces(terms):
            sums += X.transpose_times(problem.targets[:, rows] * problem.row_weights[rows])
            squares += X.gram(problem.row_weights[rows])
            yield None
        counts, means = sums[:, 0], sums[:, 1:] / sums[:, :1]
        scatter = squares[1:, 1:] - matmul(counts * means.T, means)
        weights = problem.family.closed_form(counts, means, scatter)
        point = yield from scaled_objective(problem, scaled, problem.targets).at(weights)
        yield Step(0, *scaled.to_own_units(weights), point.loss, "converged", SOLVED)
