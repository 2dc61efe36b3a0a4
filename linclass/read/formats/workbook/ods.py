"""The size and the marks of the sheets of an ods file. Calamine loads them all at once."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import product
from typing import Any
from xml.parsers import expat

from linclass.read.formats.workbook.marks import Marks, Place
from linclass.read.formats.workbook.size import Extent
from linclass.read.limits import CELLS, UNPACKED_BYTES

_DURATION = re.compile(r"(-?)PT(\d{1,7})H(\d\d?)M(\d\d?(?:\.\d+)?)S")
_Areas = list[tuple[range, range, Any]]
"""Rows and columns, and what is said of each of their cells."""


class Ods:
    """A row, a column or a cell states how often it is repeated."""

    def __init__(self, archive: zipfile.ZipFile, factor: float) -> None:
        self._factor, self._most = factor, CELLS.allowed(factor)
        self._extents: list[Extent] = []
        self._sheets: list[tuple[Marks, _Areas, _Areas]] = []
        self._rows = self._columns = range(0)
        self._cells_before = self._text_size = 0
        self._copies = 0
        """How many filled cells the one at hand stands for."""
        self._is_error = False
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        with archive.open("content.xml") as content:
            parser.ParseFile(content)
        UNPACKED_BYTES.check(self._text_size, factor)
        for sheet, extent in enumerate(self._extents):
            extent.refuse_if_hollow(sheet, factor)

    def marks(self, sheet: int) -> Marks:
        marks, formats, values = self._sheets[sheet]
        return replace(marks, formats=_each_cell(formats), values=_each_cell(values))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._columns = _after(self._columns, attributes.get("table:number-columns-repeated"))
            self._copies = 0
            if "office:value-type" in attributes or "office:value" in attributes:
                self._cell(attributes)
        elif tag == "table:table-row":
            self._rows = _after(self._rows, attributes.get("table:number-rows-repeated"))
            self._columns = range(0)
            self._sheets[-1][0].hidden_rows += [self._rows] * is_hidden
        elif tag == "table:table-column":
            self._columns = _after(self._columns, attributes.get("table:number-columns-repeated"))
            self._sheets[-1][0].hidden_columns += [self._columns] * is_hidden
        elif tag == "table:table":
            self._cells_before = sum(it.area for it in self._extents)
            self._extents.append(Extent())
            self._sheets.append((Marks(), [], []))
            self._rows = self._columns = range(0)

    def _cell(self, attributes: dict[str, str]) -> None:
        rows, columns, extent = self._rows, self._columns, self._extents[-1]
        self._copies = (rows.stop - rows.start) * (columns.stop - columns.start)
        extent.add(rows.stop, columns.stop, self._copies)
        if self._cells_before + extent.area > self._most:
            CELLS.check(self._cells_before + extent.area, self._factor, extent.advice())
        marks, formats, values = self._sheets[-1]
        self._text_size += len(attributes.get("office:string-value", "")) * self._copies
        self._is_error = attributes.get("calcext:value-type") == "error"
        if attributes.get("office:value-type") == "percentage":
            formats.append((rows, columns, "0%"))
        elif time := _DURATION.fullmatch(attributes.get("office:time-value", "")):
            span = timedelta(hours=int(time[2]), minutes=int(time[3]), seconds=float(time[4]))
            values.append((rows, columns, -span if time[1] else span))
        if down := attributes.get("table:number-rows-spanned"):
            across = attributes.get("table:number-columns-spanned", 1)
            last = rows.start + int(down) - 1, columns.start + int(across) - 1
            marks.merged.append(((rows.start, columns.start), last))

    def _text(self, text: str) -> None:
        self._text_size += len(text) * self._copies
        if self._is_error and text.strip():
            self._sheets[-1][2].append((self._rows, self._columns, text[:20]))
            self._is_error = False


def _after(earlier: range, count: str | None) -> range:
    return range(earlier.stop, earlier.stop + int(count or 1))


def _each_cell(areas: _Areas) -> Iterator[tuple[Place, Any]]:
    return ((place, said) for rows, columns, said in areas for place in product(rows, columns))
