"""CSV that a spreadsheet can open safely, written a block of rows at a time."""

from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Bytes, Indices, Mask
from linclass.read.spelling import spelled_number

NEWLINE, QUOTE, SPACE = b'\n" '
_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")
# The first bytes of those signs, and of every kind of space that may stand before one.
_MAY_START_A_FORMULA = np.array(
    [it <= SPACE or it in b"=+-@\xc2\xe1\xe2\xe3\xef" for it in range(256)]
)
# In some countries a spreadsheet splits CSV at semicolons, which would uncover "a;=1+1".
_NEEDS_QUOTES = bytes(it in b',;\t"\n\r' for it in range(256))
_COMMA, _APOSTROPHE = b",'"
_LONG_STRETCH = 24


class CellBlock(NamedTuple):
    """The other arrays are (rows x columns). `data` goes on for a byte past the last cell."""

    data: Bytes
    starts: Indices
    ends: Indices
    is_number: Mask
    """The cells that are known to be numbers."""


def csv_lines(cells: CellBlock) -> bytes:
    """Text that would run as a formula gets a leading apostrophe."""
    sizes = (cells.ends - cells.starts).ravel() + 1  # With room for a comma or a line end.
    stops = sizes.cumsum()
    starts, ends = stops - sizes, stops - 1
    text = _gathered(cells.data, cells.starts.ravel(), sizes, starts)
    text[ends] = 0
    marks = np.flatnonzero(np.frombuffer(text.tobytes().translate(_NEEDS_QUOTES), bool))
    width = cells.starts.shape[1]
    text[ends] = _COMMA
    text[ends[width - 1 :: width]] = NEWLINE

    may_be_formula = _MAY_START_A_FORMULA.take(text.take(starts)) & ~cells.is_number.ravel()
    doubtful = np.flatnonzero(may_be_formula & (sizes > 1))
    formulas = _formulas_among(text, starts[doubtful], ends[doubtful])
    if marks.size or formulas.size:
        is_quoted = np.zeros(len(sizes), bool)
        is_quoted[ends.searchsorted(marks)] = True
        # A quote inside a cell is doubled by putting another after it.
        quotes = [starts[is_quoted], marks[text[marks] == QUOTE] + 1, ends[is_quoted]]
        places = np.concatenate([*quotes, formulas])
        added = np.repeat([QUOTE, _APOSTROPHE], [len(places) - len(formulas), len(formulas)])
        text = np.insert(text, places, added)  # At one place, they stay in this order.
    return text.tobytes()


def quoted_cell(text: str, separator: str) -> str:
    """The cell, in quotes if it holds any of the characters in `separator`, or needs them."""
    if any(letter in text for letter in f'{separator}"\n\r'):
        return '"' + text.replace('"', '""') + '"'
    return text


def _gathered(data: Bytes, starts: Indices, sizes: Indices, places: Indices) -> Bytes:
    """The stretches of `data`, one after the other. `places` are where they then begin."""
    total = int(places[-1] + sizes[-1])
    # Neighbours in `data`, as a whole row's cells often are, move as one.
    firsts = np.append(0, np.flatnonzero(starts[1:] != (starts + sizes)[:-1]) + 1)
    starts, places = starts[firsts], places[firsts]
    sizes = np.diff(places, append=total)
    if total > _LONG_STRETCH * len(sizes):  # An index for each byte would cost more.
        return np.frombuffer(bytearray().join(_slices(data, starts, starts + sizes)), np.uint8)
    sources = np.repeat(starts - places, sizes)
    sources += np.arange(total)
    return data.take(sources)


def _slices(data: Bytes, starts: Indices, ends: Indices) -> list[bytes]:
    whole = data.tobytes() if starts.size else b""
    return [whole[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def _formulas_among(text: Bytes, starts: Indices, ends: Indices) -> Indices:
    """The starts of those cells that are formulas."""
    cells = _slices(text, starts, ends)
    verdicts = {cell: _is_formula(cell.decode().strip()) for cell in set(cells)}
    return starts.compress(np.fromiter(map(verdicts.__getitem__, cells), bool, len(cells)))


def _is_formula(text: str) -> bool:
    return text.startswith(_STARTS_A_FORMULA) and text not in "+-" and not spelled_number(text)
