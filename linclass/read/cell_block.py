"""Rows of cells as UTF-8, without a Python object for each. This is what the writer takes.

With a string for each cell and the `csv` module, predicting from file to file takes nearly twice
as long, and in the browser 1.4 times.
"""

from collections.abc import Sequence

import numpy as np

from linclass.core.arrays import Bytes, Floats, Indices, Mask
from linclass.read.delimited import TextGrid
from linclass.read.table import Table
from linclass.read.writing import QUOTE, SPACE, CellBlock

# Beyond ASCII a byte may be part of a space, and an apostrophe may be a quote.
_MAY_BE_WRAPPING = np.array([it <= SPACE or it > 127 or it in b"\"'" for it in range(256)])
_DASH = ord("-")


def side_by_side(blocks: Sequence[CellBlock]) -> CellBlock:
    offsets = np.cumsum([0, *(len(block.data) for block in blocks[:-1])])
    return CellBlock(
        np.concatenate([block.data for block in blocks]),
        np.hstack([block.starts + at for block, at in zip(blocks, offsets, strict=True)]),
        np.hstack([block.ends + at for block, at in zip(blocks, offsets, strict=True)]),
        np.hstack([block.is_number for block in blocks]),
    )


def text_cells(texts: Sequence[str], width: int = 1) -> CellBlock:
    """The texts fill one row after another."""
    whole = "".join(texts)
    encoded = texts if whole.isascii() else [text.encode(errors="replace") for text in texts]
    lengths = np.fromiter(map(len, encoded), np.intp, len(texts)).reshape(-1, width)
    ends = lengths.cumsum().reshape(lengths.shape)
    data = np.frombuffer(whole.encode(errors="replace") + b"\n", np.uint8)
    return CellBlock(data, ends - lengths, ends, np.zeros(ends.shape, bool))


def level_cells(levels: CellBlock, codes: Indices) -> CellBlock:
    """For each code, that row of `levels`."""
    return CellBlock(levels.data, levels.starts[codes], levels.ends[codes], levels.is_number[codes])


def number_cells(numbers: Floats) -> CellBlock:
    """NaN is blank. Python finds 13 digits several times as fast as all 17."""
    text = (b"%.13g," * numbers.size) % tuple((numbers + 0.0).ravel().tolist())
    data = np.frombuffer(text.replace(b"nan", b""), np.uint8)
    ends = np.flatnonzero(data == ord(","))
    starts = np.append(0, ends[:-1] + 1)
    shape = numbers.shape
    return CellBlock(data, starts.reshape(shape), ends.reshape(shape), np.isfinite(numbers))


def table_cells(table: Table, rows: slice) -> CellBlock:
    """What `table.rows` gives for these rows. Most of a text's cells stay where they lie."""
    grid, grid_rows, columns = table.grid, table.grid_rows[rows], table.grid_columns
    if isinstance(grid, TextGrid) and not grid.has_stand_ins:
        data, starts, ends = grid.typed_cells(grid_rows, np.array(columns, np.intp))
        is_unclear = _unwrap(data, starts, ends)
    else:
        data = np.empty(0, np.uint8)
        starts, ends = np.zeros((2, len(grid_rows), len(columns)), np.intp)
        is_unclear = np.ones(starts.shape, bool)

    texts: list[str] = []
    for at in np.flatnonzero(is_unclear.any(axis=0)).tolist():
        texts += grid.texts(grid_rows[is_unclear[:, at]], columns[at])
    if texts:
        more = text_cells(texts)
        starts.T[is_unclear.T] = more.starts.ravel() + len(data)
        ends.T[is_unclear.T] = more.ends.ravel() + len(data)
        data = np.concatenate([data, more.data])
    return CellBlock(data, starts, ends, _numbers_among(table, rows))


def _numbers_among(table: Table, rows: slice) -> Mask:
    """To a spreadsheet, a duration such as -1:30:00 is no number."""
    columns = [table.cells(at) for at in range(len(table.names))]
    is_number = ~np.isnan(np.array([cells.numbers[rows] for cells in columns]))
    is_number[[cells.are_durations for cells in columns]] = False
    return np.asarray(is_number.T)


def _unwrap(data: Bytes, starts: Indices, ends: Indices) -> Mask:
    """Moves the edges in, past spaces and a pair of quotes. Marks the cells that may need more."""
    is_unclear = _may_be_wrapped(data, starts, ends)
    cells = np.flatnonzero(is_unclear)
    start, end = starts.take(cells), ends.take(cells)
    for _ in range(16):
        start += (before := (data.take(start) == SPACE) & (start < end))
        end -= (after := (data.take(end - 1) == SPACE) & (start < end))
        if not (before.any() or after.any()):
            break
    is_quoted = (data.take(start) == QUOTE) & (data.take(end - 1) == QUOTE) & (end - start > 1)
    start += is_quoted
    end -= is_quoted
    # A padded dash may be an accountant's zero.
    needs_more = _may_be_wrapped(data, start, end) | (end - start == 1) & (data[start] == _DASH)
    if is_quoted.any():
        quotes = np.flatnonzero(data == QUOTE)
        needs_more |= quotes.searchsorted(start) < quotes.searchsorted(end)
    for whole, part in ((starts, start), (ends, end), (is_unclear, needs_more)):
        whole.put(cells, part)
    return is_unclear


def _may_be_wrapped(data: Bytes, starts: Indices, ends: Indices) -> Mask:
    first, last = (_MAY_BE_WRAPPING.take(data.take(at)) for at in (starts, ends - 1))
    return np.asarray((first | last) & (starts < ends))
