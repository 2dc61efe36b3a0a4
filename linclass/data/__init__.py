"""From bytes or text to a table, to typed columns, to the matrix that a model sees."""

from linclass.data.columns import Column
from linclass.data.dataset import Dataset, type_columns
from linclass.data.editing import AppendRow, Change, DeleteRow, SetCells, edit_rows
from linclass.data.encoder import Encoder
from linclass.data.inputs import Input
from linclass.data.levels import BLANK
from linclass.data.new_rows import Flag, Flags
from linclass.data.options import ColumnChoices, Form, ReadOptions
from linclass.data.reader import Source, read_table
from linclass.data.table import Table
from linclass.data.targets import Targets
from linclass.data.writing import write_csv

__all__ = [
    "BLANK",
    "AppendRow",
    "Change",
    "Column",
    "ColumnChoices",
    "Dataset",
    "DeleteRow",
    "Encoder",
    "Flag",
    "Flags",
    "Form",
    "Input",
    "ReadOptions",
    "SetCells",
    "Source",
    "Table",
    "Targets",
    "edit_rows",
    "read_table",
    "type_columns",
    "write_csv",
]
