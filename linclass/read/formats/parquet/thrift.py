"""Thrift's compact protocol, in which Parquet writes its footer and its pages' headers."""

from typing import Any

from linclass.read.formats.binary import Cursor, require

Struct = dict[int, Any]
"""By the numbers that parquet.thrift gives the fields."""
_DEEPEST = 20


def struct(file: Cursor, depth: int = 0) -> Struct:
    fields, number = {}, 0
    while head := file.integer("B"):
        step, kind = divmod(head, 16)
        number = number + step if step else _signed(file)
        fields[number] = kind == 1 if kind in (1, 2) else _value(file, kind, depth + 1)
    return fields


def _value(file: Cursor, kind: int, depth: int) -> Any:
    require(depth < _DEEPEST)
    if kind in (4, 5, 6):
        return _signed(file)
    if kind == 8:
        return file.take(varint(file))
    if kind in (9, 10):
        count, of_items = divmod(file.integer("B"), 16)
        count = varint(file) if count == 15 else count
        return [_value(file, of_items, depth + 1) for _ in range(count)]
    if kind == 12:
        return struct(file, depth)
    return file.take({1: 1, 2: 1, 3: 1, 7: 8}[kind])  # Truth values in lists, bytes and doubles.


def varint(file: Cursor) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = file.view(1)[0]
        number |= (byte & 127) << shift
        if byte < 128:
            break
    return number


def _signed(file: Cursor) -> int:
    number = varint(file)
    return (number >> 1) ^ -(number & 1)
