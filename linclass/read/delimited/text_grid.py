"""A text and the offsets of its cells. A cell becomes a string only when it is asked for."""

import re
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Bytes, Indices, Mask
from linclass.core.jobs import Working
from linclass.read.delimited.boundaries import NEWLINE, QUOTE, SPACE, Edges, finding_edges
from linclass.read.delimited.byte_flags import Offsets, Packs
from linclass.read.delimited.packed import WIDEST, Memo, growing_slices, joined, pack_count, packed
from linclass.read.delimited.shapes import NumberReader
from linclass.read.grid import BLOCK, FEW, Coded, Scan, coding_rare_texts, coding_texts
from linclass.read.limits import COLUMNS

# Stands in for a separator of several bytes.
_UNIT_SEPARATOR = "\x1f"
# As Excel's accounting format pads it. Any other lone dash is a missing value.
_ACCOUNTING_ZERO = (" -   ", '" -   "')
_GLANCE = 1024
_ODD_AS_ONE = bytes.maketrans(b"\"'\0", 3 * _UNIT_SEPARATOR.encode())
_MAY_BE_SPACE = np.array([byte <= SPACE or byte > 127 for byte in range(256)])


def splitting(data: bytes, separator: str, markdown: bool, factor: float) -> "Working[TextGrid]":
    """UTF-8 whose lines end in \\n. The separator " " is any run of spaces; "  " is two or more."""
    mark = separator
    if not separator.strip(" "):
        data = "\n".join(map(str.rstrip, data.decode().split("\n"))).encode()
    elif len(separator.encode()) > 1:
        data, mark = data.replace(separator.encode(), _UNIT_SEPARATOR.encode()), _UNIT_SEPARATOR
    # Line ends pad the buffer, as they keep its last byte an edge for the first cell.
    spare = WIDEST + -(len(data) + 1) % 8
    buffer = np.concatenate([np.frombuffer(data, np.uint8), np.full(1 + spare, NEWLINE, np.uint8)])
    yield
    offsets, first_cells, quoted = yield from finding_edges(data, buffer, mark, markdown, factor)
    yield
    edges = Edges(offsets[:-spare], first_cells[:-spare], quoted)
    grid = TextGrid(buffer, edges, separator, mark, markdown)
    COLUMNS.check(int(grid.widths.max()), factor)
    return grid


