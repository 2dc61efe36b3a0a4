"""The natural logarithm: `log(x)`, or `log(x + 1)` for a column that reaches 0."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from linclass.codebook import Column, ColumnSpec
from linclass.codebook.saving import number_of
from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Message, quote, row_list
from linclass.read import Table
from linclass.read.spelling import number_text
from linclass.terms.factors.factor import Function, Objection, register, spelled_name
from linclass.terms.factors.number import Number

_OFFSET = re.compile(r"[-+](?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?", re.ASCII)


@register
@dataclass(frozen=True)
class Log(Function):
    offset: float = 0.0

    kind, title, aliases = "log", Message("log"), ("ln", "np.log")

    @classmethod
    def called(cls, column: str, arguments: str) -> Self | Message:
        offset = "".join(arguments.split()) or "+0"
        if _OFFSET.fullmatch(offset) and math.isfinite(float(offset)):
            return cls(column, float(offset))
        return Message("A log takes one column, or a column plus a number, as in log(x + 1).")

    def encode(self, values: Floats, spec: ColumnSpec) -> Floats:
        shifted = values[None] + self.offset
        return np.log(np.where(shifted > 0, shifted, np.nan))

    def names(self) -> list[str]:
        return [self._call(self.column)]

    def spelled(self) -> str:
        return self._call(spelled_name(self.column))

    def _call(self, name: str) -> str:
        added = f" {'+' if self.offset > 0 else '-'} {number_text(abs(self.offset))}"
        return f"log({name}{added if self.offset else ''})"

    def objection(self, column: Column, rows: Indices, table: Table) -> Objection | None:
        too_low = rows[column.values[rows] + self.offset <= 0]
        if not too_low.size:
            return None
        lowest = float(column.values[too_low].min())
        text = Message(
            "Only numbers above 0 have a log, and {column} goes down to {lowest:g}: see {rows}.",
            column=quote(column.name),
            lowest=lowest,
            rows=row_list(table.row_numbers(too_low), len(too_low)),
        )
        lifted = replace(self, offset=float(math.ceil(1 - lowest)))
        return Objection(text, [lifted, Number(self.column)])

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], spec: ColumnSpec) -> Self:
        return cls(spec.name, number_of(saved, "offset"))
