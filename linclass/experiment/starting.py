"""The setting `start_weights`: a run's first weights, as text in the data's own units."""

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Fix, InputError, Message
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.fit import Family, Step
from linclass.fit.parameters import check_start, choose_family

LARGEST = 1e30
_USUAL = Fix(Message("Use the usual start"), {"start_weights": None})


def starting_step(prepared: Prepared, settings: Settings) -> Step | None:
    if not settings.start_weights or settings.why_idle("start_weights"):
        return None
    from linclass.read.printed_weights import readings

    family = choose_family(settings.model, len(prepared.classes))
    outputs, terms = family.output_count(len(prepared.classes)), 1 + len(prepared.spec.names)
    places = _places(family, outputs, terms)
    count = int(places.max()) + 1
    for given in readings(settings.start_weights):
        if len(given.values) == count and np.abs(given.values).max() <= LARGEST:
            own = given.values[places]
            coef, intercept = prepared.spec.scaling.from_own_units(own[:, 1:], own[:, 0])
            check_start(family, intercept, _USUAL)
            return Step(0, coef, intercept, loss=None)
    if family.shares_slopes:
        text = Message(
            "This model starts from {count:,} numbers, none beyond {largest:g}: its intercepts "
            "and then its weights.",
            count=count,
            largest=LARGEST,
        )
        raise InputError(text, _USUAL)
    raise InputError(
        Message(
            "This model starts from {count:,} numbers, none beyond {largest:g}: for each output, "
            "its intercept and then its weights.",
            count=count,
            largest=LARGEST,
        ),
        _USUAL,
    )


def _places(family: Family, outputs: int, terms: int) -> Indices:
    """Where in the setting each weight stands."""
    places = family.parameters(outputs, terms)
    if family.shares_slopes:
        places += outputs - 1
        places[:, 0] = np.arange(outputs)
    return places


def as_setting(prepared: Prepared, family: Family, weights: Floats) -> str:
    coef, intercept = prepared.spec.scaling.to_own_units(weights[:, 1:], weights[:, 0])
    places = _places(family, *weights.shape)
    values = np.empty(places.max() + 1)
    values[places] = np.column_stack([intercept, coef])
    return ", ".join(f"{it:.12g}" for it in values.tolist())
