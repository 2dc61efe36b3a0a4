"""From a classifier's parameters and a caller's arrays to a checked Problem."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass.fit import inputs
from linclass.fit.inputs import Labels
from linclass.fit.parameters import check_parameters, choose_family
from linclass.fit.problem import Problem
from linclass.matrix import Matrix, Sparse
from linclass.messages import InputError, Message
from linclass.picking import looked_up


def pose(
    parameters: Mapping[str, Any],
    X: ArrayLike | Matrix,
    y: ArrayLike,
    sample_weight: ArrayLike | None,
    stream_classes: Labels | None = None,
) -> tuple[Problem, Labels]:
    """The problem and its classes. A stream's chunk may lack some classes."""
    check_parameters(parameters)
    matrix = inputs.as_matrix(X)
    labels = inputs.as_labels(y, len(matrix))
    classes = inputs.find_classes(labels) if stream_classes is None else stream_classes
    indices = inputs.class_indices(labels, classes)
    family = choose_family(parameters["model"], len(classes))

    weights = inputs.as_sample_weights(sample_weight, len(matrix))
    totals = np.bincount(indices, weights, len(classes)).astype(np.float64)
    factors = inputs.class_weights(parameters["class_weight"], classes, totals)
    if not (totals * factors).any():
        raise weightless(classes, indices[0])

    penalty = float(parameters["C"]), float(parameters["l1_ratio"])
    if family.counts_only_mistakes:
        penalty = np.inf, 0.0
    if isinstance(block := matrix.blocks[0], Sparse):
        matrix = Matrix(block.parted())
    rows = matrix, indices, len(classes), weights * looked_up(factors, indices)
    return Problem(*rows, family, *penalty, bool(parameters["fit_intercept"])), classes


def weightless(classes: Labels, index: int) -> InputError:
    return InputError(
        Message(
            "Every row of class {name!r} has weight 0, so it cannot be learned.",
            name=classes.tolist()[index],
        )
    )
