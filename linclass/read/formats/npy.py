"""NumPy's .npy and .npz files. Arrays of Python objects are pickles, and are never loaded."""

import io
import math
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, quote
from linclass.read.formats.arrays import StoredArray, cells_of, tabulating_arrays
from linclass.read.formats.binary import damaged, refusing_damage, require
from linclass.read.formats.variables import TypedColumn, check_size, tabulating
from linclass.read.limits import UNPACKED_BYTES
from linclass.read.options import Expected, Form, ReadOptions
from linclass.read.table import Table

_PLAIN_KINDS = "fiubSUM"


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with refusing_damage("NumPy"):
            yield
    # An array's header is Python's own syntax.
    except (zipfile.BadZipFile, RuntimeError, OSError, SyntaxError, TokenError, TypeError) as error:
        raise damaged("NumPy") from error


def reading_npy(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    with _refusing_damage():
        shape, dtype = _header(io.BytesIO(data))
    array = _stored("", partial(io.BytesIO, data), len(data))
    if not dtype.names:
        return (yield from tabulating_arrays({"": array}, "numpy", options, expected))
    # A structured array is a table already.
    check_size(math.prod(shape), len(dtype.names), options)
    rows = array.load().ravel()
    variables = [TypedColumn(name, cells_of(rows[name])) for name in dtype.names]
    return (yield from tabulating(variables, Form("numpy"), options, expected))


def reading_npz(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    with _refusing_damage():
        archive = zipfile.ZipFile(io.BytesIO(data))
    members = [it for it in archive.infolist() if it.filename.endswith(".npy")]
    UNPACKED_BYTES.check(sum(it.file_size for it in members), options.limit_factor)
    arrays = {
        (name := it.filename.removesuffix(".npy")): _stored(
            name, partial(archive.open, it), it.file_size
        )
        for it in members
    }
    if len(arrays) == 1 and "x" not in name.lower():
        with _refusing_damage():
            data = archive.read(members[0])
        return (yield from reading_npy(data, options, expected))
    # Arrays that were saved without names, as by savez(file, X, y).
    if list(arrays) == ["arr_0", "arr_1"]:
        arrays = dict(zip("Xy", arrays.values(), strict=True))
    return (yield from tabulating_arrays(arrays, "numpy", options, expected))


def _header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    is_first = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(file)
    require(min(shape, default=0) >= 0)
    return shape, dtype


def _stored(name: str, open_file: Callable[[], IO[bytes]], file_size: int) -> StoredArray:
    with _refusing_damage():
        shape, dtype = _header(open_file())

    def load() -> NDArray[Any]:
        types = [dtype[it] for it in dtype.names] if dtype.names and not name else [dtype]
        if any(it.kind not in _PLAIN_KINDS for it in types):
            raise InputError(
                Message(
                    "The array {name} holds neither numbers nor text. Python objects are never "
                    "loaded, since they can run code. Save it with astype(float) or astype(str).",
                    name=quote(name or str(dtype)),
                )
            )
        with _refusing_damage():
            require(0 < math.prod(shape) * dtype.itemsize < file_size)
            array: NDArray[Any] = npy.read_array(open_file(), allow_pickle=False)
            for texts in [array[it] for it in dtype.names or ()] or [array]:
                if texts.dtype.kind == "U":  # NumPy does not check that these are characters.
                    texts.astype(texts.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
        return array

    return StoredArray(shape, load)
