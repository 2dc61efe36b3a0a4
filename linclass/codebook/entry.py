"""What a codebook says of one column."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

Kind = Literal["number", "category", "date", "text"]
Role = Literal[
    "feature",
    "label",
    "weight",
    "group",
    "strata",
    "trials",
    "failures",
    "ticks",
    "split",
    "ignored",
]


@dataclass(frozen=True, eq=False)
class Entry:
    """How a column is read and used. What is left empty is taken from its cells as they stand."""

    name: str
    kind: Kind
    role: Role = "feature"
    title: str = ""
    """What tables to print call it, if not by its name."""
    reason: str | None = None
    """Why the column is left out by default, if it is."""
    levels: tuple[str, ...] = ()
    """The reference comes first. If BLANK is among them, a blank is that level, not missing."""
    is_ordered: bool = False
    """Whether a category's order is known: it was declared, or its levels are numbers or bands."""
    literal: bool = False
    missing_codes: tuple[str, ...] = ()
    """What stands for a missing value here, besides blanks, NA and the like."""
    worded: Mapping[str, float] = field(default_factory=dict)
    """The words that stand for numbers, as None may for 0."""
    reads_limits: bool = False
    """Whether a cell such as <1.5 is read as its limit."""
    decimal: str | None = None
    unit: str = ""
    day_first: bool | None = None
    first_year: int | None = None
    """The first of the hundred years that two digits stand for. None if the dates are numbers."""
    delimiter: str = ""
    """What parts the options in a cell that may hold several."""
    options: tuple[str, ...] = ()
    ignored_options: tuple[str, ...] = ()
    per_group: bool = False
    """Whether a value that is written once holds for all the rows of its group."""
    is_undecided: bool = False
    """Of an unused column, whether its reading is left to be settled if it comes to be used."""

    @property
    def is_used(self) -> bool:
        """Whether the model rests on its cells. Any other column may say who is who."""
        return self.role in ("label", "feature", "weight", "trials", "failures", "ticks")

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "date")

    def described(self) -> dict[str, Any]:
        """An entry's fields, without any that a subclass adds."""
        return {name: getattr(self, name) for name in _FIELDS}


_FIELDS = [it.name for it in fields(Entry)]
