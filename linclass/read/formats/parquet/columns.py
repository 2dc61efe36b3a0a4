"""From a Parquet file's footer to its columns, and from stored values to what they mean."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.core.jobs import Job, Progress
from linclass.core.messages import Message, Note, quoted_list
from linclass.read.formats.binary import Cursor, damaged, refusing_damage, require
from linclass.read.formats.parquet.arrow_schema import ArrowField, arrow_fields
from linclass.read.formats.parquet.pages import Values, pages_of, values_in
from linclass.read.formats.parquet.thrift import Struct, struct
from linclass.read.formats.variables import DAY, TypedColumn, check_size, date_cells, tabulating
from linclass.read.grid import value_text
from linclass.read.limits import UNPACKED_BYTES
from linclass.read.options import Expected, Form, ReadOptions
from linclass.read.table import Table

_BOOLEAN, _INT96, _BYTES, _FIXED_BYTES = 0, 3, 6, 7
_NUMBERS = {1: "i4", 2: "i8", 4: "f4", 5: "f8"}
_OPTIONAL, _REPEATED = 1, 2
_JULIAN_DAY_OF_1970 = 2_440_588
# Logical types. Older files have only a "converted type", which stands for one of them.
_DECIMAL, _DATE, _TIME, _TIMESTAMP, _INTEGER, _UUID, _FLOAT16 = 5, 6, 7, 8, 10, 14, 15
_CONVERTED: dict[int | None, Struct] = {
    5: {_DECIMAL: {}},
    6: {_DATE: {}},
    7: {_TIME: {2: {1: {}}}},
    8: {_TIME: {2: {2: {}}}},
    9: {_TIMESTAMP: {2: {1: {}}}},
    10: {_TIMESTAMP: {2: {2: {}}}},
    13: {_INTEGER: {2: False}},
    14: {_INTEGER: {2: False}},
}


class _Element(NamedTuple):
    """A column in the file's schema."""

    name: str
    type: int | None
    """How its values are stored. None for a list or a record."""
    size: int
    is_optional: bool
    logical: Struct
    scale: int


