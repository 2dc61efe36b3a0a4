"""A column: its kind, its role and its values."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.codebook.entry import Entry
from linclass.core.arrays import Indices, distinct, tallied
from linclass.core.messages import Message, Note, Plural, listed
from linclass.core.names import told_apart


class Tick(NamedTuple):
    """One option of a column whose cells may hold several."""

    column: str
    position: int
    delimiter: str
    option: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Column(Entry):
    """A column that has been read as its entry says."""

    values: NDArray[Any]
    """Numbers, and dates as days since 1970, with NaN for blank; else indices into `levels`,
    with -1 for blank."""
    missing: int
    notes: tuple[Note, ...] = field(default=(), repr=False)
    tick: Tick | None = None
    """If it is the indicator of one option of another column."""

    @property
    def known(self) -> NDArray[Any]:
        """The values that are not missing."""
        return self.values[~self.blank] if self.missing else self.values

    @property
    def blank(self) -> NDArray[np.bool_]:
        return np.isnan(self.values) if self.is_numeric else self.values < 0

    def few_values(self, most: int) -> NDArray[Any] | None:
        """The different values in order, unless there are more than `most`."""
        glance = self.values[: 4 * most + 100]
        if self.is_numeric and len(distinct(glance[~np.isnan(glance)])) > most:
            return None
        values = distinct(self.known) if self.is_numeric else np.arange(len(self.levels))
        return values if len(values) <= most else None

    def sizes(self) -> Indices:
        """How many rows have each of the values that occur."""
        if self.always_rises():
            return np.ones(len(self.known), dtype=np.intp)
        sizes = tallied(self.known)[1] if self.is_numeric else np.bincount(self.known)
        return sizes[sizes > 0]

    def is_whole(self) -> bool:
        """Whether it holds whole numbers and nothing else."""
        parts = (self.values[:100], self.values)
        return self.kind == "number" and not any((np.floor(it) < it).any() for it in parts)

    def always_rises(self) -> bool:
        """As row numbers do. They are worth telling, as the browser is slow to sort them again."""
        known = self.known
        return bool((known[1:] > known[:-1]).all())

    def noting(self, *notes: Note) -> "Column":
        return replace(self, notes=(*self.notes, *notes))

    def summary(self) -> Message:
        """The range, or the first levels, in a few words."""
        if not self.is_numeric:
            names = told_apart(self.levels[:3], 21)
            count = len(self.levels)
            return Plural(
                "{count:,} level: {levels}",
                "{count:,} levels: {levels}",
                count,
                levels=listed(names, count),
            )
        described = self.to_json()
        if described["min"] is None:
            return Message("no values")
        if self.kind == "date":
            return Message("{first} to {last}", first=described["first"], last=described["last"])
        return Message("{low:.9g} to {high:.9g}", low=described["min"], high=described["max"])

    def to_json(self) -> dict[str, object]:
        described: dict[str, object] = {
            "name": self.name,
            "kind": self.kind,
            "role": self.role,
            "missing": self.missing,
            "reason": self.reason,
            **({"title": self.title} if self.title else {}),
        }
        if not self.is_numeric:
            # Free text has a level for nearly every row, which nobody wants listed.
            shown = self.levels[: 20 if self.kind == "text" else 1000]
            described |= {"levels": list(shown), "level_count": len(self.levels)}
            return described | {"ordered": self.is_ordered}
        known = self.known
        low, high = (float(known.min()), float(known.max())) if known.size else (None, None)
        described |= {"min": low, "max": high}
        if self.kind == "date" and low is not None and high is not None:
            first, last = (str(np.datetime64(int(days // 1), "D")) for days in (low, high))
            described |= {"first": first, "last": last}
        return described
