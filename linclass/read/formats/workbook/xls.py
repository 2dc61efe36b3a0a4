"""The size and the marks of the sheets of an xls file, as xlrd reads them."""

import io
import re

import xlrd  # type: ignore[import-untyped]

from linclass.read.formats.workbook.marks import Marks, has_percent
from linclass.read.formats.workbook.size import Extent
from linclass.read.limits import EMPTY_CELLS

# xlrd takes three times as long as calamine over the cells, so these records are looked for first.
_HIDDEN_ROW = re.compile(rb"(?s)\x08\x02\x10\x00.{12}[\x20-\x3f\x60-\x7f\xa0-\xbf\xe0-\xff]")
_COLUMN_FLAGS = re.compile(rb"(?s)\x7d\x00[\x0b\x0c]\x00(?=.\x00.[\0\1].{4}(.)[\0-\x1f])")
_DIMENSIONS = re.compile(rb"(?s)\x00\x02\x0e\x00(?=..\0\0(..[\0\1])\0.\0(.[\0\1])\0\0)")


class Xls:
    def __init__(self, data: bytes, factor: float) -> None:
        self._book = book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            encoding_override="latin-1",
            ignore_workbook_corruption=True,
            logfile=io.StringIO(),
        )
        codes = {key: it.format_str or "" for key, it in book.format_map.items()}
        used = {it.xf_index: codes.get(it.format_key, "") for it in book.xf_list if not it.is_style}
        self._formats = {style: code for style, code in used.items() if has_percent(code)}
        areas = (
            int.from_bytes(rows, "little") * int.from_bytes(columns, "little")
            for rows, columns in _DIMENSIONS.findall(book.mem)
        )
        if max(areas, default=0) > EMPTY_CELLS.allowed(factor):
            for number in range(book.nsheets):  # Calamine loads every sheet at once.
                self._extent(number).refuse_if_hollow(number, factor)

    def _extent(self, number: int) -> Extent:
        extent, sheet = Extent(), self._book.sheet_by_index(number)
        for row in range(sheet.nrows):
            filled = [at for at, it in enumerate(sheet.row_values(row)) if it != ""]
            if filled:
                extent.add(row + 1, filled[-1] + 1, len(filled))
        return extent

    def marks(self, number: int) -> Marks:
        """`number` counts the sheets of cells."""
        hides_columns = any(flags[0] & 1 for flags in _COLUMN_FLAGS.findall(self._book.mem))
        if not (self._formats or hides_columns or _HIDDEN_ROW.search(self._book.mem)):
            return Marks()
        sheet = self._book.sheet_by_index(number)
        cells = (
            (row, column)
            for row in range(sheet.nrows if self._formats else 0)
            for column, kind in enumerate(sheet.row_types(row))
            if kind == xlrd.XL_CELL_NUMBER
        )
        return Marks(
            ((at, it) for at in cells if (it := self._formats.get(sheet.cell_xf_index(*at)))),
            hidden_rows=[range(at, at + 1) for at, it in sheet.rowinfo_map.items() if it.hidden],
            hidden_columns=[range(at, at + 1) for at, it in sheet.colinfo_map.items() if it.hidden],
        )
