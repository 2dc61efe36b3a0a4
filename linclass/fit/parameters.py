"""From a classifier's parameters and a caller's arrays to a checked Problem and its solver."""

from collections.abc import Container, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.arrays import Floats
from linclass.core.matrix import Matrix, Sparse
from linclass.core.messages import Fix, InputError, Message, sentences
from linclass.core.options import Option, options_of
from linclass.fit import inputs
from linclass.fit.families import FAMILIES, Family
from linclass.fit.inputs import Labels
from linclass.fit.options import FIT_INTERCEPT, RANDOM_STATE, FitOptions
from linclass.fit.problem import Problem
from linclass.fit.solver import DESCENT_SOLVERS, MODEL_NEEDS, SOLVERS, Solver, suitable_methods
from linclass.fit.solvers.closed_form import ClosedForm

_OPTIONS = options_of(FitOptions) | {"random_state": RANDOM_STATE, "fit_intercept": FIT_INTERCEPT}


def make_problem(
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
    family = choose_family(parameters["model"], len(classes))
    if family.shares_slopes and len(classes) > 2 and stream_classes is None:
        classes = inputs.in_rising_order(classes, y)
    indices = inputs.class_indices(labels, classes)

    weights = inputs.as_sample_weights(sample_weight, len(matrix))
    totals = np.bincount(indices, weights, len(classes)).astype(np.float64)
    factors = inputs.class_weights(parameters["class_weight"], classes, totals)
    if not (totals * factors).any():
        raise weightless_class_error(classes, indices[0])

    penalty = float(parameters["C"]), float(parameters["l1_ratio"])
    if not family.takes_penalty:
        penalty = np.inf, 0.0
    if isinstance(block := matrix.blocks[0], Sparse):
        matrix = Matrix(block.parted())
    rows = matrix, indices, len(classes), weights * factors[indices]
    problem = Problem(*rows, family, *penalty, bool(parameters["fit_intercept"]))
    needs_every_class = problem.has_ties or family.has_closed_form
    if needs_every_class and stream_classes is None and problem.weightless_classes.size:
        raise weightless_class_error(classes, problem.weightless_classes[0])
    return problem, classes


def weightless_class_error(classes: Labels, index: int) -> InputError:
    return InputError(
        Message(
            "Every row of class {name!r} has weight 0, so it cannot be learned.",
            name=classes.tolist()[index],
        )
    )


def check_parameters(parameters: Mapping[str, Any]) -> None:
    for name, option in _OPTIONS.items():
        # Here class weights are keyed by y's own labels, so they are checked along with y.
        if name not in parameters or option.type == "class weights":
            continue
        value = parameters[name]
        if option is RANDOM_STATE and (value is None or _is_generator(value)):
            continue
        may_be_none = getattr(FitOptions, name, False) is None
        if not ((value is None and may_be_none) or _is_allowed(value, option)):
            raise InputError(
                Message(
                    "{setting} must be {expected}, not {given!r}.",
                    setting=name,
                    expected=option.expected,
                    given=value,
                )
            )


def _is_allowed(value: Any, option: Option) -> bool:
    """Whether the value will do as it is. Unlike a setting, a parameter is not read from text."""
    if option.type == "flag":
        return value in (True, False)
    kind = {"integer": Integral, "number": Real}.get(option.type, str)
    if not isinstance(value, kind):
        return False
    try:
        option.check(int(value) if isinstance(value, bool) else value)
    except InputError:
        return False
    return True


def _is_generator(random_state: object) -> bool:
    # Asking isinstance would load numpy.random, which the page would have to fetch.
    return hasattr(random_state, "bytes")


def seed_of(random_state: Any) -> int | None:
    """The seed. A NumPy RandomState or Generator gives a new seed each time."""
    return int.from_bytes(random_state.bytes(4)) if _is_generator(random_state) else random_state


def choose_family(model: str, class_count: int, among: Container[str] = FAMILIES) -> Family:
    able = [it for it in FAMILIES.values() if class_count <= it.most_classes and it.name in among]
    able.sort(key=lambda it: (not it.is_automatic, it.place))
    family = able[0] if model == "auto" else FAMILIES[model]
    if family not in able:
        raise InputError(
            Message(
                "The {model} model tells two classes apart, but there are {count:,}.",
                model=model,
                count=class_count,
            ),
            *(Fix(it.offer, {"model": it.name}) for it in able if it.offer),
        )
    return family


def choose_solver(solver: str, problem: Problem, batch_size: int | None) -> Solver:
    family = problem.family
    for it in (*MODEL_NEEDS, *(ClosedForm.needs if family.has_closed_form else ())):
        if not it.is_met(problem):
            raise InputError(it.refusal(solver, problem), *it.fixes)
    if family.has_closed_form:
        if solver != "auto":
            text = Message("The {model} model takes only the auto solver.", model=family.name)
            raise InputError(text)
        return ClosedForm()
    suitable = suitable_methods(problem)
    if solver == "auto":
        # If none suits, the one with the fewest needs explains why.
        method = suitable[0] if suitable else min(SOLVERS.values(), key=lambda it: len(it.needs))
    else:
        method = SOLVERS[solver]
    if need := method.unmet_need(problem):
        refusal = need.refusal(method.name, problem)
        if not suitable:
            raise InputError(sentences(refusal, Message("No other solver suits.")), *need.fixes)
        raise InputError(
            sentences(refusal, Message("The auto solver picks one that suits.")),
            Fix(Message("Choose the solver for me"), {"solver": "auto"}),
            *need.fixes,
        )
    return method(batch_size)


def check_start(family: Family, intercept: Floats, *fixes: Fix) -> None:
    if not family.is_in_order(intercept):
        text = Message("The cut points must rise, so each intercept must be below the one before.")
        raise InputError(text, *fixes)


def automatic_descent(model: str) -> str | None:
    """The rule of descent that the solver "auto" is for this model, on any table."""
    family = FAMILIES.get(model)
    if family is None or (family.has_hessian and not family.favourite_solver):
        return None
    solver = family.favourite_solver or DESCENT_SOLVERS[0]
    return solver if solver in DESCENT_SOLVERS else None


def streaming_solver(solver: str) -> str | None:
    """The solver that partial_fit uses, if there is one: it must take its rows in batches."""
    if solver == "auto":
        return next(name for name, method in SOLVERS.items() if method.usual_batch_size)
    return solver if solver in SOLVERS and SOLVERS[solver].takes_batches else None
