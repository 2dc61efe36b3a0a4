"""A term: one factor, or a product of several."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

from linclass.codebook import ColumnSpec
from linclass.codebook.saving import field_of, require
from linclass.terms.factors import Category, Factor
from linclass.terms.factors.factor import factor_from_json

MOST_FACTORS = 8


@dataclass(frozen=True)
class Term:
    """It has a column of the matrix for each choice of one column from every factor."""

    factors: tuple[Factor, ...]
    sign: str = ":"
    """What stands between the factors in its names."""

    @property
    def width(self) -> int:
        return math.prod(len(factor.names()) for factor in self.factors)

    @cached_property
    def names(self) -> list[str]:
        """The first factor's columns run fastest, as in R."""
        choices = product(*(factor.names() for factor in reversed(self.factors)))
        return [self.sign.join(reversed(choice)) for choice in choices]

    @property
    def columns(self) -> set[str]:
        """The table's columns that it uses."""
        return {factor.column for factor in self.factors}

    @property
    def is_indicators(self) -> bool:
        return all(isinstance(factor, Category) for factor in self.factors)

    @property
    def title(self) -> str:
        """As a table of results names the whole term."""
        return ":".join(
            it.column if it.kind in ("number", "category") else it.spelled() for it in self.factors
        )

    def spelled(self) -> str:
        return ":".join(factor.spelled() for factor in self.factors)

    def to_json(self) -> dict[str, object]:
        signed = {"sign": self.sign} if len(self.factors) > 1 else {}
        return {"factors": [factor.to_json() for factor in self.factors], **signed}

    @classmethod
    def from_json(cls, saved: Any, specs: Mapping[str, ColumnSpec]) -> Self:
        factors = field_of(saved, "factors", list)
        require(0 < len(factors) <= MOST_FACTORS, "factors")
        sign = field_of(saved, "sign", str) if len(factors) > 1 else ":"
        require(sign in (":", "*"), "sign")
        return cls(tuple(factor_from_json(factor, specs) for factor in factors), sign)
