"""A warm start for L-BFGS in a long table, from a rough fit to a sample of the rows.

It saves a quarter of cross-validating 200,000 rows in the browser.
"""

import numpy as np

from linclass.core.jobs import Working
from linclass.fit.solvers.iteration import iterate
from linclass.fit.solvers.lbfgs import Lbfgs
from linclass.fit.solvers.objective import Objective, Point
from linclass.fit.solvers.preconditioner import Preconditioners, scattered

ROWS_PER_WEIGHT, FEWEST_ROWS = 100, 4000
ROUGH_TOL, MOST_ITERATIONS = 0.2, 5


def subsample_start(objective: Objective) -> Working[Point | None]:
    """The start, or None if the table is short or the sample misleads."""
    rows, (outputs, terms) = len(objective.normalised_weights), objective.shape
    size = max(ROWS_PER_WEIGHT * outputs * terms, FEWEST_ROWS)
    if rows < 8 * size or objective.has_l1 or not objective.l2[1:].all():
        return None
    chosen = (scattered(size) * rows).astype(np.intp)
    total = objective.normalised_weights[chosen].sum()
    if not total:
        return None
    # It is fitted as if there were no other rows, so the penalty weighs more.
    normalised_weights, l1, l2 = (
        it / total for it in (objective.normalised_weights[chosen], objective.l1, objective.l2)
    )
    columns, targets = objective.columns.of_rows(chosen), objective.targets[:, chosen]
    sample = Objective(objective.family, columns, targets, normalised_weights, l1, l2)
    method = Lbfgs(sample, Preconditioners())
    point = at_zero = yield from sample.at_zero()
    for number in range(1, MOST_ITERATIONS + 1):
        point, found = yield from iterate(sample, method, point, number)
        if found.decrement < ROUGH_TOL:
            break
    start = yield from objective.at(point.weights)
    return start if start.value < at_zero.value else None  # An outlier may not have been drawn.
