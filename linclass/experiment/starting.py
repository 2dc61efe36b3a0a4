"""The setting `start_weights`: a run's first weights, as text in the data's own units."""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Fix, InputError, Message
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.fit import Step
from linclass.fit.parameters import choose_family

LARGEST = 1e30


def starting_step(prepared: Prepared, settings: Settings) -> Step | None:
    if not settings.start_weights:
        return None
    from linclass.read.printed_weights import readings

    family = choose_family(settings.model, len(prepared.classes))
    outputs, terms = family.output_count(len(prepared.classes)), 1 + len(prepared.spec.names)
    for given in readings(settings.start_weights):
        if len(given.values) == outputs * terms and np.abs(given.values).max() <= LARGEST:
            own = given.values.reshape(outputs, terms)
            coef, intercept = prepared.spec.scaling.from_own_units(own[:, 1:], own[:, 0])
            return Step(0, coef, intercept, loss=None)
    raise InputError(
        Message(
            "This model starts from {count:,} numbers, none beyond {largest:g}: for each output, "
            "its intercept and then its weights.",
            count=outputs * terms,
            largest=LARGEST,
        ),
        Fix(Message("Use the usual start"), {"start_weights": None}),
    )


def as_setting(prepared: Prepared, weights: Floats) -> str:
    coef, intercept = prepared.spec.scaling.to_own_units(weights[:, 1:], weights[:, 0])
    return ", ".join(f"{it:.12g}" for it in np.column_stack([intercept, coef]).ravel().tolist())
