"""What the user may say about a fit."""

import math
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from linclass.core.messages import Message, series
from linclass.core.options import Condition, Option, option
from linclass.fit import rules  # noqa: F401  Importing them registers them.
from linclass.fit.families import MODEL_CHOICES
from linclass.fit.families.family import ITERATIVE_MODELS, PENALISED_MODELS
from linclass.fit.solver import BATCH_SOLVERS, DESCENT_SOLVERS, SOLVER_CHOICES
from linclass.fit.solvers import second_order  # noqa: F401

_FINITE = sys.float_info.max


def _with_solvers(names: list[str]) -> Condition:
    sentence = Message("It applies when the solver is {name}.", name=names[0])
    if len(names) > 1:
        sentence = Message(
            "It applies when the solver is {names} or {last}.",
            names=series(names[:-1]),
            last=names[-1],
        )
    return Condition("solver", names, sentence)


_DESCENT, _STOCHASTIC = _with_solvers(DESCENT_SOLVERS), _with_solvers(BATCH_SOLVERS)
_DECAYING = Condition("schedule", ("decay",), Message("It applies when the schedule is decay."))
_C_IS_GIVEN = Condition("choose_C", (False,), Message("C is being chosen by cross-validation."))
_PENALISED = Condition("model", PENALISED_MODELS, Message("This model takes no penalty."))
_ITERATIVE = Condition("model", ITERATIVE_MODELS, Message("This model has a closed form."))

RANDOM_STATE = Option("integer", Message("Seed"), Message("Fixes shuffling."), low=0, high=_FINITE)
"""LinearClassifier's own parameter. A table's Settings pass their seed for it."""
FIT_INTERCEPT = Option("flag", Message("Intercept"), Message("Without one, it stays at 0."))
"""LinearClassifier's own too. A table's model always has an intercept."""


@dataclass(frozen=True, kw_only=True)
class FitOptions:
    """The family, the penalty and the solver."""

    model: str = option(
        "auto",
        "choice",
        Message("Model"),
        Message("Automatic is logistic for two classes and softmax for more."),
        choices=MODEL_CHOICES,
    )
    solver: str = option(
        "auto",
        "choice",
        Message("Solver"),
        Message("Automatic needs no tuning."),
        choices=SOLVER_CHOICES,
        when=[_ITERATIVE],
    )
    C: float = option(
        1.0,
        "number",
        Message("C"),
        Message("The inverse of the penalty's strength; inf is no penalty."),
        low=1e-100,
        high=math.inf,
        when=[_PENALISED, _C_IS_GIVEN],
    )
    choose_C: bool = option(
        False,
        "flag",
        Message("Choose C"),
        Message("Choose C by cross-validation on the training rows."),
        when=[_PENALISED],
    )
    l1_ratio: float = option(
        0.0,
        "number",
        Message("L1 share"),
        Message("0 is the L2 penalty, 1 is L1, and between them is the elastic net."),
        low=0,
        high=1,
        when=[_PENALISED],
    )
    class_weight: str | Mapping[str, float] | None = option(
        None,
        "class weights",
        Message("Class weights"),
        Message("Balanced, or a weight for each class."),
    )
    max_iter: int | None = option(
        None,
        "integer",
        Message("Step limit"),
        Message("The most iterations; for descent, passes over the rows."),
        low=1,
        high=_FINITE,
        when=[_ITERATIVE],
    )
    tol: float | None = option(
        None,
        "number",
        Message("Tolerance"),
        Message("Stop when the scaled gradient is this small. With 0, descent runs every pass."),
        low=0,
        high=_FINITE,
        when=[_ITERATIVE],
    )
    learning_rate: float = option(
        0.1,
        "number",
        Message("Learning rate"),
        Message("The size of a descent step."),
        low=0,
        excludes_low=True,
        high=_FINITE,
        when=[_ITERATIVE, _DESCENT],
    )
    schedule: str = option(
        "constant",
        "choice",
        Message("Rate schedule"),
        Message("A decaying rate is rate / (1 + pass + update) + floor."),
        choices={"constant": Message("Constant"), "decay": Message("Decaying")},
        when=[_ITERATIVE, _DESCENT],
    )
    rate_floor: float = option(
        0.0,
        "number",
        Message("Rate floor"),
        Message("Added to a decaying rate."),
        low=0,
        high=_FINITE,
        when=[_ITERATIVE, _DESCENT, _DECAYING],
    )
    gradient: str = option(
        "mean",
        "choice",
        Message("Gradient"),
        Message("Average the gradient over the rows, or add it up."),
        choices={"mean": Message("Mean over rows"), "sum": Message("Sum over rows")},
        when=[_ITERATIVE, _DESCENT],
    )
    start: float = option(
        0.0,
        "number",
        Message("Starting weight"),
        Message("Every weight starts here."),
        low=-1e6,
        high=1e6,
        when=[_ITERATIVE, _DESCENT],
    )
    start_weights: str | None = option(
        None,
        "text",
        Message("Starting weights"),
        Message(
            "Start from these, in the data's own units: for each output, its intercept and then "
            "its weights, with commas between."
        ),
        when=[_ITERATIVE],
    )
    batch_size: int | None = option(
        None,
        "integer",
        Message("Batch size"),
        Message("Rows in each update. Stochastic descent takes one unless told otherwise."),
        low=1,
        high=_FINITE,
        when=[_ITERATIVE, _STOCHASTIC],
    )
    shuffle: bool = option(
        True,
        "flag",
        Message("Shuffle rows"),
        Message("Take the rows in a new order on each pass."),
        when=[_ITERATIVE, _STOCHASTIC],
    )
    step_unit: str = option(
        "pass",
        "choice",
        Message("Step unit"),
        Message("How far Step and Back move."),
        choices={"pass": Message("A pass over the rows"), "update": Message("One row or batch")},
        when=[_ITERATIVE, _STOCHASTIC],
    )
