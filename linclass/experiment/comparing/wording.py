"""A convention in words."""

import math

from linclass.core.messages import Message, Plural, quote, sentences
from linclass.experiment.run import Run


def convention(run: Run) -> Message:
    positive = Message("The positive class is {name}.", name=quote(run.classes[-1]))
    held_out = Message("{share:.0%} of the rows are held out.", share=run.settings.holdout)
    return sentences(
        _model(run),
        _penalty(run),
        Message("The classes are weighted to count equally.")
        if run.settings.class_weight == "balanced"
        else None,
        _descent(run),
        Message("The terms go up to degree {degree}.", degree=run.settings.degree)
        if run.settings.degree > 1
        else None,
        positive if len(run.step.coef) == 1 else None,
        held_out if len(run.prepared.test.y) else None,
    )


def _model(run: Run) -> Message:
    model = run.model.rule.family.title
    if run.settings.standardize:
        return Message("{model} on standardised columns.", model=model)
    return Message("{model} on the columns as they are.", model=model)


def _penalty(run: Run) -> Message:
    settings = run.settings
    if math.isinf(run.C):
        return Message("There is no penalty.")
    if settings.l1_ratio:
        return Message("The penalty is {l1:.0%} L1, with C = {C:g}.", l1=settings.l1_ratio, C=run.C)
    if run.C == 1:
        return Message("The penalty is L2 with C = 1, which is scikit-learn's default.")
    return Message(
        "The penalty is L2 with C = {C:g}, or λ = {inverse:g}.", C=run.C, inverse=1 / run.C
    )


def _descent(run: Run) -> Message | None:
    settings, method = run.settings, run.solver
    if not method.is_descent:
        return None
    passes = Plural(
        "It stops after {count:,} pass of {solver} at rate {rate:g}, from weights of {start:g}.",
        "It stops after {count:,} passes of {solver} at rate {rate:g}, from weights of {start:g}.",
        run.step.iteration,
        solver=method.title,
        rate=settings.learning_rate,
        start=settings.start,
    )
    if method.batch_size == 1 and not settings.shuffle:
        rows = Message("The rows come one at a time, in the table's order.")
    elif settings.gradient == "sum":
        rows = Message("The gradient is summed over the rows.")
    else:
        rows = Message("The gradient is the mean over the rows.")
    decay = Message(
        "The rate is divided by 1 + pass + row, and {floor:g} is added.", floor=settings.rate_floor
    )
    return sentences(passes, rows, decay if settings.schedule == "decay" else None)
