"""The numbers behind the softmax and sigmoid explorer."""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.formats import aligned, number
from linclass.core.messages import Message
from linclass.core.sections import ResultTable
from linclass.fit import FAMILIES, DecisionRule

CLASSES = ("A", "B", "C")
LOGIT_RANGE = 5.0


@dataclass(frozen=True)
class Exploration:
    """What softmax and the sigmoid make of three logits."""

    table: ResultTable
    softmax: list[float]
    sigmoid: list[float]
    sweep: list[float]
    """Values of the first logit, before scaling."""
    softmax_curves: list[list[float]]
    """Each class's probability along the sweep, with the other logits held."""
    sigmoid_curve: list[float]


def explore(logits: Floats, scale: float, decimals: int) -> Exploration:
    sweep = np.linspace(-LOGIT_RANGE, LOGIT_RANGE, 201)
    swept = np.tile(logits, (len(sweep), 1))
    swept[:, 0] = sweep
    softmax, sigmoid = (DecisionRule(FAMILIES[name], len(logits)) for name in ("softmax", "ovr"))
    scaled = scale * logits[None]
    shared, own = softmax.outputs(scaled)[0].tolist(), sigmoid.outputs(scaled)[0].tolist()
    table = ResultTable(
        [Message("Class"), Message("Score"), Message("Softmax"), Message("Sigmoid")],
        [
            [name, number(scaled[0, k], 4), aligned(shared[k], decimals), aligned(own[k], decimals)]
            for k, name in enumerate(CLASSES)
        ],
        name=Message("Explorer outputs"),
        row_classes=range(len(CLASSES)),
    )
    return Exploration(
        table,
        softmax=shared,
        sigmoid=own,
        sweep=sweep.tolist(),
        softmax_curves=softmax.outputs(scale * swept).T.tolist(),
        sigmoid_curve=sigmoid.outputs(scale * swept)[:, 0].tolist(),
    )
