"""The orders and units in which one model's weights may have been printed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.messages import Message, quote, sentences
from linclass.experiment.prepared import Prepared
from linclass.fit import Family
from linclass.read.printed_weights import Printed

# No fit settles a weight more finely than this share of its size.
FINEST = 2e-7


class WeightLayout(NamedTuple):
    """Printed weights as (outputs x terms), with the intercepts first."""

    values: Floats
    slack: Floats
    """Infinite for an intercept that was left out."""
    has_free_constant: bool
    remark: Message | None

    def offsets(self, weights: Floats) -> Floats:
        """What is to be added to the values to make these weights, or a stack of such."""
        offsets = np.where(np.isfinite(self.slack), weights - self.values, 0)
        if self.has_free_constant:
            slack = np.minimum(self.slack, 1e30)
            least, most = (offsets - slack).max(axis=-2), (offsets + slack).min(axis=-2)
            offsets = offsets - (least + most)[..., None, :] / 2
        return offsets

    def is_rounding_of(self, weights: Floats, share: float = FINEST) -> Mask:
        allowed = self.slack + share * np.abs(weights) + 1e-9
        return np.asarray((np.abs(self.offsets(weights)) <= allowed).all(axis=(-2, -1)))


def layouts(
    printed: Printed, family: Family, classes: tuple[str, ...], terms: int
) -> list[WeightLayout]:
    """`terms` counts the intercept."""
    outputs, free = family.output_count(len(classes)), family.ignores_common_shift
    # Two more entries stand for what was not printed: an unknown, and an exact zero.
    values, slack = np.append(printed.values, [0, 0]), np.append(printed.slack, [np.inf, 0])
    if family.shares_slopes and outputs > 1:
        return [
            it for it in _shared(printed, outputs, terms) if family.is_in_order(it.values[:, 0])
        ]
    orders = list(_orders(len(printed.values), outputs, terms))
    if outputs == 2 and len(printed.values) < outputs * terms:
        return []  # Two classes with an output each are too rare to be taken as lacking intercepts.
    if free and outputs > 2:
        zeros = Message("They are measured from those of {name}.", name=quote(classes[0]))
        orders += [
            (np.vstack([np.full(terms, -1), order]), sentences(remark, zeros))
            for order, remark in _orders(len(printed.values), outputs - 1, terms)
        ]
    return [WeightLayout(values[order], slack[order], free, remark) for order, remark in orders]


def _shared(printed: Printed, outputs: int, terms: int) -> Iterator[WeightLayout]:
    """Intercepts or cut points, before or after one set of slopes."""
    if len(printed.values) != outputs + terms - 1:
        return
    order = np.tile(np.arange(terms) + outputs - 1, (outputs, 1))
    order[:, 0] = np.arange(outputs)
    signs = np.append(-1.0, np.ones(terms - 1))
    for places in (order, (order + terms - 1) % len(printed.values)):
        values, slack = printed.values[places], printed.slack[places]
        yield WeightLayout(values, slack, False, None)
        yield WeightLayout(
            signs * values,
            slack,
            False,
            Message("Yours have cut points in the place of intercepts."),
        )


def _orders(count: int, outputs: int, terms: int) -> Iterator[tuple[Indices, Message | None]]:
    """Each holds the place in the printed list of every weight. -2 is none."""
    last = Message("Yours have the intercept last.")

    def grids(places: Indices) -> list[Indices]:
        by_output = places.reshape(outputs, -1)
        return [by_output, places.reshape(-1, outputs).T] if outputs > 1 else [by_output]

    places = np.arange(count, dtype=np.intp)
    if count == outputs * terms:
        for grid in grids(places):
            yield grid, None
            yield np.roll(grid, 1, axis=1), last
        if outputs > 1:  # As when scikit-learn's coef_ and intercept_ are printed in turn.
            yield np.column_stack([places[:outputs], grids(places[outputs:])[0]]), None
            yield np.column_stack([places[-outputs:], grids(places[:-outputs])[0]]), last
    elif count == outputs * (terms - 1):
        for grid in grids(places):
            whole = np.column_stack([np.full(outputs, -2), grid])
            yield whole, Message("Yours leave out the intercept.")


class Units(NamedTuple):
    """What the printed weights multiply: the data's own columns, or standardised ones."""

    stretch: float | None
    """The ratio of their standard deviation to the solver's. None is the data's own units."""
    remark: Message | None

    def from_solver(self, prepared: Prepared, weights: Floats) -> Floats:
        if self.stretch:
            return np.column_stack([weights[:, 0], weights[:, 1:] * self.stretch])
        coef, intercept = prepared.spec.scaling.to_own_units(weights[:, 1:], weights[:, 0])
        return np.column_stack([intercept, coef])

    def to_solver(self, prepared: Prepared, weights: Floats) -> Floats:
        if self.stretch:
            return np.column_stack([weights[:, 0], weights[:, 1:] / self.stretch])
        coef, intercept = prepared.spec.scaling.from_own_units(weights[:, 1:], weights[:, 0])
        return np.column_stack([intercept, coef])


OWN_UNITS = Units(None, None)
STANDARD_UNITS = Units(
    1.0,
    Message(
        "Yours are the weights of the standardised columns; linclass prints them converted to the "
        "data's own units."
    ),
)


def standard_units(rows: int) -> list[Units]:
    remark = Message("Your standard deviations divide by n - 1.")
    by_sample = Units((rows / (rows - 1)) ** 0.5, sentences(STANDARD_UNITS.remark, remark))
    return [STANDARD_UNITS, by_sample]
