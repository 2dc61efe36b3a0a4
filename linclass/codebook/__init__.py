"""What each column of a table is, and the table read accordingly. Nothing here guesses."""

from linclass.codebook.choices import ColumnChoices
from linclass.codebook.chosen_rows import ChosenRows
from linclass.codebook.codebook import Codebook
from linclass.codebook.column import Column
from linclass.codebook.dataset import Dataset
from linclass.codebook.entry import Entry
from linclass.codebook.flags import Flag, Flags
from linclass.codebook.levels import BLANK
from linclass.codebook.spec import ColumnSpec
from linclass.codebook.targets import Targets

__all__ = [
    "BLANK",
    "ChosenRows",
    "Codebook",
    "Column",
    "ColumnChoices",
    "ColumnSpec",
    "Dataset",
    "Entry",
    "Flag",
    "Flags",
    "Targets",
]
