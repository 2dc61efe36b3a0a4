"""A power of a number, or of a function of one: `x^2`, `log(x)^2`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from linclass.codebook import ColumnSpec
from linclass.codebook.saving import field_of, number_of, require
from linclass.core.arrays import Floats
from linclass.terms.factors.factor import Factor, factor_from_json, register

HIGHEST_POWER = 10


@register
@dataclass(frozen=True)
class Power(Factor):
    base: Factor
    exponent: int
    origin: float = 0.0
    """Taken off the base first. Weights are shown as if it were 0: see scaling.py."""

    kind, is_single = "power", False

    @classmethod
    def of(cls, base: Factor, exponent: int, origin: float = 0.0) -> Factor:
        return cls(base.column, base, exponent, origin) if exponent > 1 or origin else base

    def encode(self, values: Floats, spec: ColumnSpec) -> Floats:
        power = base = self.base.encode(values, spec) - self.origin
        for _ in range(self.exponent - 1):  # Several times quicker than `**`.
            power = power * base
        return power

    def names(self) -> list[str]:
        return [self._raised(name) for name in self.base.names()]

    def spelled(self) -> str:
        return self._raised(self.base.spelled())

    def _raised(self, base: str) -> str:
        return f"{base}^{self.exponent}" if self.exponent > 1 else base

    def learn(self, values: Floats, counts: Floats | None) -> Self:
        return replace(self, base=self.base.learn(values, counts))

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"base": self.base.to_json()}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], spec: ColumnSpec) -> Self:
        base = factor_from_json(saved.get("base"), {spec.name: spec})
        exponent = field_of(saved, "exponent", int)
        require(base.is_single and 1 <= exponent <= HIGHEST_POWER, "exponent")
        return cls(spec.name, base, exponent, number_of(saved, "origin"))


def as_power(factor: Factor) -> Power:
    """Any other factor is its own first power."""
    return factor if isinstance(factor, Power) else Power(factor.column, factor, 1)
