"""Workbooks: choosing the sheet, and joining a sheet of labels to a sheet of features."""

from dataclasses import replace

import numpy as np

from linclass.core.jobs import Job
from linclass.core.messages import Fix, InputError, Message, Note, question, quote, quoted_list
from linclass.read.formats.workbook.sheets import Sheets, sheet_fixes
from linclass.read.formats.workbook.unseen import refuse_uncalculated, with_hidden
from linclass.read.grid import ValueGrid, value_text
from linclass.read.layout import Layout
from linclass.read.layout.rows_to_predict import layout_for
from linclass.read.options import Expected, Form, ReadOptions, SheetError
from linclass.read.table import Table, making_table

_LABEL_SHEETS = ("y", "label", "labels", "target", "targets")
_LONG_SHEET = 30


def reading_workbook(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    sheets = Sheets(data, options.limit_factor)
    try:
        return (yield from _reading_sheet(sheets, options, expected))
    except InputError as error:
        refusal = SheetError(error.text, *error.offers)
        refusal.form = Form("workbook", sheets=sheets.names)
        raise refusal from error


def _reading_sheet(sheets: Sheets, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    name, *rivals = [sheets.named(options.sheet)] if options.sheet else _likeliest(sheets, options)
    sheet, others = sheets[name], [other for other in sheets.visible if other != name]
    grid, notes, label_sheet = sheet.grid, sheet.notes, None
    try:
        layout, to_predict = layout_for(grid, options, expected)
    except InputError as error:
        message = Message("Sheet {name}: {problem}", name=quote(name), problem=error.text)
        raise InputError(message, *sheet_fixes(others)) from error
    if layout.rows.size:
        grid = sheet.unmerged(layout.rows)
        label_sheet = _label_sheet(sheets, name, layout, options)
    if label_sheet:
        grid, layout = _joined(grid, layout, sheets, name, label_sheet)
        message = Message(
            "The features come from sheet {name}, the labels from {other}.",
            name=quote(name),
            other=quote(label_sheet),
        )
        notes = [Note("sheet", message, offers=[_alone(name)]), *notes, *sheets[label_sheet].notes]
    elif rivals:
        message = Message(
            "Sheets {names} each hold a table. Which is the data?",
            names=quoted_list([name, *rivals]),
        )
        notes = [question("sheet", message, sheet_fixes([name, *rivals])), *notes]
    elif others:
        message = Message(
            "Read sheet {name}. The workbook also has {others}.",
            name=quote(name),
            others=quoted_list(others),
        )
        notes = [Note("sheet", message, offers=sheet_fixes(others)), *notes]
    layout = with_hidden(grid, layout, sheet.marks, options, asks=expected is None)
    form = Form("workbook", sheet=name, label_sheet=label_sheet, sheets=sheets.names)
    table = yield from making_table(grid, layout, form, options, notes, to_predict)
    refuse_uncalculated(table, sheet.marks)
    return table


def _alone(name: str) -> Fix:
    return Fix(Message("Read {name} alone", name=quote(name)), {"label_sheet": ""})


def _likeliest(sheets: Sheets, options: ReadOptions) -> list[str]:
    """Those that may hold the data. A short one beside a far longer is a summary or a legend."""
    names = sheets.visible or list(sheets.names)
    if not names:
        raise InputError(Message("There is no data: the workbook has no sheet of cells."))
    names = [name for name in names if name.casefold() == "x"] or names
    names = [name for name in names if name != options.label_sheet] or names
    if len(names) == 1:
        return names
    rows = {name: sheets.table_rows(name) for name in names}
    least = max(3, min(_LONG_SHEET, max(rows.values()) / 3))
    in_use = (name for name in names if sheets[name].grid.columns)
    return [name for name in names if rows[name] >= least] or [next(in_use, names[0])]


def _label_sheet(sheets: Sheets, name: str, layout: Layout, options: ReadOptions) -> str | None:
    if options.label_sheet is not None:
        return sheets.named(options.label_sheet) if options.label_sheet else None
    others = [other for other in sheets.visible if other != name]
    for other in others:
        is_named_so = other.casefold() in _LABEL_SHEETS
        if is_named_so and name.casefold() == "x":
            return other
        # Under other names, one bare column as long as a table without a header is its labels.
        if is_named_so or (layout.header is None and len(others) <= 2):
            labels = _labels(sheets[other].grid)
            if labels and len(labels) - _span(layout) in (0, 1):
                return other
    return None


def _labels(grid: ValueGrid) -> list[object]:
    """The one column or row that a sheet holds, or nothing if it holds more."""
    rows = np.flatnonzero(~grid.empty_rows())
    if not rows.size:
        return []
    rows = np.arange(rows[0], rows[-1] + 1, dtype=np.intp)
    used = [column[rows] for at, column in enumerate(grid.columns) if any(grid.texts(rows, at))]
    if len(rows) == 1:
        return [column[0] for column in used]
    # pandas writes row numbers first, under an empty header cell.
    if len(used) == 2 and not value_text(used[0][0]):
        used = used[1:]
    return list(used[0]) if len(used) == 1 else []


def _span(layout: Layout) -> int:
    return int(layout.rows[-1] - layout.rows[0]) + 1


def _joined(
    grid: ValueGrid, layout: Layout, sheets: Sheets, name: str, label_sheet: str
) -> tuple[ValueGrid, Layout]:
    labels = _labels(sheets[label_sheet].grid)
    if not labels:
        raise InputError(
            Message("Sheet {name} must hold one column of labels.", name=quote(label_sheet)),
            _alone(name),
        )
    # An extra first cell is a header if it is unlike the labels; else a row is missing somewhere.
    has_title = len(labels) == _span(layout) + 1 and bool(
        layout.header or (isinstance(labels[0], str) and labels[0] not in labels[1:])
    )
    title = value_text(labels.pop(0)) if has_title else ""
    if len(labels) != _span(layout):
        raise InputError(
            Message(
                "Sheet {name} has {rows:,} rows, but sheet {other} has {labels:,} labels.",
                name=quote(name),
                rows=_span(layout),
                other=quote(label_sheet),
                labels=len(labels),
            ),
            _alone(name),
        )
    column = np.full(len(grid.widths), None, dtype=object)
    column[layout.rows[0] : layout.rows[-1] + 1] = labels
    header = None
    if layout.header or title:
        header = [
            *(layout.header or [""] * layout.width),
            label_sheet if title in ("", "0") else title,
        ]
    return grid.beside(column), replace(layout, header=header, width=layout.width + 1)
