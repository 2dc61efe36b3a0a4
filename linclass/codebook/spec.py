"""What a model remembers about one source column."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.codebook.column import Column, Tick
from linclass.codebook.levels import BLANK, places_among
from linclass.core.arrays import Floats, Indices
from linclass.core.descriptive import center_and_scale, median
from linclass.read.spelling import number_text


class TableShape(NamedTuple):
    """The shape of the training table, by which rows without a header are matched."""

    header: bool
    width: int
    label_position: int | None


@dataclass(frozen=True)
class ColumnSpec:
    """How one column is filled, scaled or turned into indicators."""

    name: str
    kind: Literal["number", "date", "category"]
    position: int
    """Its place among the training table's columns, from 0."""
    typical: float
    """The median, or the index of the commonest level."""
    low: float
    high: float
    center: float = 0.0
    scale: float = 1.0
    levels: tuple[str, ...] = ()
    decimal: str | None = None
    unit: str = ""
    day_first: bool | None = None
    literal: bool = False
    missing_codes: tuple[str, ...] = ()
    """What stood for a missing value in training, besides blanks, NA and the like."""
    reads_limits: bool = False
    """Whether a cell such as <1.5 is read as its limit."""
    first_year: int | None = None
    """The first of the hundred years that two digits stand for, if the dates were text."""
    exact: bool = False
    """Whether a cell must be spelled just as its level is."""
    worded: tuple[tuple[str, float], ...] = ()
    """The words that stand for numbers."""
    tick: Tick | None = None
    """If it is the indicator of one option of a multiple-choice column."""

    @property
    def source(self) -> "ColumnSpec":
        """With the name and the place of the table's column that it comes from."""
        tick = self.tick
        return replace(self, name=tick.column, position=tick.position) if tick else self

    @property
    def fill(self) -> float | None:
        """What stands in for a missing number. In a category, blank is a level."""
        return None if self.kind == "category" else self.typical

    def spell(self, number: float) -> str:
        """A number as this column wrote them in training, so that 1.125 cannot read as 1125."""
        return number_text(number).replace(".", self.decimal or ".")

    def values_from(self, column: Column, rows: Indices) -> Floats:
        """Some of the column's values as the model takes them."""
        values = column.values[rows]
        if self.kind != "category":
            return values
        # A blank's code is -1, which picks the last.
        places = places_among(self.levels, (*column.levels, BLANK), -1)
        return np.array(places[values], float)


def learn_column(
    column: Column, position: int, values: NDArray[Any], standardize: bool, counts: Floats | None
) -> ColumnSpec:
    """`values` are the column's in the training rows."""
    if not column.is_numeric:
        names = (*column.levels, BLANK)
        cases = np.roll(np.bincount(values + 1, counts, len(names)), -1)
        seen: dict[str, float] = {}
        for name, count in zip(names, cases.tolist(), strict=True):
            if count:
                seen[name] = seen.get(name, 0) + count
        levels = tuple(seen)
        return ColumnSpec(
            column.name,
            "category",
            position,
            typical=float(levels.index(max(seen, key=seen.__getitem__))),
            low=0.0,
            high=len(levels) - 1.0,
            levels=levels,
            decimal=column.decimal,
            literal=column.literal,
            exact=column.literal,
            missing_codes=column.missing_codes,
        )

    known, known_counts = values, counts
    if column.missing:
        blank = np.isnan(values)
        known, known_counts = values[~blank], None if counts is None else counts[~blank]
    if not known.size:
        known, known_counts = np.zeros(1), None
    low, high = float(known.min()), float(known.max())
    middle = median(known, known_counts)
    if column.missing:
        values = np.where(blank, middle, values)
    center, scale = center_and_scale(values, counts) if standardize else (0.0, 1.0)
    return ColumnSpec(
        column.name,
        "date" if column.kind == "date" else "number",
        position,
        middle,
        low,
        high,
        center,
        scale,
        decimal=column.decimal,
        unit=column.unit,
        day_first=column.day_first,
        first_year=column.first_year,
        missing_codes=column.missing_codes,
        reads_limits=column.kind == "number" and not column.literal,
        worded=tuple(column.worded.items()),
        tick=column.tick,
    )
