"""The weights that `train` shows are the optimum's, by a Newton's method written out here."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linclass
from tests.fit.cases import with_categories

TABLES = {
    "a rare outcome, a weak penalty": ({"rows": 8000, "levels": [400], "rarity": 4}, {"C": 1e4}),
    "crossed categories": ({"rows": 5000, "levels": [250, 150], "rarity": 3}, {"C": 100}),
    "nested categories": (
        {"rows": 5000, "levels": [300, 100, 10], "nested": True, "rarity": 3},
        {"C": 1e4},
    ),
    "rare classes": ({"rows": 3000, "levels": [120], "classes": 4, "rarity": 3}, {"C": 1e3}),
    "many numbers": ({"rows": 1200, "levels": [], "numbers": 210, "classes": 3}, {"C": 1}),
    "a product of categories": (
        {"rows": 3000, "levels": [25, 25], "rarity": 3},
        {"C": 100, "terms": "x0 + x1 + c0*c1"},
    ),
}


def as_text(X, y):
    numbers, *categories = X.blocks
    # Small units magnify the weights that are shown.
    units = np.logspace(-4, 1, len(numbers.columns))
    columns = {f"x{at}": it for at, it in enumerate((numbers.values * units + units).T)}
    cells = {name: [f"{it:.9f}" for it in column] for name, column in columns.items()}
    cells |= {f"c{at}": [f"v{it}" for it in block.codes] for at, block in enumerate(categories)}
    cells["label"] = [f"class{it}" for it in y]
    return "\n".join(map(",".join, [cells, *zip(*cells.values(), strict=True)]))


def optimum_from(weights, X, y, C):
    """The objective is convex, so where Newton's steps vanish is the optimum from any start."""
    X, outputs = np.column_stack([np.ones(len(y)), X]), len(weights)
    penalty = np.tile(np.append(0, np.full(X.shape[1] - 1, 1 / C)), outputs)
    for _ in range(8):
        logits = X @ weights.T
        if outputs == 1:
            logits = np.column_stack([np.zeros(len(y)), logits])
        P = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        error, P = (P - np.eye(P.shape[1])[y])[:, -outputs:], P[:, -outputs:]
        pairs = [
            [X.T * (P[:, k] * ((k == m) - P[:, m])) @ X for m in range(outputs)]
            for k in range(outputs)
        ]
        hessian = np.block(pairs) + np.diag(penalty)
        if outputs > 1:
            hessian[:: X.shape[1], :: X.shape[1]] += 1  # Softmax's free constant stays put.
        step = np.linalg.solve(hessian, (error.T @ X).ravel() + penalty * weights.ravel())
        weights = weights - step.reshape(weights.shape)
        if np.abs(step).max() < 1e-7:
            return weights
    raise AssertionError("The weights were too far out for plain Newton steps.")


@pytest.mark.parametrize("kind", TABLES)
def test_the_weights_shown_are_the_optimums(kind):
    shape, settings = TABLES[kind]
    run = linclass.train(
        as_text(*with_categories(**shape)), label="label", group="", holdout=0, **settings
    )
    assert run.converged
    part, found = run.prepared.training, np.column_stack([run.step.intercept, run.step.coef])
    best = optimum_from(found, part.X.dense(), part.y, settings["C"])
    coef, intercept = run.prepared.spec.scaling.to_own_units(best[:, 1:], best[:, 0])
    assert_allclose(run.coef, coef, rtol=0, atol=0.005)
    assert_allclose(run.intercept, intercept, rtol=0, atol=0.005)
