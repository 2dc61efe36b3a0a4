"""From a table to columns that each have a kind and a role, and the guesses behind those."""

from linclass.columns.choices import ColumnChoices
from linclass.columns.chosen_rows import ChosenRows
from linclass.columns.column import Column
from linclass.columns.dataset import Dataset
from linclass.columns.flags import Flag, Flags
from linclass.columns.levels import BLANK
from linclass.columns.roles import type_columns, typing_columns
from linclass.columns.spec import ColumnSpec
from linclass.columns.targets import Targets

__all__ = [
    "BLANK",
    "ChosenRows",
    "Column",
    "ColumnChoices",
    "ColumnSpec",
    "Dataset",
    "Flag",
    "Flags",
    "Targets",
    "type_columns",
    "typing_columns",
]
