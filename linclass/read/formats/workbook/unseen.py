"""Where a sheet stores other cells than a spreadsheet shows: hidden ones, and stale formulas."""

from dataclasses import replace

import numpy as np

from linclass.core.arrays import Mask
from linclass.core.messages import (
    SHOWN,
    Fix,
    InputError,
    Message,
    Note,
    Plural,
    listed,
    question,
    quoted_list,
)
from linclass.read.formats.workbook.marks import Marks
from linclass.read.formats.workbook.size import cell_name
from linclass.read.grid import ValueGrid
from linclass.read.layout import Layout
from linclass.read.layout.left_out import LeftOut
from linclass.read.options import ReadOptions
from linclass.read.table import Table


def with_hidden(
    grid: ValueGrid, layout: Layout, marks: Marks, options: ReadOptions, asks: bool
) -> Layout:
    """A filter may be the user's choice of rows, or left over from a look at them."""
    is_hidden = _mask(marks.hidden_rows, len(grid.widths))[layout.rows]
    rows, notes = layout.rows[is_hidden], list(layout.notes)
    hidden = np.flatnonzero(_mask(marks.hidden_columns, layout.width)).tolist()
    columns = [at for at in hidden if any(grid.texts(layout.rows, at))]
    if rows.size and options.hidden_rows is None and asks:
        numbers = tuple(int(row) + 1 for row in rows[:SHOWN])
        text = Plural(
            "Row {rows} is hidden or filtered out. Is it part of the data?",
            "Rows {rows} are hidden or filtered out. Are they part of the data?",
            len(rows),
            rows=listed(numbers, len(rows)),
        )
        answers = [
            Fix(Message("Read hidden rows"), {"hidden_rows": True}),
            Fix(Message("Leave hidden rows out"), {"hidden_rows": False}),
        ]
        notes.append(question("hidden-rows", text, answers, rows=numbers))
    elif rows.size and options.hidden_rows is False:
        if is_hidden.all() and asks:
            raise InputError(Message("There is no data: every row is hidden."))
        left_out = [*layout.left_out, LeftOut("hidden", rows)]
        layout = replace(layout, rows=layout.rows[~is_hidden], left_out=left_out)
    names = [(layout.header and layout.header[at]) or cell_name(1, at + 1)[:-1] for at in columns]
    if columns and options.hidden_columns is None and asks:
        text = Plural(
            "Column {names} is hidden. Is it part of the data?",
            "Columns {names} are hidden. Are they part of the data?",
            len(names),
            names=quoted_list(names),
        )
        answers = [
            Fix(Message("Read hidden columns"), {"hidden_columns": True}),
            Fix(Message("Leave hidden columns out"), {"hidden_columns": False}),
        ]
        notes.append(question("hidden-columns", text, answers))
    elif columns and options.hidden_columns is False:
        message = Message("Left out what is hidden: {names}.", names=quoted_list(names))
        notes.append(Note("hidden-columns", message))
        layout = replace(layout, left_out_columns=tuple(columns))
    return replace(layout, notes=notes)


def _mask(ranges: list[range], size: int) -> Mask:
    mask = np.zeros(size, bool)
    for it in ranges:
        mask[it.start : it.stop] = True
    return mask


def refuse_uncalculated(table: Table, marks: Marks) -> None:
    """Outside the table, as in a row of totals, they do no harm."""
    if table.options.uncalculated or not marks.uncalculated:
        return
    rows, columns = set(table.grid_rows.tolist()), set(table.grid_columns)
    for row, column in marks.uncalculated:
        if row in rows and column in columns:
            raise InputError(
                Message(
                    "The formula in cell {cell} has no stored result, as when a script wrote the "
                    "file. Open it in a spreadsheet program, recalculate and save it.",
                    cell=cell_name(row + 1, column + 1),
                ),
                Fix(Message("Read such formulas as blanks or zeros"), {"uncalculated": True}),
            )