def reading_parquet(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    try:
        with refusing_damage("Parquet"):
            variables, nested = yield from _reading_columns(data, options)
    except (TypeError, AttributeError) as error:  # A field of Thrift says its own type.
        raise damaged("Parquet") from error
    message = Message("{names} hold lists or records, and are not read.", names=quoted_list(nested))
    notes = [Note("nested", message)] if nested else []
    return (yield from tabulating(variables, Form("parquet"), options, expected, notes))


def _reading_columns(data: bytes, options: ReadOptions) -> Job[tuple[list[TypedColumn], list[str]]]:
    """Also the names of those that are nested."""
    require(data.endswith(b"PAR1"))
    footer = struct(Cursor(data[-8 - Cursor(data[-8:]).integer("I") : -8]))
    elements, groups = list(_elements(footer[2])), [it for it in footer.get(4, ()) if it[3]]
    require(sum(it[3] for it in groups) == footer[3] and all(it[3] > 0 for it in groups))
    check_size(footer[3], len(elements), options)
    metadata = {it[1]: it.get(2) for it in footer.get(5, ())}
    schema = metadata.get(b"ARROW:schema")
    fields = arrow_fields(schema) if schema else [ArrowField()] * len(elements)
    variables, unpacked = [], 0
    for at, ((leaf, element), field) in enumerate(zip(elements, fields, strict=True)):
        # Under such a name pandas stores the numbers of its rows.
        if element.type is None or element.name.startswith("__index_level_") or not groups:
            continue
        chunks = []
        for group in groups:
            yield Progress(Message("Reading the table"), at / len(elements))
            pages = pages_of(data, group[1][leaf][3])
            unpacked += sum(max(it.size, len(it.packed)) for it in pages)
            UNPACKED_BYTES.check(unpacked, options.limit_factor)
            chunks.append(values_in(pages, group[3], element.is_optional, partial(_plain, element)))
        values = Values(*map(np.concatenate, zip(*chunks, strict=True)))
        variables.append(_variable(element, field, values))
    return variables, [it.name for _, it in elements if it.type is None]


def _elements(schema: list[Struct]) -> Iterator[tuple[int, _Element]]:
    """Each column, after the place of its chunk. The schema is a tree, listed depth first."""
    leaves = below = 0
    for it in schema[1:]:
        if below:
            below -= 1
        else:
            type = None if it.get(5) or it.get(3) == _REPEATED else it[1]
            logical = it.get(10) or _CONVERTED.get(it.get(6), {})
            described = it.get(2, 0), it.get(3) == _OPTIONAL, logical, it.get(7, 0)
            yield leaves, _Element(it[4].decode(), type, *described)
        below += it.get(5, 0)
        leaves += not it.get(5)


def _plain(element: _Element, file: Cursor, count: int) -> NDArray[Any]:
    if element.type == _BOOLEAN:
        packed = file.array(np.uint8, (count + 7) // 8)
        return np.unpackbits(packed, count=count, bitorder="little").astype(bool)
    if element.type == _INT96:  # Seconds, from nanoseconds and a day.
        moments = file.array([("time", "i8"), ("day", "i4")], count)
        days = moments["day"].astype(float) - _JULIAN_DAY_OF_1970
        seconds: NDArray[Any] = days * DAY + moments["time"] / 1e9
        return seconds
    if _FLOAT16 in element.logical:
        return file.array("f2", count)
    if element.type not in (_BYTES, _FIXED_BYTES):
        return file.array(_NUMBERS[element.type or 0], count)
    require(element.type == _BYTES or element.size > 0)
    is_fixed = element.type == _FIXED_BYTES
    stored = [file.take(element.size if is_fixed else file.integer()) for _ in range(count)]
    if _DECIMAL in element.logical:
        return np.array([int.from_bytes(it, "big", signed=True) for it in stored], dtype=float)
    if _UUID in element.logical:
        return np.array([it.hex() for it in stored], dtype=object)
    return np.array([it.decode(errors="backslashreplace") for it in stored], dtype=object)


def _meaning(stored: NDArray[Any], element: _Element, field: ArrowField) -> NDArray[Any]:
    """Times of day and durations are seconds, and moments are in UTC."""
    logical = element.logical
    if clock := logical.get(_TIMESTAMP) or logical.get(_TIME):
        seconds = stored / {1: 1e3, 2: 1e6, 3: 1e9}[min(clock[2])]
        return date_cells(seconds) if _TIMESTAMP in logical else seconds
    if _DATE in logical or element.type == _INT96:
        return date_cells(stored * float(DAY if _DATE in logical else 1))
    if _DECIMAL in logical or field.ticks_per_second:
        require(0 <= element.scale < 100)
        quotients: NDArray[Any] = stored / (field.ticks_per_second or 10.0**element.scale)
        return quotients
    if _INTEGER in logical and not logical[_INTEGER][2]:
        return stored.view(f"u{stored.itemsize}")
    return stored.astype(object) if stored.dtype == bool else stored


def _variable(element: _Element, field: ArrowField, values: Values) -> TypedColumn:
    cells = present = _meaning(values.present, element, field)
    if not values.is_present.all():
        # Among floats, large whole numbers such as IDs would lose their last digits.
        is_float = present.dtype.kind == "f"
        cells = np.full(len(values.is_present), np.nan if is_float else None)
        cells[values.is_present] = present
    if not field.is_category or not len(present):
        return TypedColumn(element.name, cells)
    levels = list(field.enum) or dict.fromkeys(present.tolist())
    # Only the dictionaries of words are in the order of their levels, and not those of polars.
    if element.type == _BYTES and not field.is_of_polars:
        levels = [*values.dictionary.tolist(), *levels]
    elif not field.enum:
        levels = sorted(levels)
    texts = tuple(dict.fromkeys(filter(None, map(value_text, levels))))
    return TypedColumn(element.name, cells, levels=texts, is_ordered=field.is_ordered)
