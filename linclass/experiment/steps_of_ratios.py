"""The setting `per`: the step of a column for which its odds ratio is given."""

import math
from contextlib import suppress

from linclass.core.descriptive import standard_deviation
from linclass.core.messages import Fix, InputError, Message, quote
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.terms import ModelSpec
from linclass.terms.factors import Number


def columns_with_steps(spec: ModelSpec) -> list[str]:
    """The number columns that some term has as they stand."""
    factors = (it for term in spec.terms for it in term.factors)
    return list(dict.fromkeys(it.column for it in factors if isinstance(it, Number)))


def chosen_steps(prepared: Prepared, settings: Settings) -> dict[str, float]:
    """Each column's step, by its exact name."""
    dataset, cases, plain = prepared.dataset, prepared.training, columns_with_steps(prepared.spec)
    steps = {}
    for given, text in settings.per.items():
        others = {other: it for other, it in settings.per.items() if other != given}
        forget = Fix(Message("Forget this step"), {"per": others})
        at = dataset.table.find(given)
        if at is None or (name := dataset.table.names[at]) not in plain:
            cause = Message(
                "A step is for a number column that is a term as it stands, and {name} is none.",
                name=quote(given),
            )
            raise InputError(cause, forget)
        step = math.nan
        if text.strip().casefold() == "sd":
            step = standard_deviation(dataset.columns[at].values[cases.rows], cases.weights) or step
        else:
            with suppress(ValueError):
                step = float(text)
        if not 0 < abs(step) < 1e100:
            cause = Message(
                "The step of {name} must be a number other than 0, or sd, not {step}.",
                name=quote(name),
                step=quote(text),
            )
            raise InputError(cause, forget)
        steps[name] = step
    return steps
