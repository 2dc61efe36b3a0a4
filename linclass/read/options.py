"""What the user may say about a table, and what the reader found it to be."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from linclass.core.messages import InputError, Message
from linclass.core.options import Names, option
from linclass.read.encodings import ENCODINGS

SEPARATORS = {
    ",": Message("Comma"),
    ";": Message("Semicolon"),
    "\t": Message("Tab"),
    "|": Message("Pipe"),
    " ": Message("Spaces"),
    "  ": Message("Two or more spaces"),
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None means "work it out"."""

    separator: str | None = option(
        None,
        "text",
        Message("Separator"),
        Message("The character between cells."),
        suggestions=SEPARATORS,
    )
    decimal: str | None = option(
        None,
        "choice",
        Message("Decimal mark"),
        Message("The decimal mark."),
        choices={".": Message("Point: 1.5"), ",": Message("Comma: 1,5")},
    )
    date_order: str | None = option(
        None,
        "choice",
        Message("Date order"),
        Message("What comes first in dates such as 01/02/2024."),
        choices={"day": Message("Day first: 31/01"), "month": Message("Month first: 01/31")},
    )
    header: bool | None = option(
        None, "flag", Message("Header"), Message("Whether the first row names the columns.")
    )
    header_rows: int | None = option(
        None,
        "integer",
        Message("Header rows"),
        Message("How many rows name the columns: 1 or 2."),
        low=1,
        high=2,
    )
    guess: bool = option(
        False,
        "flag",
        Message("Guess"),
        Message("Take the likeliest answer to every question about the table."),
    )
    find_summaries: bool = option(
        True,
        "flag",
        Message("Find summary rows"),
        Message("Leave out rows of sums or means under any name, not just totals."),
    )
    odd_rows: bool | None = option(
        None,
        "flag",
        Message("Odd rows"),
        Message("Whether rows that look like summaries, but do not add up, are read as data."),
    )
    encoding: str | None = option(
        None,
        "text",
        Message("Encoding"),
        Message("The file's text encoding, such as utf-8, cp1252 or gbk."),
        suggestions={codec: it.name for codec, it in ENCODINGS.items()},
    )
    locale: str | None = option(
        None,
        "text",
        Message("Locale"),
        Message("Languages whose encodings a file may be in, such as de or ja,zh-TW."),
    )
    sheet: str | None = option(
        None, "text", Message("Sheet"), Message("The workbook's sheet to read.")
    )
    label_sheet: str | None = option(
        None, "text", Message("Label sheet"), Message("A second sheet that holds only the labels.")
    )
    hidden_rows: bool | None = option(
        None,
        "flag",
        Message("Hidden rows"),
        Message("Whether a sheet's hidden and filtered rows are read."),
    )
    hidden_columns: bool | None = option(
        None,
        "flag",
        Message("Hidden columns"),
        Message("Whether a sheet's hidden columns are read."),
    )
    uncalculated: bool = option(
        False,
        "flag",
        Message("Uncalculated formulas"),
        Message("Read formulas that have no stored result as blanks or zeros."),
    )
    codes: Names = option(
        (),
        "names",
        Message("Codes"),
        Message("Columns of an SPSS or Stata file to read as their codes, not their value labels."),
    )
    limit_factor: float = option(
        1.0,
        "number",
        Message("Limit factor"),
        Message("Multiply the limits on size, cells, features and classes by this."),
        low=1,
    )


@dataclass(frozen=True)
class Declared:
    """What a file itself says of its columns, by their place."""

    label: int | None = None
    categories: tuple[int, ...] = ()
    ignored: tuple[int, ...] = ()
    orders: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The levels of each ordered category, lowest first."""
    levels: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The levels of each other category, the reference first. All are taken as written."""
    titles: Mapping[int, str] = field(default_factory=dict)
    """What tables to print call a column, such as a variable label of SPSS."""
    weight: int | None = None
    value_labels: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """By code. The cells of a category hold the labels, and any others the codes."""


@dataclass(frozen=True)
class Expected:
    """What a model knows of the rows that it is asked to predict."""

    names: tuple[str, ...]
    header: bool
    """Whether its training table had one."""
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By name. A column of numbers has none."""


@dataclass(frozen=True)
class Form:
    """How a table was read. What does not apply is None."""

    format: str
    """One of text, markdown, list, workbook, dataframe, spss, stata, parquet, matlab and numpy."""
    separator: str | None = None
    decimal: str = "."
    header: bool = False
    encoding: str | None = None
    sheet: str | None = None
    label_sheet: str | None = None
    sheets: tuple[str, ...] = ()

    @property
    def is_text(self) -> bool:
        return self.format in ("text", "markdown", "list")


class SheetError(InputError):
    """A workbook opens, but the sheet cannot be read. `form` names its sheets."""

    form: Form
