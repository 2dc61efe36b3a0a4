"""What a workbook says of a sheet's cells beside their values, which calamine does not tell."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

Place = tuple[int, int]
"""A row and a column, counted from 0."""

# In a number format, a sign in quotes or after one of \ _ * is only printed.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^<=>][^\]]*\]')
_CONDITION = re.compile(r"\[(<>|[<>]=?|=) *([-+]?\d*\.?\d+)\]")
_HOLDS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass
class Marks:
    formats: Iterable[tuple[Place, str]] = ()
    """The cells whose number format has a percent sign, with that format."""
    values: Iterable[tuple[Place, object]] = ()
    """The cells that calamine misreads, with what they hold."""
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    """The first and the last cell of each."""
    uncalculated: list[Place] = field(default_factory=list)
    """The formulas that have no stored result."""


def has_percent(code: str) -> bool:
    return "%" in _LITERAL.sub("", code)


def shows_percent(code: str, number: float) -> bool:
    """Of a format such as [<1]0%;0, the first section whose condition holds is used."""
    for sign, bound, is_percent in _sections(code):
        if not sign or _HOLDS[sign](number, bound):
            return is_percent
    return False


@lru_cache(maxsize=64)
def _sections(code: str) -> list[tuple[str, float, bool]]:
    """Sections without a condition are for signs, and a dash for zero is still a percentage."""
    sections = _LITERAL.sub("", code).split(";")
    if not _CONDITION.search(code):
        return [("", 0, True)]
    found = [(_CONDITION.search(it), "%" in it) for it in sections]
    return [(it[1], float(it[2]), percent) if it else ("", 0, percent) for it, percent in found]
