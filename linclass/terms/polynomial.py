"""The terms of a model with no formula: every column and, above degree 1, powers and products."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement

from linclass.codebook import ColumnSpec
from linclass.terms.factors import Category, Factor, Number, Power, Standardised
from linclass.terms.term import Term


def polynomial_terms(
    specs: Sequence[ColumnSpec], categories: Mapping[str, Category], degree: int, standardize: bool
) -> list[Term]:
    """The columns in order, then the products of numbers by rising degree."""
    number = Standardised if standardize and degree > 1 else Number

    @cache
    def power(column: str, exponent: int) -> Factor:
        return Power.of(number(column), exponent)

    numbers = [spec.name for spec in specs if spec.name not in categories]
    return [
        *(Term((categories.get(spec.name) or number(spec.name),)) for spec in specs),
        *(
            Term(tuple(power(*it) for it in Counter(columns).items()), "*")
            for order in range(2, degree + 1)
            for columns in combinations_with_replacement(numbers, order)
        ),
    ]


def symmetric_reference(spec: ColumnSpec) -> int | None:
    """A penalty should treat all levels alike, so none is set apart. Of two, one says it all."""
    return 0 if len(spec.levels) == 2 else None


def product_count(number_count: int, degree: int) -> int:
    """How many terms the degree adds. It may be far too many to make."""
    return math.comb(number_count + degree, degree) - 1 - number_count
