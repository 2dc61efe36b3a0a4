"""The runs of descent that courses set, all replayed at once to see where they pass.

This only suggests settings. The ordinary solver then has to reproduce the weights with them.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.products import inner, matmul
from linclass.experiment.prepared import Prepared
from linclass.fit import Family

Recipe = dict[str, Any]
"""Settings."""

_RATES = (1e-4, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)
_STARTS = (0.0, 1.0)
_PASSES = {*range(1, 11), 15, 20, 25, 30, 40, 50, 150, 250, *range(100, 1001, 100), 1500, 2000}
# The budget of one replay, in logits and in updates, keeps it to about a second.
_MOST_LOGITS, _MOST_UPDATES = 25_000_000, 30_000

ALL_ROWS: list[Recipe] = [
    {"solver": "gd", "learning_rate": rate, "gradient": gradient, "start": start}
    for gradient, start in (("mean", 0.0), ("sum", 1.0), ("sum", 0.0), ("mean", 1.0))
    for rate in _RATES
]
_IN_ORDER: Recipe = {"solver": "sgd", "shuffle": False, "gradient": "sum"}
_DECAYING: Recipe = {"schedule": "decay", "rate_floor": 0.01}
ROW_BY_ROW: list[Recipe] = [
    _IN_ORDER | more | {"learning_rate": rate, "start": start}
    for more, rates in (({}, (0.001, 0.01, 0.1, 1.0)), (_DECAYING, (1.0, 2.0, 4.0, 10.0)))
    for start, rate in product(_STARTS, rates)
]


def replay(
    recipes: list[Recipe], prepared: Prepared, family: Family
) -> Iterator[tuple[int, Floats] | None]:
    """After each round number of passes, that number and (recipes x outputs x terms).

    None is a chance to pause. The recipes share their solver.
    """
    part, count = prepared.training, len(recipes)
    targets = family.targets(part.y, len(prepared.classes))
    (outputs, rows), terms = targets.shape, 1 + part.X.shape[1]
    batch = rows if recipes[0]["solver"] == "gd" else 1
    cost = count * outputs * rows * (1 + terms // 16)
    passes = min(max(_PASSES), _MOST_LOGITS // cost, _MOST_UPDATES * batch // rows)
    if not passes:
        return

    def each(name: str, usual: object = 0.0) -> Floats:
        return np.array([it.get(name, usual) for it in recipes])[:, None]

    rates = each("learning_rate") / np.where(each("gradient") == "mean", batch, 1)
    decays, floors = each("schedule", "") == "decay", each("rate_floor")
    X = np.vstack([np.ones(rows), part.X.dense().T])
    row_weights = np.ones(rows) if part.weights is None else part.weights
    batches = [
        (X[:, at], np.tile(targets[:, at], count), row_weights[at])
        for at in (slice(start, start + batch) for start in range(0, rows, batch))
    ]
    weights = np.tile(each("start"), (outputs, 1, terms))
    for done in range(passes):
        with np.errstate(all="ignore"):
            for update, (columns, tiled_targets, sizes) in enumerate(batches):
                logits = matmul(weights.reshape(-1, terms), columns).reshape(outputs, -1)
                error = family.gradient(logits, tiled_targets).reshape(-1, batch) * sizes
                rate = rates / (1 + decays * (done + update)) + floors
                weights = weights - rate * inner(error, columns).reshape(weights.shape)
        yield (done + 1, weights.transpose(1, 0, 2)) if done + 1 in _PASSES else None
