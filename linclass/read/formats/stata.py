"""Stata's .dta files, after its `help dta`: formats 110 to 119, which Stata 7 and later write."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Floats
from linclass.core.jobs import Job
from linclass.read.formats.binary import Cursor, refusing_damage, require
from linclass.read.formats.labelled import READING, Stored, distinct_strings, labelling
from linclass.read.formats.variables import DAY, check_size, date_cells
from linclass.read.options import Expected, ReadOptions
from linclass.read.table import Table

_NUMBERS = ("i1", "i2", "i4", "f4", "f8")
_LONG_STRING = "u8"
"""A strL's cell holds a key to its text, which is stored after the data."""
_FIRST_MISSING = {"i1": 101, "i2": 32_741, "i4": 2_147_483_621, "f4": 2.0**127, "f8": 2.0**1023}
"""The value of `.`. Those of `.a` to `.z` follow it."""
_EPOCH = -3_653 * DAY  # 1 January 1960
_MONTHS_IN = {b"m": 1, b"q": 3, b"h": 6}


class _Descriptor(NamedTuple):
    type: str
    """As NumPy names it."""
    name: bytes
    shown_as: bytes
    label_set: bytes
    title: bytes


class _File(Cursor):
    """From format 117 on, the same parts stand between tags."""

    version: int

    def tag(self, tags: bytes) -> None:
        if self.version >= 117:
            self.expect(tags)

    @property
    def name_size(self) -> int:
        return 129 if self.version >= 118 else 33