class TextGrid:
    def __init__(
        self, buffer: Bytes, edges: Edges, separator: str, mark: str, markdown: bool
    ) -> None:
        self.separator, self._mark, self.markdown = separator, mark, markdown
        self._data, self._buffer = buffer.data, buffer
        self._edges, self._first_cells, self._quoted_line_ends = edges
        self._row_edges = self._edges[self._first_cells]
        self.widths: Indices = np.diff(self._first_cells)

    def raw_row(self, row: int) -> list[str]:
        """A row's cells as typed, with their padding and quotes."""
        return self._between(self._edges[self._first_cells[row] : self._first_cells[row + 1] + 1])

    def raw_lines(self) -> list[str]:
        """Each row as typed, without its line end."""
        return self._between(self._row_edges)

    def _between(self, edges: Offsets) -> list[str]:
        return [
            str(self._data[start + 1 : end], "utf-8").replace(_UNIT_SEPARATOR, self.separator)
            for start, end in pairwise(edges.tolist())
        ]

    def row(self, row: int) -> list[str]:
        return [self._content(cell) for cell in self.raw_row(row)]

    def texts(self, rows: Indices, column: int) -> list[str]:
        starts, lengths = self._spans(rows, column)
        texts, unusual = [""] * len(rows), np.arange(len(rows))
        if len(rows) > FEW and not self.markdown:
            texts, unusual = self._usual_texts(starts, lengths)
        spans = zip(starts[unusual].tolist(), lengths[unusual].tolist(), strict=True)
        for at, (start, length) in zip(unusual.tolist(), spans, strict=True):
            texts[at] = self._content(str(self._data[start : start + length], "utf-8"))
        return texts

    @property
    def has_stand_ins(self) -> bool:
        """Whether the middle of a cell, and not only its edges, may differ from its content."""
        return self.markdown or self._mark == _UNIT_SEPARATOR

    def typed_cells(self, rows: Indices, columns: Indices) -> tuple[Bytes, Indices, Indices]:
        """The bytes of these rows, and where each cell starts and ends in them, rows by columns."""
        starts, lengths = (it.T for it in self._spans(rows, columns))
        ends = starts + lengths
        first = np.intp(starts.min())
        data = self._buffer[first : ends.max() + 1]
        return data, starts.astype(np.intp, "C") - first, ends.astype(np.intp, "C") - first

    def _usual_texts(self, starts: Offsets, lengths: Offsets) -> tuple[list[str], Indices]:
        """The cells without their quotes and spaces, and those for which there is more to do."""
        edges = self._edge_bytes(starts, lengths)
        is_quoted = (edges == QUOTE).all(axis=0) & (lengths > 1)
        if is_quoted.any():
            starts, lengths = starts + is_quoted, lengths - is_quoted - is_quoted
            edges = self._edge_bytes(starts, lengths)
        data, is_unusual = joined(self._buffer, starts, lengths, _ODD_AS_ONE)
        texts = data.decode().split("\0")[:-1]
        if _UNIT_SEPARATOR.encode() in data:
            is_unusual |= np.array([_UNIT_SEPARATOR in text for text in texts])
        if (_MAY_BE_SPACE[edges] & (lengths > 0)).any():
            texts = list(map(str.strip, texts))
            if "-" in texts:
                is_unusual |= np.array([text == "-" for text in texts])
        return texts, np.flatnonzero(is_unusual)

    def _edge_bytes(self, starts: Offsets, lengths: Offsets) -> Bytes:
        """Each cell's first, and each cell's last."""
        return self._buffer.take(np.array([starts, starts + lengths - 1]), mode="wrap")

    def coding(self, rows: Indices, column: int) -> Working[Coded]:
        """Of the cells that have the same bytes, only the first becomes a text."""
        if len(rows) <= FEW:
            return (yield from coding_texts(self, rows, column))
        if len(rows) > BLOCK and len(set(self.texts(rows[:_GLANCE], column))) > 0.99 * _GLANCE:
            return (yield from coding_rare_texts(self, rows, column))
        kinds, firsts = yield from self._telling_apart(rows, column)
        order = np.argsort(firsts, kind="stable")
        codes = np.empty(len(firsts), dtype=np.intp)
        texts, codes[order] = yield from coding_texts(self, rows[firsts[order]], column)
        return texts, codes[kinds]

    def _telling_apart(self, rows: Indices, column: int) -> Working[tuple[Indices, Indices]]:
        """Each cell's kind, and the first cell of each. Cells of one kind have the same bytes."""
        kinds, firsts = np.empty(len(rows), dtype=np.intp), list[int]()
        memos: dict[int, Memo] = {}

        def learn(start: int, cells: Indices) -> Packs:
            firsts.extend((cells + start).tolist())
            return np.arange(len(firsts) - len(cells), len(firsts), dtype=np.uint64)

        for block in growing_slices(len(rows), BLOCK):
            starts, lengths = self._spans(rows[block], column)
            count = pack_count(longest := int(lengths.max()))
            if count not in memos:
                memos[count] = Memo(count, 1, min(len(rows), BLOCK).bit_length())
            keys = packed(self._buffer, starts, lengths, count)
            if longest > WIDEST:
                # The whole of a long cell is not in its key, so its place in the text makes it new.
                long = np.flatnonzero(lengths > WIDEST)
                keys[0][long] = starts[long].astype(np.uint64) << 8 | 2
            kinds[block] = memos[count].values(keys, partial(learn, block.start))[:, 0]
            yield
        return kinds, np.array(firsts, dtype=np.intp)

    def scanning(self, rows: Indices, columns: Sequence[int]) -> Working[list[Scan]]:
        """Rows are taken a block at a time with all their columns, as they lie in memory."""
        reader = NumberReader(self._buffer, self._content)
        numbers = np.empty((len(columns), len(rows)))
        shapes: NDArray[np.integer] = np.empty(numbers.shape, dtype=np.uint8)
        for block in growing_slices(len(rows), max(1, 2 * BLOCK // len(columns))):
            starts, lengths = self._spans(rows[block], np.array(columns, np.intp))
            found = reader.read(starts.ravel(), lengths.ravel())
            shapes = shapes.astype(np.min_scalar_type(len(reader.spellings)), copy=False)
            numbers[:, block], shapes[:, block] = (it.reshape(starts.shape) for it in found)
            yield
        return [Scan(*pair, reader.spellings) for pair in zip(numbers, shapes, strict=True)]

    def empty_rows(self) -> Mask:
        """Rows of nothing but separators, and the rules that people draw under a header."""
        filler = f'{self._mark} \t"\0\xa0'.encode()
        rule = filler + b"-=+:|"
        may_be_filler = np.zeros(256, dtype=bool)
        may_be_filler[[*rule, NEWLINE]] = True
        starts, ends = self._row_edges[:-1] + 1, self._row_edges[1:]
        empty: Mask = starts == ends
        last_bytes = self._buffer.take(ends - 1, mode="wrap")
        rows = np.flatnonzero(may_be_filler[last_bytes] > empty)
        rows = rows[may_be_filler[self._buffer[starts[rows]]]]
        spans = zip(starts[rows].tolist(), ends[rows].tolist(), strict=True)
        for row, (start, end) in zip(rows.tolist(), spans, strict=True):
            line = bytes(self._data[start:end])
            if not line.strip(rule):
                is_rule = (self.markdown and b"-" in line) or re.search(rb"---|===", line)
                empty[row] = bool(is_rule) or not line.strip(filler)
        return empty

    def rows_of_several_lines(self) -> Indices:
        """The rows that have a line end inside quotes."""
        if not self._quoted_line_ends:
            return np.empty(0, np.intp)
        line_ends = np.flatnonzero(self._buffer[: self._edges[-1] + 1] == NEWLINE)
        rows = np.searchsorted(self._row_edges[1:], line_ends)
        return np.flatnonzero(np.bincount(rows) > 1)

    @cached_property
    def comment_rows(self) -> Indices:
        """Those that open with # and then a space or another #, unlike #N/A, #12 or a colour."""
        starts = self._row_edges[:-1] + 1
        rows = np.flatnonzero(self._buffer.take(starts, mode="clip") == ord("#"))
        seconds = self._buffer.take(starts[rows] + 1, mode="clip")
        return rows.compress((seconds == ord(" ")) | (seconds == ord("#")))

    def copies_of(self, row: int) -> list[int]:
        edges = self._row_edges
        line = self._data[edges[row] + 1 : edges[row + 1]]
        rows = np.flatnonzero(np.diff(edges) == len(line) + 1)
        rows = rows[(rows > row) & (self._buffer[edges[rows] + 1] == line[0])]
        return [it for it in rows.tolist() if self._data[edges[it] + 1 : edges[it + 1]] == line]

    def _spans(self, rows: Indices, columns: int | Indices) -> tuple[Offsets, Offsets]:
        """The start and the length of each cell, columns by rows. Past a row's end that is 0."""
        widths, firsts = self.widths[rows], self._first_cells[rows]
        all_reach = bool((widths > np.max(columns)).all())
        columns = np.asarray(columns)[..., None]
        cells = firsts + (columns if all_reach else np.minimum(columns, widths - 1))
        starts = self._edges.take(cells, mode="clip") + 1
        lengths = self._edges[1:].take(cells, mode="clip") - starts
        return starts, lengths if all_reach else np.where(columns < widths, lengths, 0)

    def _content(self, cell: str) -> str:
        if cell in _ACCOUNTING_ZERO and self._mark in ",;\t":
            return "0"
        cell = cell.strip().strip("\0").strip()
        if self._mark == _UNIT_SEPARATOR:
            cell = cell.replace(_UNIT_SEPARATOR, self.separator)
        if self.markdown:
            return re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell).replace("\\|", "|")
        if len(cell) > 1 and cell[0] == cell[-1] == '"':
            return cell[1:-1].replace('""', '"').strip()
        # As Python and Weka quote. These quotes protect no separator.
        if len(cell) > 1 and cell[0] == cell[-1] == "'" and cell.count("'") == 2:
            return cell[1:-1].strip()
        return cell
