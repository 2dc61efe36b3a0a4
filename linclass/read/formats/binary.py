"""Reading the fields of a binary file, in which any size may be a lie."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from linclass.core.messages import InputError, Message


class Cursor:
    """A place in some bytes. Nothing is taken that is not there."""

    def __init__(self, data: bytes | memoryview, order: str = "<") -> None:
        self.data, self.order, self.at = memoryview(data), order, 0

    @property
    def left(self) -> int:
        return len(self.data) - self.at

    def view(self, size: int) -> memoryview:
        if not 0 <= size <= self.left:
            raise EOFError
        self.at += size
        return self.data[self.at - size : self.at]

    def take(self, size: int) -> bytes:
        return bytes(self.view(size))

    def fields(self, layout: str) -> tuple[Any, ...]:
        """`layout` is as in the module struct."""
        return struct.unpack(self.order + layout, self.view(struct.calcsize(self.order + layout)))

    def integer(self, layout: str = "i") -> int:
        return int(self.fields(layout)[0])

    def array(self, dtype: DTypeLike, count: int) -> NDArray[Any]:
        ordered = np.dtype(dtype).newbyteorder("<" if self.order == "<" else ">")
        return np.frombuffer(self.view(ordered.itemsize * count), ordered)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("The file contradicts its format.")


def inflated(packed: bytes | memoryview, size: int) -> bytes:
    """A zlib stream that is said to hold `size` bytes. No more than that is ever unpacked."""
    stream = zlib.decompressobj()
    data = stream.decompress(packed, size + 1)
    require(len(data) == size and stream.eof)
    return data


def damaged(name: str) -> InputError:
    return InputError(
        Message("This {name} file is damaged or cut short. Save or download it again.", name=name)
    )


@contextmanager
def refusing_damage(name: str, *signs: type[Exception]) -> Iterator[None]:
    """`signs` are the further errors by which a library tells of damage."""
    signs += (EOFError, ValueError, LookupError, OverflowError, zlib.error)
    try:
        yield
    except InputError:
        raise
    except signs as error:
        raise damaged(name) from error