def reading_stata(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    yield READING
    with refusing_damage("Stata"):
        file = _File(data)
        height, width = _header(file)
        check_size(height, width, options)
        descriptors = _descriptors(file, width)
        rows = file.array([(str(at), it.type) for at, it in enumerate(descriptors)], height)
        file.tag(b"</data><strls>")
        long_strings = _long_strings(file)
        file.tag(b"</strls><value_labels>")
        label_sets = _label_sets(file)
        file.tag(b"</value_labels></stata_dta>")
        stored = []
        for at, it in enumerate(descriptors):
            yield READING
            values, strings = rows[str(at)], None
            if it.type == _LONG_STRING:
                keys, values = np.unique(values, return_inverse=True)
                strings = [long_strings[key] for key in keys.tolist()]
            elif it.type in _NUMBERS:
                values = _as_shown(_numbers(values, it.type, file.version), it.shown_as)
            else:
                values, strings = distinct_strings(values)
            labels = label_sets.get(it.label_set, {}) if values.dtype == float else {}
            stored.append(Stored(it.name, it.title, values, strings, labels))
    encoding = "utf-8" if file.version >= 118 else None
    return (yield from labelling(stored, "stata", encoding, options, expected))


def _header(file: _File) -> tuple[int, int]:
    """The numbers of observations and of variables."""
    if not file.skips(b"<stata_dta><header><release>"):
        file.version, order = file.fields("BB 2x")
        file.order = ">" if order == 1 else "<"
        width, height = file.fields("HI 81x 18x")
        return height, width
    file.version = int(file.take(3))
    require(117 <= file.version <= 119)
    file.expect(b"</release><byteorder>")
    file.order = {b"MSF": ">", b"LSF": "<"}[file.take(3)]
    file.expect(b"</byteorder><K>")
    width = file.integer("I" if file.version == 119 else "H")
    file.expect(b"</K><N>")
    height = file.integer("I" if file.version == 117 else "Q")
    file.expect(b"</N><label>")
    file.view(file.integer("B" if file.version == 117 else "H"))
    file.expect(b"</label><timestamp>")
    file.view(file.integer("B"))
    file.expect(b"</timestamp></header><map>")
    file.view(14 * 8)
    return height, width


def _descriptors(file: _File, width: int) -> list[_Descriptor]:
    def texts(tags: bytes, size: int) -> list[bytes]:
        file.tag(tags)
        return [file.text(size) for _ in range(width)]

    version = file.version
    file.tag(b"</map><variable_types>")
    codes = file.array("u2" if version >= 117 else "u1", width).tolist()
    names = texts(b"</variable_types><varnames>", file.name_size)
    file.tag(b"</varnames><sortlist>")
    file.view((width + 1) * (4 if version == 119 else 2))
    formats = texts(b"</sortlist><formats>", 12 if version < 114 else 49 if version < 118 else 57)
    label_sets = texts(b"</formats><value_label_names>", file.name_size)
    titles = texts(b"</value_label_names><variable_labels>", 321 if version >= 118 else 81)
    file.tag(b"</variable_labels><characteristics>")
    while file.skips(b"<ch>") if version >= 117 else file.integer("B"):
        file.view(file.integer())
        file.tag(b"</ch>")
    file.expect(b"</characteristics><data>" if version >= 117 else bytes(4))
    types = [_type(code, version) for code in codes]
    return list(map(_Descriptor, types, names, formats, label_sets, titles))


def _type(code: int, version: int) -> str:
    if version >= 117 and code == 32_768:
        return _LONG_STRING
    numbers = (
        b"bilfd" if version == 110 else range(251, 256) if version < 117 else range(65_530, 0, -1)
    )[:5]
    if code in numbers:
        return _NUMBERS[numbers.index(code)]
    size = code - 127 if version == 110 else code
    require(0 < size <= 2045)
    return f"S{size}"


def _long_strings(file: _File) -> dict[int, bytes]:
    """By their keys, which pack the variable and the observation into 64 bits."""
    strings = {0: b""}
    while file.version >= 117 and file.skips(b"GSO"):
        variable, row, size = file.fields("IIxI" if file.version == 117 else "IQxI")
        bits = {117: 32, 118: 16, 119: 24}[file.version]
        key = row << bits | variable if file.order == "<" else variable << (64 - bits) | row
        strings[key] = file.text(size)
    return strings


def _label_sets(file: _File) -> dict[bytes, dict[int, bytes]]:
    sets = {}
    while file.skips(b"<lbl>") if file.version >= 117 else file.left:
        file.view(4)
        name = file.text(file.name_size)
        count, size = file.fields("3x II")
        starts, codes = file.array("u4", count).tolist(), file.array("i4", count).tolist()
        texts = file.take(size) + b"\0"
        # Labels that overlapped could take far more memory than their file.
        ends = [texts.index(0, start) for start in starts]
        require(sum(ends) - sum(starts) <= size)
        sets[name] = {code: texts[a:b] for code, a, b in zip(codes, starts, ends, strict=True)}
        file.tag(b"</lbl>")
    return sets


def _numbers(stored: NDArray[Any], type: str, version: int) -> Floats:
    # Before format 113 the only missing integer was the largest.
    is_old_integer = version < 113 and type[0] == "i"
    first_missing = np.iinfo(stored.dtype).max if is_old_integer else _FIRST_MISSING[type]
    return np.where(stored < first_missing, stored, np.nan).astype(float)


def _as_shown(values: Floats, shown_as: bytes) -> NDArray[Any]:
    """Dates if the display format says so. A week, month, quarter or half is its first day."""
    found = re.match(rb"%-?(?:t([cCdwmqh])|(d))", shown_as)
    if not found:
        return values
    unit = found[found.lastindex or 0]
    if unit in b"cC":
        return date_cells(values / 1000 + _EPOCH)
    counts = np.where(np.abs(values) < 1e7, values, np.nan)
    if unit == b"d":
        return date_cells(counts * DAY + _EPOCH)
    months, days = (counts // 52 * 12, counts % 52 * 7) if unit == b"w" else (counts, 0 * counts)
    months = np.nan_to_num(months).astype(np.int64) * _MONTHS_IN.get(unit, 1)
    firsts = (np.datetime64("1960-01") + months).astype("M8[s]").astype(float)
    return date_cells(firsts + days * DAY)
