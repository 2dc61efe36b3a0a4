"""A number column, as it is or standardised."""

from linclass.codebook import ColumnSpec
from linclass.core.arrays import Floats
from linclass.terms.factors.factor import Factor, register


@register
class Number(Factor):
    kind = "number"

    def encode(self, values: Floats, spec: ColumnSpec) -> Floats:
        return values[None]

    def names(self) -> list[str]:
        return [self.column]


@register
class Standardised(Factor):
    """Its weight stays per standard deviation, and its name says so."""

    kind = "z"

    def encode(self, values: Floats, spec: ColumnSpec) -> Floats:
        return (values[None] - spec.center) / spec.scale

    def names(self) -> list[str]:
        return [f"z({self.column})"]
