"""Measure a zipped workbook before calamine opens it.

Calamine allocates a sheet's whole rectangle and a copy of each cell's text, and ends the process
if it cannot. A file of a few kilobytes can ask for gigabytes in either way.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import InputError, Message, listed, sentences
from linclass.read.formats.workbook import ods
from linclass.read.limits import CELLS, EMPTY_CELLS, UNPACKED_BYTES

_SHARED_TEXT_USE = re.compile(rb"""t=["']s["'][^>]{0,200}+>\s*+<(?:\w+:)?v>(\d{1,12})""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ >/]")


@dataclass
class Extent:
    """How far a sheet reaches. Rows and columns count from 1."""

    lowest: tuple[int, int] = (0, 0)
    rightmost: tuple[int, int] = (0, 0)
    filled: int = 0

    @property
    def area(self) -> int:
        return self.lowest[0] * self.rightmost[1]

    def add(self, row: int, column: int, count: int = 1) -> None:
        self.filled += count
        self.lowest = max(self.lowest, (row, column))
        if column >= self.rightmost[1]:
            self.rightmost = row, column

    def advice(self) -> Message:
        cells = list(dict.fromkeys(_cell_name(*it) for it in (self.lowest, self.rightmost)))
        return Message(
            "A sheet counts from A1 to its last cell, and this one reaches {cells}. "
            "Delete what lies far from the table.",
            cells=listed(cells, len(cells)),
        )

    def refuse_if_hollow(self, sheet: int, factor: float) -> None:
        """An empty cell costs as much to read as a filled one."""
        if self.area > 50 * self.filled:
            which = Message("That is sheet number {number}.", number=sheet + 1)
            EMPTY_CELLS.check(self.area - self.filled, factor, sentences(which, self.advice()))


def _cell_name(row: int, column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def check_archive(data: bytes, factor: float) -> dict[str, Extent]:
    """Returns the extent of each member, as an xlsx sheet costs nothing until it is read."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile stops at a member's stated size and checks its sum, so the size cannot lie.
        UNPACKED_BYTES.check(sum(member.file_size for member in archive.infolist()), factor)
        names = archive.namelist()
        if "xl/workbook.bin" in names:
            raise InputError(
                Message("Binary workbooks (xlsb) cannot be read. Save it as xlsx or CSV.")
            )
        if "content.xml" in names:
            _check_ods(archive, factor)
        text_sizes = [
            len(entry)
            for name in names
            if name.lower().endswith("sharedstrings.xml")
            for entry in _SHARED_TEXT.split(archive.read(name))[1:]
        ]
        return {name: _check_xlsx_part(archive, name, text_sizes, factor) for name in names}


def member_blocks(archive: zipfile.ZipFile, name: str, boundary: bytes) -> Iterator[bytes]:
    """A member in pieces, each cut just before a `boundary` if it has one."""
    rest = b""
    with archive.open(name) as member:
        while block := member.read(2**20):
            block = rest + block
            cut = max(block.rfind(boundary), len(block) - 2**16, 0)
            yield block[:cut]
            rest = block[cut:]
    yield rest


def _check_xlsx_part(
    archive: zipfile.ZipFile, name: str, text_sizes: list[int], factor: float
) -> Extent:
    extent, text_size = Extent(), 0
    # Short texts cannot add up to much more than the tags that refer to them.
    has_long_texts = max(text_sizes, default=0) > 100
    for block in member_blocks(archive, name, b"<c "):
        rows, columns = _filled_cells(block)
        if rows.size:
            extent.filled += len(rows)
            for last in (len(rows) - 1 - it[::-1].argmax() for it in (rows, columns)):
                extent.add(int(rows[last]), int(columns[last]), count=0)
            CELLS.check(extent.area, factor, extent.advice())
        if has_long_texts:
            uses = Counter(map(int, _SHARED_TEXT_USE.findall(block)))
            text_size += sum(text_sizes[at] * uses[at] for at in uses if at < len(text_sizes))
            UNPACKED_BYTES.check(text_size, factor)
    return extent


def _filled_cells(xml: bytes) -> tuple[Floats, Floats]:
    """The rows and columns of cells such as <c r="B7">. An empty <c r="B7"/> is free."""
    text = np.frombuffer(xml + b"   >", dtype=np.uint8)
    equals = np.flatnonzero(text == ord("="))
    at = equals[(text[equals - 1] == ord("r")) & (text[equals - 2] <= ord(" "))] + 2
    tag_ends = np.flatnonzero(text == ord(">"))
    at = at[text[tag_ends[np.searchsorted(tag_ends, at)] - 1] != ord("/")]
    row, column = np.zeros((2, len(at)))
    for _ in range(20):
        digit, letter = text[at] - ord("0"), (text[at] | 32) - ord("a")
        is_digit, is_letter = digit < 10, letter < 26
        if not (is_digit | is_letter).any():
            break
        row = np.where(is_digit, 10 * row + digit, row)
        column = np.where(is_letter, 26 * column + letter + 1, column)
        at += is_digit | is_letter
    is_cell = (row > 0) & (column > 0)
    return row[is_cell], column[is_cell]


def ods_cells(archive: zipfile.ZipFile) -> Iterator[ods.Cell]:
    return ods.filled_cells(member_blocks(archive, "content.xml", b"<table:"))


def _check_ods(archive: zipfile.ZipFile, factor: float) -> None:
    """An ods file states how often a row or a cell repeats. Every sheet is loaded at once."""
    cell_count, text_size, most = 0, 0, CELLS.allowed(factor)
    for sheet, cells in groupby(ods_cells(archive), attrgetter("sheet")):
        extent = Extent()
        for cell in cells:
            text_size += cell.text_size
            extent.add(cell.row_end, cell.column_end, cell.rows * cell.columns)
            if cell_count + extent.area > most:
                CELLS.check(cell_count + extent.area, factor, extent.advice())
        UNPACKED_BYTES.check(text_size, factor)
        extent.refuse_if_hollow(sheet, factor)
        cell_count += extent.area
