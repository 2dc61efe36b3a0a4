"""Results as paragraphs, tables and notes. Each door words them and lays them out."""

from collections.abc import Sequence
from dataclasses import dataclass

from linclass.core.messages import Message, Note

Text = Message | str
"""A plain string is a user's text or a formatted number, never English."""


@dataclass(frozen=True)
class ResultTable:
    """Cells ready to print. The first cell of a row heads it."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    words: Sequence[int] = (0,)
    """The columns that hold words. The rest hold numbers, which align to the right."""
    name: Text = ""
    """What a screen reader calls the table."""
    row_classes: Sequence[int] = ()
    """The index of each row's class, for a door that can draw its marker."""
    shades: Sequence[Sequence[float]] = ()
    """From 0 to 1 for each cell after a row's first, for a door that can shade it."""
    spare: Sequence[Sequence[int]] = ()
    """The sets of columns that a narrow door may put a click away, the least needed first."""


SectionItem = Text | ResultTable | Note


@dataclass(frozen=True)
class Section:
    """What stands under one heading."""

    title: Text
    items: Sequence[SectionItem]
