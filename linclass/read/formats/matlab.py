"""MATLAB's .mat files of level 5, which `save -v6` and `-v7` write, after its MAT-File Format."""

import math
import zlib
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, quoted_list
from linclass.read.formats.arrays import StoredArray, tabulating_arrays
from linclass.read.formats.binary import Cursor, inflated, refusing_damage, require
from linclass.read.limits import UNPACKED_BYTES
from linclass.read.options import Expected, ReadOptions
from linclass.read.table import Table

# The types of data elements.
_NUMBERS = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8"}
_NUMBERS |= {12: "i8", 13: "u8", 17: "u2", 18: "u4"}
_MATRIX, _COMPRESSED, _UTF8 = 14, 15, 16
# The classes of arrays. Those from 6 to 15 hold numbers.
_CELL, _CHAR, _SPARSE, _OPAQUE = 1, 4, 5, 17
_IS_LOGICAL, _IS_COMPLEX = 0x200, 0x800


class _Matrix(NamedTuple):
    name: str
    kind: int
    """Its class, or 0 if it is complex."""
    shape: tuple[int, ...]
    body: memoryview
    order: str
    is_logical: bool


def reading_matlab(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    with refusing_damage("MATLAB"):
        matrices = _matrices(data, options)
    arrays = {
        # Each row of characters is one text.
        it.name: StoredArray(it.shape[:1] if it.kind == _CHAR else it.shape, partial(_loaded, it))
        for it in matrices
        if it.kind == _CELL or _CHAR <= it.kind <= 15
    }
    if matrices and not arrays:
        raise _no_plain_matrix([it.name for it in matrices])
    return (yield from tabulating_arrays(arrays, "matlab", options, expected))


def _no_plain_matrix(names: list[str]) -> InputError:
    return InputError(
        Message(
            "{names} cannot be read: only matrices of real numbers, and lists of texts, can. "
            "Save such variables, or export a table with: writetable(T, 'table.csv')",
            names=quoted_list(names),
        )
    )


def _matrices(data: bytes, options: ReadOptions) -> list[_Matrix]:
    file = Cursor(data, {b"IM": "<", b"MI": ">"}[data[126:128]])
    file.view(128)
    matrices, unpacked = [], 0
    while file.left:
        kind, content = _element(file)
        if kind == _COMPRESSED:
            tag = Cursor(zlib.decompressobj().decompress(content, 8), file.order)
            size = 8 + tag.integer("4x I")
            UNPACKED_BYTES.check(unpacked := unpacked + size, options.limit_factor)
            kind, content = _element(Cursor(inflated(content, size), file.order))
        require(kind == _MATRIX)
        matrices.append(_matrix(content, file.order))
    return [it for it in matrices if it.name]  # The one without a name is MATLAB's own.


def _element(file: Cursor) -> tuple[int, memoryview]:
    """A type and its bytes. Up to four bytes share eight with their tag."""
    small_size, kind = divmod(file.integer("I"), 2**16)
    if small_size:
        return kind, file.view(4)[:small_size]
    content = file.view(file.integer("I"))
    file.view(0 if kind == _COMPRESSED else min(-len(content) % 8, file.left))
    return kind, content


def _numbers(file: Cursor) -> NDArray[Any]:
    kind, content = _element(file)
    if kind == _UTF8:
        return np.frombuffer(str(content, "utf-8").encode("utf-32-le"), "<u4")
    return np.frombuffer(content, file.order + _NUMBERS[kind])


def _matrix(content: memoryview, order: str) -> _Matrix:
    file = Cursor(content, order)
    flags = int(_numbers(file)[0])
    kind = 0 if flags & _IS_COMPLEX else flags & 0xFF
    shape = () if kind == _OPAQUE else tuple(map(int, _numbers(file)))
    require(min(shape, default=0) >= 0)
    name = str(_element(file)[1], "utf-8")
    return _Matrix(name, kind, shape, content[file.at :], order, bool(flags & _IS_LOGICAL))


def _loaded(matrix: _Matrix) -> NDArray[Any]:
    """MATLAB stores a matrix column by column."""
    with refusing_damage("MATLAB"):
        file = Cursor(matrix.body, matrix.order)
        if matrix.kind == _SPARSE:
            return _dense(file, matrix.shape, matrix.is_logical)
        if matrix.kind == _CELL:
            cells = [_cell(file, matrix.name) for _ in range(math.prod(matrix.shape))]
            return np.array(cells, dtype=object).reshape(matrix.shape, order="F")
        values = _numbers(file).reshape(matrix.shape, order="F")
        if matrix.kind == _CHAR:
            rows = values.astype("<u4").reshape(len(values), -1)
            return np.array([it.tobytes().decode("utf-32-le") for it in rows], dtype=object)
        return values


def _cell(file: Cursor, name: str) -> object:
    """A text or a number from a cell array."""
    _, content = _element(file)
    cell = _matrix(content, file.order) if len(content) else None
    if not cell or not math.prod(cell.shape):
        return None
    is_text = cell.kind == _CHAR and cell.shape[0] == 1
    if not (is_text or (_SPARSE < cell.kind <= 15 and math.prod(cell.shape) == 1)):
        raise _no_plain_matrix([name])
    return _loaded(cell).item()


def _dense(file: Cursor, shape: tuple[int, ...], is_logical: bool) -> NDArray[Any]:
    rows, column_starts = _numbers(file), _numbers(file)
    counts = np.diff(column_starts.astype(np.int64))
    require(len(shape) == 2 and rows.dtype.kind in "iu" and (counts >= 0).all())
    require((count := counts.sum()) <= len(rows))
    columns = np.repeat(np.arange(shape[1]), counts.astype(np.intp))
    dense = np.zeros(shape)
    dense[rows[:count], columns] = 1 if is_logical else _numbers(file)[:count]
    return dense
