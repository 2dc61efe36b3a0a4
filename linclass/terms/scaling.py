"""How terms are standardised for the penalty, and how weights get back to the data's own units.

Each column of the matrix is centred and scaled, but for indicators. Before that, a number in a
power or product is measured from its mean, if the model has the lower terms to make up for it:

    (x - m)^2  =  x^2 - 2 m x + m^2

Otherwise x^2 would all but repeat x wherever x is far from 0, and a penalty would flatten the bend.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, islice, pairwise, product

import numpy as np

from linclass.core.arrays import Floats
from linclass.terms.factors import Factor, Power
from linclass.terms.factors.power import as_power
from linclass.terms.term import Term

Signature = tuple[tuple[Factor, int], ...]
"""A term's bases with their exponents. That of the intercept is empty."""


def measured_from_means(terms: Sequence[Term], mean_of: Callable[[Factor], float]) -> list[Term]:
    present = {(), *map(signature, terms)}

    def measured(term: Term) -> Term:
        for at, power in enumerate(map(as_power, term.factors)):
            if power.base.is_single and (power.exponent > 1 or len(term.factors) > 1):
                moved = Power.of(power.base, power.exponent, mean_of(power.base))
                trial = replace(term, factors=(*term.factors[:at], moved, *term.factors[at + 1 :]))
                if all(lower in present for lower, _ in lower_terms(trial)):
                    term = trial
        return term

    return [measured(term) for term in terms]


def signature(term: Term) -> Signature:
    return tuple((power.base, power.exponent) for power in map(as_power, term.factors))


def lower_terms(term: Term) -> Iterator[tuple[Signature, float]]:
    """What else multiplying out its origins gives, by the binomial theorem, and how much of it."""
    powers = [as_power(factor) for factor in term.factors]
    ranges = [range(it.exponent, -1, -1) if it.origin else [it.exponent] for it in powers]
    for exponents in islice(product(*ranges), 1, None):
        pairs = list(zip(powers, exponents, strict=True))
        amounts = (
            math.comb(it.exponent, k) * math.prod([-it.origin] * (it.exponent - k))
            for it, k in pairs
        )
        yield tuple((it.base, k) for it, k in pairs if k), math.prod(amounts)


@dataclass(frozen=True, eq=False)
class Scaling:
    """Weights are (outputs x columns), beside an intercept for each output."""

    terms: Sequence[Term]
    centers: Floats
    scales: Floats

    def to_own_units(self, coef: Floats, intercept: Floats) -> tuple[Floats, Floats]:
        """The weights that give the same logits from the terms as they are named."""
        unscaled = coef / self.scales
        weights = np.column_stack([intercept - unscaled @ self.centers, unscaled])
        for source, target, amount in self.spills:
            weights[:, target] += amount * weights[:, source]
        return weights[:, 1:], weights[:, 0]

    def from_own_units(self, coef: Floats, intercept: Floats) -> tuple[Floats, Floats]:
        weights = np.column_stack([intercept, coef])
        for source, target, amount in reversed(self.spills):
            weights[:, target] -= amount * weights[:, source]
        return weights[:, 1:] * self.scales, weights[:, 0] + weights[:, 1:] @ self.centers

    @cached_property
    def spills(self) -> list[tuple[slice, slice, float]]:
        """Each share of a term's weight that belongs to a lower term, the lowest terms' first.

        Column 0 is the intercept. A KeyError means that a lower term is missing.
        """
        moved = [it for it in self.terms if any(getattr(f, "origin", 0) for f in it.factors)]
        if not moved:
            return []
        edges = accumulate([1, *(term.width for term in self.terms)], initial=0)
        slices = (slice(*ends) for ends in pairwise(edges))
        place = dict(zip([(), *map(signature, self.terms)], slices, strict=True))
        moved.sort(key=lambda term: sum(exponent for _, exponent in signature(term)))
        return [
            (place[signature(term)], place[lower], amount)
            for term in moved
            for lower, amount in lower_terms(term)
        ]
