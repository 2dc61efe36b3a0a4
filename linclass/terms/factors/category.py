"""A category, as an indicator for each of some of its levels."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self

import numpy as np

from linclass.codebook import ColumnSpec
from linclass.codebook.levels import places_among
from linclass.codebook.saving import field_of, numbers_of, require
from linclass.core.arrays import Floats, Indices
from linclass.core.matrix import Codes
from linclass.terms.factors.factor import Factor, register


@register
@dataclass(frozen=True)
class Category(Factor):
    levels: tuple[str, ...]
    """Those that have an indicator. A reference level has none."""
    stand_in: tuple[float, ...]
    """What the indicators hold for a level that training did not see."""

    kind, is_single = "category", False

    @classmethod
    def without(cls, reference: int | None, spec: ColumnSpec, stand_in: Floats) -> Self:
        """`stand_in` has a value for each of the spec's levels."""
        kept = np.arange(len(spec.levels)) != (-1 if reference is None else reference)
        levels = compress(spec.levels, kept.tolist())
        return cls(spec.name, tuple(levels), tuple(stand_in[kept].tolist()))

    def block(self, values: Floats, spec: ColumnSpec, places: Indices) -> Codes:
        """`values` are indices into the spec's levels, with -1 for unseen."""
        recode = np.append(places_among(self.levels, spec.levels, len(self.levels)), np.intp(-1))
        return Codes(places, recode[values.astype(np.intp)], np.array(self.stand_in))

    def encode(self, values: Floats, spec: ColumnSpec) -> Floats:
        return self.block(values, spec, np.arange(len(self.levels), dtype=np.intp)).dense().T

    def names(self) -> list[str]:
        return [f"{self.column}={level}" for level in self.levels]

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"levels": list(self.levels), "stand_in": list(self.stand_in)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], spec: ColumnSpec) -> Self:
        levels = field_of(saved, "levels", list)
        require(all(isinstance(level, str) for level in levels), "levels")
        require(len(set(levels).intersection(spec.levels)) == len(levels), "levels")
        stand_in = numbers_of(saved, "stand_in", (len(levels),))
        return cls(spec.name, tuple(levels), tuple(stand_in.tolist()))
