"""A run in words: the same sentences in the page, the terminal and the report."""

import math
from collections.abc import Callable

from linclass.core.formats import number
from linclass.core.messages import Message, Plural, quote, sentences, series
from linclass.core.names import breadth
from linclass.experiment.run import Run

_MOST_TERMS_IN_EQUATION = 6
_MOST_LETTERS_OF_TERMS = 72
_LONGEST_FORMULA_IN_LABEL = 40


def method(run: Run) -> Message:
    family = run.model.rule.family
    weighed = Message("The classes are weighted.") if run.settings.class_weight else None
    if family.has_closed_form:
        return sentences(Message("{model}.", model=family.title), weighed)
    fitted = Message("{model} by {solver}.", model=family.title, solver=run.solver.title)
    return sentences(fitted, weighed, penalty(run))


def penalty(run: Run) -> Message:
    if run.model.covariance and run.settings.firth:
        return Message("The estimates have Firth's correction.")
    if math.isinf(run.C):
        return Message("There is no penalty.")
    share = run.settings.l1_ratio
    name = {0.0: "L2", 1.0: "L1"}.get(share) or Message(
        "{l1:.0%} L1, {l2:.0%} L2", l1=share, l2=1 - share
    )
    if run.settings.standardize:
        given = Message(
            "The penalty is {name} with C = {C:g}, on standardised numbers.", name=name, C=run.C
        )
    else:
        given = Message(
            "The penalty is {name} with C = {C:g}, on unscaled numbers.", name=name, C=run.C
        )
    return sentences(given, Message("Cross-validation chose C.") if run.choice else None)


def objective(run: Run) -> Message:
    if run.model.rule.family.has_closed_form:
        return Message(
            "This model minimises no loss. Its mean log loss is {loss}.", loss=number(run.loss)
        )
    return Message(
        "Objective {objective} = loss {loss} + penalty {penalty}.",
        objective=number(run.objective),
        loss=number(run.loss),
        penalty=number(run.penalty),
    )


def units(run: Run) -> Message:
    if run.model.spec.in_own_units:
        return Message("Weights are in the data's own units.")
    return Message("z(x) is x less its training mean, over its standard deviation.")


def cut_points(run: Run, write: Callable[[float], str] = number) -> Message | None:
    if (cuts := run.model.cut_points) is None:
        return None
    return Message(
        "The cut points, or minus the intercepts, are {cuts}. Positive weights raise the class.",
        cuts=series(map(write, cuts.tolist())),
    )


def status(run: Run) -> Message:
    step, count = run.step, run.step.iteration
    if run.typed:
        return Message("Weights typed over")
    if run.model.covariance:
        return Message("The reported model")
    if step.ending is None:
        return (
            Message("Paused at iteration {count:,}", count=count)
            if count
            else Message("At the start")
        )
    if run.model.rule.family.has_closed_form:
        return Message("Solved in closed form")
    if step.ending == "converged":
        return Plural(
            "Converged after {count:,} iteration", "Converged after {count:,} iterations", count
        )
    if step.ending == "diverged":
        return Plural(
            "Diverged after {count:,} iteration", "Diverged after {count:,} iterations", count
        )
    if run.settings.tol == 0:
        return Plural(
            "Finished after {count:,} iteration", "Finished after {count:,} iterations", count
        )
    if step.unbounded:
        return Plural(
            "No optimum; stopped after {count:,} iteration",
            "No optimum; stopped after {count:,} iterations",
            count,
        )
    return Plural(
        "Stopped short after {count:,} iteration", "Stopped short after {count:,} iterations", count
    )


def short_label(run: Run) -> Message:
    """Enough to tell pinned runs apart."""
    settings, solver = run.settings, run.solver
    parts: list[object] = [solver.name]
    if solver.is_descent and settings.schedule == "decay":
        parts.append(Message("rate {rate:g} decaying", rate=settings.learning_rate))
    elif solver.is_descent:
        parts.append(Message("rate {rate:g}", rate=settings.learning_rate))
    if solver.is_stochastic:
        parts.append(Message("batch {size}", size=solver.batch_size))
    if run.model.covariance:
        parts = [Message("reported")]
    if settings.model != "auto":
        parts.append(settings.model)
    if formula := settings.terms:
        half = _LONGEST_FORMULA_IN_LABEL // 2
        parts.append(formula if len(formula) <= 2 * half else f"{formula[:half]}…{formula[-half:]}")
    elif settings.degree > 1:
        parts.append(Message("degree {degree}", degree=settings.degree))
    if run.model.rule.family.has_closed_form:
        return series(parts[1:])
    if run.C != 1:
        parts.append(Message("no penalty") if math.isinf(run.C) else f"C {run.C:g}")
    if settings.l1_ratio:
        parts.append(f"{settings.l1_ratio:.0%} L1")
    if run.step.ending == "diverged":
        parts.append(Message("diverged"))
    return series(parts)


def equation(run: Run) -> Message | None:
    """The boundary of a two-class model, if it is short enough to read."""
    model = run.model
    rule = model.rule
    if rule.class_count > 2 or rule.boundary is None or len(model.terms) > _MOST_TERMS_IN_EQUATION:
        return None
    if sum(map(breadth, model.terms)) > _MOST_LETTERS_OF_TERMS:
        return None
    weights = model.weights.tolist()
    lead = weights[0] if len(weights) == 1 else [b - a for a, b in zip(*weights, strict=True)]
    if not any(lead[1:]):
        return None
    # Far from zero, terms nearly cancel, and more of their digits matter.
    offsets = [abs(it.low) / (it.high - it.low) for it in model.spec.columns if it.high > it.low]
    digits = 4 + int(model.spec.highest_order * math.log10(max([1.0, *offsets])))
    left = f"{lead[0]:.{digits}g}"
    for weight, term in zip(lead[1:], model.terms, strict=True):
        name = f"[{term}]" if "=" in term else term
        left += f" {'-' if weight < 0 else '+'} {abs(weight):.{digits}g}·{name}"
    return Message(
        "Boundary: {left} = {cut:.4g}, with {positive} where it is greater.",
        left=left,
        cut=rule.boundary,
        positive=quote(model.classes[1]),
    )
