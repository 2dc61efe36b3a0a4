"""A workbook's sheets as grids, with each cell as the spreadsheet shows it."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from python_calamine import (
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linclass.core.arrays import Indices
from linclass.core.messages import SHOWN, Fix, InputError, Message, Note, quote, quoted_list
from linclass.read.formats.workbook.percent_formats import (
    xls_percent_cells,
    xls_vast_sheets,
    xlsx_percent_cells,
    xlsx_sheet_path,
)
from linclass.read.formats.workbook.size import Extent, check_archive, member_blocks, ods_cells
from linclass.read.grid import Percent, ValueGrid
from linclass.read.limits import CELLS, COLUMNS, EMPTY_CELLS
from linclass.read.options import ReadOptions
from linclass.read.source import ZIP


class Sheets:
    """A workbook's sheets, each read when it is first needed."""

    def __init__(self, data: bytes, options: ReadOptions) -> None:
        self._data = data
        self._factor = factor = options.limit_factor
        self.notes: dict[str, list[Note]] = {}
        """For each sheet that was read, how its cells differ from what the file stores."""
        self._cells_read = 0
        self._grids: dict[str, ValueGrid] = {}
        self._extents: dict[str, Extent] = {}
        with _damage_as_input_error():
            if data.startswith(ZIP):
                self._extents = check_archive(data, factor)
            else:
                _check_xls(data, factor)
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

    def grid(self, name: str) -> ValueGrid:
        if name not in self._grids:
            with _damage_as_input_error():
                self._check_xlsx(name)
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
                height, width = (last + 1 for last in sheet.end or (-1, -1))
                self._cells_read += height * width
                CELLS.check(self._cells_read, self._factor)
                COLUMNS.check(width, self._factor)
                rows = (
                    sheet.to_python(skip_empty_area=False, preserve_errors=True) if height else []
                )
                cells = np.array(rows, dtype=object)
                self.notes[name] = []
                if height:
                    self._show(name, cells)
            self._grids[name] = ValueGrid(list(cells.T))
        return self._grids[name]

    def _check_xlsx(self, name: str) -> None:
        if any(it.area > EMPTY_CELLS.allowed(self._factor) for it in self._extents.values()):
            sheet = self._book.sheet_names.index(name)
            with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
                path = xlsx_sheet_path(archive, sheet)
            self._extents.get(path, Extent()).refuse_if_hollow(sheet, self._factor)

    def _show(self, name: str, cells: NDArray[Any]) -> None:
        """Writes errors and percentages as they are shown."""
        has_errors, has_percent = CellError in set(map(type, cells.flat)), False
        if has_errors:
            cells.flat[:] = np.array(
                [cell.value if type(cell) is CellError else cell for cell in cells.flat],
                dtype=object,
            )
        for row, column, error in self._marked_cells(self._book.sheet_names.index(name)):
            if row >= cells.shape[0] or column >= cells.shape[1]:
                continue
            if error:
                cells[row, column], has_errors = error, True
            elif type(cells[row, column]) in (float, int):
                # To the 15 digits of a spreadsheet, or 0.07 would give 7.000000000000001.
                cells[row, column] = Percent(f"{100 * cells[row, column]:.15g}")
                has_percent = True
        if has_percent:
            message = Message("Cells shown as percentages are read as shown: 12% is 12, not 0.12.")
            self.notes[name].append(Note("percent-format", message))
        if has_errors:
            message = Message("Some cells hold a formula's error in place of a value.")
            self.notes[name].append(Note("cell-errors", message))

    def _marked_cells(self, sheet: int) -> Iterator[tuple[int, int, str]]:
        """What calamine does not tell: each percentage's place, and in ods each error's too."""
        if not self._data.startswith(ZIP):
            yield from ((*place, "") for place in xls_percent_cells(self._data, sheet))
            return
        with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
            if "content.xml" not in archive.namelist():
                yield from ((*place, "") for place in xlsx_percent_cells(archive, sheet))
                return
            # Going through the cells is slow, and most files are spared it.
            blocks = member_blocks(archive, "content.xml", b"<")
            if not any(b'type="percentage"' in it or b'type="error"' in it for it in blocks):
                return
            for it in ods_cells(archive):
                if it.sheet == sheet and (it.is_percentage or it.error):
                    for row in range(it.row_end - it.rows, it.row_end):
                        for column in range(it.column_end - it.columns, it.column_end):
                            yield row, column, it.error.decode(errors="replace")

    def unmerged(self, name: str, rows: Indices) -> ValueGrid:
        """The grid, in which a cell merged down over these rows stands in each of them."""
        grid = self.grid(name)
        # Finding the merged cells takes a second reading, which a sheet without gaps is spared.
        if not any((column[rows] == "").any() for column in grid.columns):
            return grid
        with _damage_as_input_error():
            merged = [
                (top, bottom, left)
                for top, bottom, left in self._merged_down(name)
                if left < len(grid.columns) and rows[0] <= top <= rows[-1]
            ]
        for top, bottom, left in merged:
            grid.columns[left][top : bottom + 1] = grid.columns[left][top]
        return ValueGrid(grid.columns) if merged else grid

    def _merged_down(self, name: str) -> list[tuple[int, int, int]]:
        """The first row, last row and column of each."""
        if self._data.startswith(ZIP) and not self._mentions(b"mergeCell", b"rows-spanned"):
            return []
        try:
            spans = self._book.get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges
        except MergedCellsNotSupported:
            sheet = self._book.sheet_names.index(name)
            with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
                return [
                    (it.row_end - 1, it.row_end + it.merged_rows - 2, it.column_end - 1)
                    for it in ods_cells(archive)
                    if it.sheet == sheet and it.merged_rows > 1
                ]
        return [(top, bottom, left) for (top, left), (bottom, right) in spans if left == right]

    def _mentions(self, *words: bytes) -> bool:
        """Unpacking the archive takes far less time than reading its cells again."""
        with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
            parts = [name for name in archive.namelist() if name.lower().endswith(".xml")]
            blocks = (block for name in parts for block in member_blocks(archive, name, b"<"))
            is_binary = "xl/workbook.bin" in archive.namelist()
            return is_binary or any(word in block for block in blocks for word in words)

    def holds_a_table(self, name: str) -> bool:
        """As opposed to a cover page or a sheet of labels."""
        grid = self.grid(name)
        rows = np.flatnonzero(~grid.empty_rows())[:60].tolist()
        return sum(len(list(filter(None, grid.row(row)))) > 1 for row in rows) > 2


def _check_xls(data: bytes, factor: float) -> None:
    """Calamine loads every sheet of an xls file at once."""
    for sheet, cells in xls_vast_sheets(data, EMPTY_CELLS.allowed(factor)):
        extent = Extent()
        for row, column in cells:
            extent.add(row, column)
        extent.refuse_if_hollow(sheet, factor)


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
