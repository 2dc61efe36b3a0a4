"""What every live formula is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from linclass.core.formats import fixed, number
from linclass.core.messages import Message
from linclass.present.typeset import Math, live, pieces, typeset


@dataclass(frozen=True)
class WorkedFormula:
    """With no lines, the caption says why the formula does not fit this model."""

    caption: Message
    lines: list[list[Math]]
    """Each in pieces, between which it may wrap."""
    row: int | None = None
    """The row that it is worked for."""


def worked(caption: Message, *lines: Sequence[Math], row: int | None = None) -> WorkedFormula:
    return WorkedFormula(caption, [pieces(line) for line in lines], row)


def value(amount: float, decimals: int = 3) -> Math:
    """Fixed decimals keep a formula still while its numbers run."""
    return live(fixed(round(amount, decimals), decimals) if abs(amount) < 1e6 else f"{amount:.2e}")


def weight(amount: float) -> Math:
    """It may be tiny and still matter, where its column is large."""
    return live(number(amount, 4)) if 0 < abs(amount) < 0.1 else value(amount)


def bracketed(term: Math) -> list[Math]:
    """For a place after another sign."""
    return typeset("{($x)}", x=term) if str(term.text).startswith("−") else [term]
