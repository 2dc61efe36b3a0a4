"""A workbook's sheets as grids, with each cell as the spreadsheet shows it."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from linclass.core.arrays import Indices
from linclass.core.messages import SHOWN, Fix, InputError, Message, Note, quote, quoted_list
from linclass.read.formats.workbook.marks import Marks, shows_percent
from linclass.read.formats.workbook.ods import Ods
from linclass.read.formats.workbook.xls import Xls
from linclass.read.formats.workbook.xlsx import Xlsx
from linclass.read.grid import Percent, ValueGrid
from linclass.read.limits import CELLS, COLUMNS, UNPACKED_BYTES
from linclass.read.source import ZIP


class Worksheet(NamedTuple):
    grid: ValueGrid
    marks: Marks
    notes: list[Note]
    """How its cells differ from what the file stores."""

    def unmerged(self, rows: Indices) -> ValueGrid:
        """The grid, in which a cell merged down over these rows stands in each of them."""
        columns = self.grid.columns
        merged = [
            (top, bottom, left)
            for (top, left), (bottom, right) in self.marks.merged
            if left == right < len(columns) and rows[0] <= top <= rows[-1]
        ]
        for top, bottom, left in merged:
            columns[left][top : bottom + 1] = columns[left][top]
        return ValueGrid(columns) if merged else self.grid


class Sheets:
    """A workbook's sheets, each read when it is first needed."""

    def __init__(self, data: bytes, factor: float) -> None:
        self._factor, self._cells_read = factor, 0
        self._read: dict[str, Worksheet] = {}
        with _damage_as_input_error():
            self._file = _measured(data, factor)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [it for it in self._book.sheets_metadata if it.typ == SheetTypeEnum.WorkSheet]
        self.names = tuple(sheet.name for sheet in sheets)
        self.visible = [it.name for it in sheets if it.visible == SheetVisibleEnum.Visible]

    def named(self, name: str) -> str:
        close = [other for other in self.names if other.casefold() == name.casefold()]
        if not close:
            raise InputError(
                Message(
                    "There is no sheet {name}. The sheets are {names}.",
                    name=quote(name),
                    names=quoted_list(self.names),
                ),
                *sheet_fixes(list(self.names)),
            )
        return close[0]

    def table_rows(self, name: str) -> int:
        """About how many rows of several cells it has. A sheet of xlsx is not read for that."""
        if isinstance(self._file, Xlsx):
            extent = self._file.extents[self._book.sheet_names.index(name)]
            if extent.filled:
                return extent.table_rows
        with _damage_as_input_error():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        return sheet.height if sheet.width > 1 else 0

    def __getitem__(self, name: str) -> Worksheet:
        if name not in self._read:
            with _damage_as_input_error():
                self._read[name] = self._sheet(name)
        return self._read[name]

    def _sheet(self, name: str) -> Worksheet:
        file, has_merged = self._file, isinstance(self._file, Xls)
        number = (self.names if isinstance(file, Xls) else self._book.sheet_names).index(name)
        if isinstance(file, Xlsx):
            file.extents[number].refuse_if_hollow(number, self._factor)
            has_merged = file.has_merged_cells(number)
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=has_merged)
        if sheet.end is None:
            return Worksheet(ValueGrid([]), Marks(), [])
        height, width = (last + 1 for last in sheet.end)
        self._cells_read += height * width
        CELLS.check(self._cells_read, self._factor)
        COLUMNS.check(width, self._factor)
        cells = np.array(sheet.to_python(skip_empty_area=False, preserve_errors=True), object)
        marks = file.marks(number)
        if has_merged:
            marks.merged = sheet.merged_cell_ranges
        notes = _show(cells, marks)
        return Worksheet(ValueGrid(list(cells.T)), marks, notes)


def _measured(data: bytes, factor: float) -> Xlsx | Xls | Ods:
    if not data.startswith(ZIP):
        return Xls(data, factor)
    archive = zipfile.ZipFile(io.BytesIO(data))
    # zipfile stops at a member's stated size and checks its sum, so the size cannot lie.
    UNPACKED_BYTES.check(sum(member.file_size for member in archive.infolist()), factor)
    return (Ods if "content.xml" in archive.namelist() else Xlsx)(archive, factor)


def _show(cells: NDArray[Any], marks: Marks) -> list[Note]:
    """Writes errors and percentages as they are shown."""
    (height, width), has_percent = cells.shape, False
    if has_errors := CellError in set(map(type, cells.flat)):
        shown = [cell.value if type(cell) is CellError else cell for cell in cells.flat]
        cells.flat[:] = np.array(shown, dtype=object)
    for (row, column), value in marks.values:
        if row < height and column < width:
            cells[row, column], has_errors = value, has_errors or isinstance(value, str)
    for (row, column), code in marks.formats:
        number: Any = cells[row, column] if 0 <= row < height and column < width else None
        if type(number) in (float, int) and shows_percent(code, number):
            # To the 15 digits of a spreadsheet, or 0.07 would give 7.000000000000001.
            cells[row, column], has_percent = Percent(f"{100 * number:.15g}"), True
    percent = Message("Cells shown as percentages are read as shown: 12% is 12, not 0.12.")
    errors = Message("Some cells hold a formula's error in place of a value.")
    notes = [Note("percent-format", percent)] * has_percent
    return notes + [Note("cell-errors", errors)] * has_errors


def sheet_fixes(names: list[str]) -> list[Fix]:
    return [
        Fix(Message("Read sheet {name}", name=quote(it)), {"sheet": it}) for it in names[:SHOWN]
    ]


@contextmanager
def _damage_as_input_error() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A panic in calamine's Rust is not an Exception.
        raise InputError(
            Message(
                "This file cannot be opened as a workbook (xlsx, xls or ods). It may be damaged, "
                "protected by a password, or another kind of document."
            )
        ) from error
