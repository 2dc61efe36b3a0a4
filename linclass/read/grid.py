"""Cells in rows, before anything is known about headers or kinds."""

from collections.abc import Sequence
from datetime import datetime
from itertools import compress, count, repeat
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Working
from linclass.read.spelling import Spelled, number_text


class Percent(float):
    """A workbook's number as its percent format shows it: 12, where 0.12 is stored."""


_SPELLINGS = [None, Spelled(1, 1, ""), Spelled(1, 1, "%")]
_SPELLING_OF = {float: 1, int: 1, np.float64: 1, Percent: 2}
BLOCK = 2**14
"""The cells that are handled at a time, so that their arrays stay in the processor's cache."""
FEW = 64
"""So few cells are quicker taken one by one."""


class Scan(NamedTuple):
    """The cells of a column that are found to be numbers without making a text of each."""

    numbers: Floats
    """With 1,500 as 1.5, and 1.500 too."""
    shapes: NDArray[np.integer]
    """For each cell, an index into `spellings`."""
    spellings: list[Spelled | None]
    """A number that is written in the same way, or None for cells that need a closer look."""


Coded = tuple[list[str], Indices]
"""The different texts in order of appearance, and each row's index into them."""


class Grid(Protocol):
    widths: Indices
    """The number of cells in each row."""

    def row(self, row: int) -> list[str]:
        """A row's cells, without padding or quotes."""

    def texts(self, rows: Indices, column: int) -> list[str]:
        """A column's cells likewise, and "" where a row is too short."""

    def coding(self, rows: Indices, column: int) -> Working[Coded]: ...

    def scanning(self, rows: Indices, columns: Sequence[int]) -> Working[list[Scan]]: ...

    def empty_rows(self) -> Mask: ...

    def copies_of(self, row: int) -> list[int]:
        """The later rows that repeat this one."""


def coding_texts(grid: Grid, rows: Indices, column: int) -> Working[Coded]:
    first_of: dict[str, int] = {}
    firsts = np.empty(len(rows), dtype=np.intp)
    for start in range(0, len(rows), BLOCK):
        texts = grid.texts(rows[start : start + BLOCK], column)
        found = map(first_of.setdefault, texts, count(start))
        firsts[start : start + BLOCK] = np.fromiter(found, np.intp, len(texts))
        yield
    return list(first_of), (np.cumsum(firsts == np.arange(len(rows)), dtype=np.intp) - 1)[firsts]


def coding_rare_texts(grid: Grid, rows: Indices, column: int) -> Working[Coded]:
    """The same for names and IDs. A text with a hash of its own is spared the dictionary."""
    texts, hashes = list[str](), np.empty(len(rows), dtype=np.intp)
    for start in range(0, len(rows), BLOCK):
        texts += (block := grid.texts(rows[start : start + BLOCK], column))
        hashes[start : start + BLOCK] = np.fromiter(map(hash, block), np.intp, len(block))
        yield
    order = np.argsort(hashes)
    repeats = np.flatnonzero(np.diff(hashes[order]) == 0)
    shared = np.flatnonzero(np.bincount(order[np.append(repeats, repeats + 1)]) > 0)
    firsts, first_of = np.arange(len(rows), dtype=np.intp), dict[str, int]()
    for start in range(0, len(shared), BLOCK):
        yield
        some = shared[start : start + BLOCK]
        places = some.tolist()
        firsts[some] = list(map(first_of.setdefault, map(texts.__getitem__, places), places))
    is_first = firsts == np.arange(len(rows))
    codes = is_first.cumsum(dtype=np.intp) - 1
    codes[shared] = codes[firsts[shared]]
    return list(compress(texts, is_first.tobytes())), codes


class ValueGrid:
    """The cells of a sheet or a DataFrame, whose numbers are numbers already."""

    def __init__(self, columns: Sequence[NDArray[Any]]) -> None:
        self.columns = list(columns)
        self._scans = list(map(_numbers_among, columns))
        self.widths = np.full(len(columns[0]) if columns else 0, len(columns), dtype=np.intp)

    def beside(self, column: NDArray[Any]) -> "ValueGrid":
        """This grid with one more column."""
        wider = ValueGrid([column])
        wider.columns[:0], wider._scans[:0] = self.columns, self._scans
        wider.widths += len(self.columns)
        return wider

    def row(self, row: int) -> list[str]:
        return [value_text(column[row]) for column in self.columns]

    def texts(self, rows: Indices, column: int) -> list[str]:
        values = self.columns[column][rows].tolist()
        return [it.strip() if type(it) is str else value_text(it) for it in values]

    def coding(self, rows: Indices, column: int) -> Working[Coded]:
        return coding_texts(self, rows, column)

    def scanning(self, rows: Indices, columns: Sequence[int]) -> Working[list[Scan]]:
        yield
        scans = (self._scans[column] for column in columns)
        return [Scan(it.numbers[rows], it.shapes[rows], it.spellings) for it in scans]

    def empty_rows(self) -> Mask:
        empty = np.ones(len(self.widths), dtype=bool)
        for scan in self._scans:
            empty &= scan.shapes == 0
        for column in range(len(self.columns)):
            rows = np.flatnonzero(empty)
            empty[rows] = [not text for text in self.texts(rows, column)]
        return empty

    def copies_of(self, row: int) -> list[int]:
        rows = np.arange(row + 1, len(self.widths), dtype=np.intp)
        for column in self.columns:
            rows = rows[column[rows] == column[row]]
        return [int(copy) for copy in rows]


def value_text(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else number_text(value) + "%" * (type(value) is Percent)
    if isinstance(value, datetime):
        return value.isoformat(sep=" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _numbers_among(column: NDArray[Any]) -> Scan:
    if column.dtype.kind in "fiu":
        numbers, shapes = column.astype(float), np.ones(len(column), dtype=np.uint8)
    else:
        found = map(_SPELLING_OF.get, map(type, column.tolist()), repeat(0))
        shapes = np.frombuffer(bytearray(found), dtype=np.uint8)
        numbers = np.where(shapes, column, 0.0).astype(float)
    shapes[~np.isfinite(numbers)] = 0
    return Scan(numbers, shapes, _SPELLINGS)
