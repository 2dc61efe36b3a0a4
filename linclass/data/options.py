"""What the user may say about a table, and what the reader found it to be."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """None means "work it out"."""

    separator: str | None = None
    """Any text, or "tab", "comma", "semicolon", "pipe", "space". One space stands for any run
    of spaces; two stand for runs of two or more, so that cells may hold single ones."""
    decimal: str | None = None
    date_order: str | None = None
    """Whether the "day" or the "month" comes first, in dates that do not show it."""
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    label_sheet: str | None = None
    """The sheet that holds the labels of `sheet`'s rows, or "" for none."""
    limit_factor: float = 1.0


@dataclass(frozen=True)
class ColumnChoices:
    """The user's word on the columns' kinds and roles."""

    label: str | None = None
    positive: str | None = None
    weight_column: str | None = None
    features: tuple[str, ...] | None = None
    """Use only these."""
    include: tuple[str, ...] = ()
    """Use these although they would be left out. Choosing a column's kind does that too."""
    ignore: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    dates: tuple[str, ...] = ()
    literal: tuple[str, ...] = ()
    """Text columns in which NA, ? and the like are levels."""


@dataclass(frozen=True)
class Form:
    """How a table was read. What does not apply is None."""

    format: str
    """One of text, markdown, list, workbook and dataframe."""
    separator: str | None = None
    decimal: str = "."
    header: bool = False
    encoding: str | None = None
    sheet: str | None = None
    label_sheet: str | None = None
    sheets: tuple[str, ...] = ()
