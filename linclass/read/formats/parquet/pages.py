"""The pages in which a column's values are stored: compressed, and plain or by a dictionary."""

import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Mask
from linclass.core.messages import InputError, Message
from linclass.read.formats.binary import Cursor, require
from linclass.read.formats.parquet.thrift import Struct, struct, varint

_DATA, _DICTIONARY, _DATA_V2 = 0, 2, 3
_PLAIN, _RUNS, _BY_DICTIONARY = 0, 3, (2, 8)
_UNREAD_ENCODINGS = (5, 6, 7, 9)  # Deltas, and split streams of bytes.
_UNREAD_CODECS = (3, 5)  # LZO, and Hadoop's LZ4.

Plain = Callable[[Cursor, int], NDArray[Any]]
"""Reads so many values of a column that are stored one after the other."""


class Page(NamedTuple):
    header: Struct
    packed: memoryview
    codec: int

    @property
    def size(self) -> int:
        """When it is unpacked."""
        return int(self.header[2])


class Values(NamedTuple):
    is_present: Mask
    present: NDArray[Any]
    dictionary: NDArray[Any]


def pages_of(data: bytes, chunk: Struct) -> list[Page]:
    """`chunk` is a ColumnMetaData: one column of one group of rows."""
    file, pages = Cursor(data), []
    file.view(chunk.get(11) or chunk[9])
    file = Cursor(file.view(chunk[7]))
    while file.left:
        header = struct(file)
        pages.append(page := Page(header, file.view(header[3]), chunk[4]))
        require(page.size >= 0)
        require(4 not in header or zlib.crc32(page.packed) == header[4] % 2**32)
    return pages


def values_in(pages: list[Page], rows: int, is_optional: bool, plain: Plain) -> Values:
    """Of one chunk."""
    dictionary = plain(Cursor(b""), 0)
    masks, parts = [np.empty(0, dtype=bool)], [dictionary]
    for page in pages:
        if page.header[1] == _DICTIONARY:
            dictionary = plain(_unpacked(page), page.header[7][1])
            continue
        count, encoding, levels, body = _opened(page, is_optional)
        require(0 <= count <= rows)
        rows -= count
        masks.append(_runs(levels, 1, count) == 1 if is_optional else np.ones(count, dtype=bool))
        if not (count := int(masks[-1].sum())):
            continue
        if encoding in _BY_DICTIONARY:
            parts.append(dictionary[_runs(body, body.integer("B"), count)])
        elif encoding == _RUNS:
            parts.append(_runs(Cursor(body.view(body.integer())), 1, count) == 1)
        elif encoding in _UNREAD_ENCODINGS:
            raise _unread()
        else:
            require(encoding == _PLAIN)
            parts.append(plain(body, count))
    require(rows == 0)
    return Values(np.concatenate(masks), np.concatenate(parts), dictionary)


def _unread() -> InputError:
    return InputError(
        Message(
            "This Parquet file is packed in a rare way, which cannot be read. "
            "Save it again, for example with: pandas.read_parquet(FILE).to_parquet('table.parquet')"
        )
    )


def _opened(page: Page, is_optional: bool) -> tuple[int, int, Cursor, Cursor]:
    """A data page's number of rows, its encoding, which rows have a value, and the values."""
    if page.header[1] == _DATA:
        header, body = page.header[5], _unpacked(page)
        levels = body.view(body.integer() if is_optional else 0)
        return header[1], header[2], Cursor(levels), body
    require(page.header[1] == _DATA_V2)
    header, body = page.header[8], Cursor(page.packed)
    body.view(header[6])
    levels = body.view(header[5])
    if header.get(7, True) and body.left:
        body = _unpacked(page, body.at)
    return header[1], header[4], Cursor(levels), body


def _unpacked(page: Page, start: int = 0) -> Cursor:
    if not page.codec:
        return Cursor(page.packed[start:])
    if page.codec in _UNREAD_CODECS:
        raise _unread()
    import cramjam

    unpackers: dict[int, Callable[..., int]] = {
        1: cramjam.snappy.decompress_raw_into,
        2: cramjam.gzip.decompress_into,
        4: cramjam.brotli.decompress_into,
        6: cramjam.zstd.decompress_into,
        7: lambda packed, into: cramjam.lz4.decompress_block_into(packed, into, len(into)),
    }
    unpack_into = unpackers[page.codec]
    # An array cannot grow, so no more is unpacked than the header claims.
    body = np.empty(page.size - start, dtype=np.uint8)
    try:
        require(not body.size or unpack_into(bytes(page.packed[start:]), body) == body.size)
    except (cramjam.DecompressionError, OSError) as error:
        raise ValueError from error
    return Cursor(body.data)


def _runs(file: Cursor, bits: int, count: int) -> NDArray[np.uint32]:
    """Whole numbers of so many bits, in runs of one value and runs that are packed bit by bit."""
    require(bits <= 32)
    numbers, at = np.zeros(count, dtype=np.uint32), 0
    powers = 2 ** np.arange(bits, dtype=np.uint32)
    while at < count and bits:
        length, is_packed = divmod(varint(file), 2)
        size = min(8 * length if is_packed else length, count - at)
        if is_packed:
            packed = file.array(np.uint8, (size * bits + 7) // 8)
            digits = np.unpackbits(packed, count=size * bits, bitorder="little")
            numbers[at : at + size] = digits.reshape(size, bits) @ powers
        else:
            numbers[at : at + size] = int.from_bytes(file.view((bits + 7) // 8), "little")
        at += size
    return numbers
