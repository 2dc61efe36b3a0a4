"""A natural cubic spline, `spline(x, df)`, in the same basis as R's `ns(x, df)`.

It is cubic between knots at the training rows' quantiles, and straight beyond the outer two.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from linclass.codebook import Column, ColumnSpec
from linclass.codebook.saving import field_of, numbers_of, require
from linclass.core.arrays import Floats, Indices, distinct
from linclass.core.descriptive import quantiles
from linclass.core.messages import Message, Plural, quote
from linclass.read import Table
from linclass.terms.factors.factor import Function, Objection, register, spelled_name
from linclass.terms.factors.number import Number

MOST_DF = 30
_CUBIC = 3
_DF = re.compile(r",(?:df=)?(\d{1,3})", re.ASCII)


@register
@dataclass(frozen=True)
class Spline(Function):
    df: int
    knots: tuple[float, ...] = ()
    """The lowest value, df - 1 inner knots, and the highest value."""

    kind, is_single = "spline", False
    title, aliases = Message("spline"), ("ns", "bs", "rcs", "cr", "s")

    @classmethod
    def usual(cls, column: str) -> Self:
        return cls(column, 3)

    @classmethod
    def called(cls, column: str, arguments: str) -> Self | Message:
        given = _DF.fullmatch("".join(arguments.split()))
        if given and 1 <= int(given[1]) <= MOST_DF:
            return cls(column, int(given[1]))
        return Message(
            "A spline takes a column and its degrees of freedom, from 1 to {most}.", most=MOST_DF
        )

    def names(self) -> list[str]:
        return [f"spline({self.column})[{index}]" for index in range(1, self.df + 1)]

    def spelled(self) -> str:
        return f"spline({spelled_name(self.column)}, {self.df})"

    def objection(self, column: Column, rows: Indices, table: Table) -> Objection | None:
        values = column.values[rows]
        count = len(distinct(values[~np.isnan(values)]))
        if count > self.df:
            return None
        text = Plural(
            "Column {column} has {count} value, too few for {df} degrees of freedom.",
            "Column {column} has {count} different values, too few for {df} degrees of freedom.",
            count,
            column=quote(column.name),
            df=self.df,
        )
        return Objection(text, [replace(self, df=count - 1) if count > 2 else Number(self.column)])

    def learn(self, values: Floats, counts: Floats | None) -> Self:
        knots = quantiles(values, np.arange(self.df + 1) / self.df, counts)
        if knots[0] == knots[-1]:
            knots[-1] += abs(knots[-1]) or 1
        # As in R, an inner knot that ties with an outer one moves an eighth of the way to the next.
        for towards_middle in (knots, knots[::-1]):
            edge, inner = towards_middle[0], towards_middle[1:-1]
            inner[inner == edge] += (towards_middle[towards_middle != edge][0] - edge) / 8
        return replace(self, knots=tuple(knots.tolist()))

    def encode(self, values: Floats, spec: ColumnSpec) -> Floats:
        low, high = self.knots[0], self.knots[-1]
        knots = np.pad((np.array(self.knots) - low) / (high - low), _CUBIC, mode="edge")
        x, ends = (values - low) / (high - low), np.array([0.0, 1.0])
        inside = np.clip(x, 0, 1)
        slopes = _b_splines(knots, ends, derivative=1)
        basis = _b_splines(knots, inside) + slopes[:, (x > 1).astype(np.intp)] * (x - inside)
        # The intercept stands for the first B-spline.
        natural: Floats = _straight_at_ends(_b_splines(knots, ends, derivative=2)[1:]) @ basis[1:]
        return natural

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], spec: ColumnSpec) -> Self:
        df = field_of(saved, "df", int)
        require(1 <= df <= MOST_DF, "df")
        knots = numbers_of(saved, "knots", (df + 1,))
        require(knots[0] < knots[-1] and bool((np.diff(knots) >= 0).all()), "knots")
        return cls(spec.name, df, tuple(knots.tolist()))


def _b_splines(knots: Floats, x: Floats, derivative: int = 0) -> Floats:
    """The cubic B-splines or their derivatives, (splines x rows), by de Boor's recursion."""
    last_stretch = np.searchsorted(knots, knots[-1]) - 1
    stretch = np.minimum(np.searchsorted(knots, x, "right") - 1, last_stretch)
    splines: Floats = (np.arange(len(knots) - 1)[:, None] == stretch).astype(float)
    for order in range(1, _CUBIC + 1):
        starts, ends = knots[:-order, None], knots[order:, None]
        shares = splines / np.where(ends > starts, ends - starts, np.inf)
        if order > _CUBIC - derivative:
            splines = order * (shares[:-1] - shares[1:])
        else:
            splines = (x - starts[:-1]) * shares[:-1] + (ends[1:] - x) * shares[1:]
    return splines


def _straight_at_ends(bends: Floats) -> Floats:
    """The mixtures of B-splines that do not bend at either end, given each one's two bends.

    Any basis of them gives the same fit. These two reflections give R's, and so R's estimates.
    """
    mixtures = np.eye(len(bends))
    for end in range(2):
        mirror = mixtures @ bends[:, end]
        length = np.linalg.norm(mirror)
        mirror[0] += -length if mirror[0] < 0 else length
        mixtures = (mixtures - np.outer(2 * mirror / (mirror @ mirror), mirror @ mixtures))[1:]
    return mixtures
