"""From bytes or text to a table: where the header and the rows are, and what each cell says."""

from linclass.read.editing import AppendRow, Change, DeleteRow, SetCells, edit_rows
from linclass.read.options import Expected, Form, ReadOptions, SheetError
from linclass.read.reader import Source, as_source, read_table, reading_table
from linclass.read.settled import reading_rows
from linclass.read.table import Table

__all__ = [
    "AppendRow",
    "Change",
    "DeleteRow",
    "Expected",
    "Form",
    "ReadOptions",
    "SetCells",
    "SheetError",
    "Source",
    "Table",
    "as_source",
    "edit_rows",
    "read_table",
    "reading_rows",
    "reading_table",
]
