"""SPSS's system files, .sav and .zsav, after "System File Format" in PSPP's developer guide."""

import codecs
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.core.jobs import Job
from linclass.read.formats.binary import Cursor, inflated, refusing_damage, require
from linclass.read.formats.labelled import READING, Stored, distinct_strings, labelling
from linclass.read.formats.variables import DAY, check_size, date_cells
from linclass.read.limits import UNPACKED_BYTES
from linclass.read.options import Expected, ReadOptions
from linclass.read.table import Table

Slots = NDArray[np.uint8]
"""Data comes in slots of 8 bytes. A number fills one, and a string as many as it needs."""

_SYSTEM_MISSING = -sys.float_info.max
_EPOCH = -141_428 * DAY  # 14 October 1582
# DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS. Times stay seconds.
_DATE_FORMATS = {20, 22, 23, 24, 28, 29, 30, 38, 39, 41}
_ORDINAL = 2
# The subtypes of extension records.
_MACHINE, _DISPLAY, _LONG_NAMES, _VERY_LONG_STRINGS, _ENCODING = 3, 11, 13, 14, 20
_LONG_STRING_LABELS, _LONG_STRING_MISSING = 21, 22
# The bytecodes that stand for no small number.
_PADDING, _END, _LITERAL, _SPACES, _MISSING = 0, 252, 253, 254, 255


@dataclass
class _Entry:
    """A variable in the file's dictionary."""

    name: bytes
    slot: int
    width: int
    """0 for a number."""
    title: bytes
    is_date: bool
    missing: list[Any]
    missing_range: list[float]
    labels: dict[Any, bytes] = field(default_factory=dict)
    is_ordered: bool = False
    segments: int = 1
    """A string of over 255 bytes is stored as several variables."""


def reading_spss(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    yield READING
    with refusing_damage("SPSS"):
        file = Cursor(data, "<" if data[64:68] in (b"\2\0\0\0", b"\3\0\0\0") else ">")
        compression, weight_slot, height, bias = file.fields("72x iiid 84x")
        require(compression in (0, 1, 2) and height >= -1)  # -1 is for an unknown number of cases.
        entries, slot_count, extensions = _dictionary(file)
        entries = _extended(entries, extensions, file.order)
        check_size(height, len(entries), options)
        UNPACKED_BYTES.check(8 * slot_count * height, options.limit_factor)
        if compression == 2:
            file = Cursor(_inflated_blocks(file, options), file.order)
        slots = file.array(np.uint8, file.left // 8 * 8).reshape(-1, 8)
        if compression:
            slots = _from_bytecode(slots, bias, file.order, options)
        require(slot_count and (height >= 0 or not (file.left or len(slots) % slot_count)))
        require(height in (-1, len(slots) // slot_count))
        check_size(height := len(slots) // slot_count, len(entries), options)
        cases = slots[: height * slot_count].reshape(height, 8 * slot_count)
        stored = []
        for entry in entries:
            yield READING
            stored.append(_variable(entry, cases, file.order))
            stored[-1].is_weight = entry.slot + 1 == weight_slot
        encoding = _encoding(extensions, file.order)
    return (yield from labelling(stored, "spss", encoding, options, expected))


def _dictionary(file: Cursor) -> tuple[list[_Entry], int, dict[int, bytes]]:
    """The variables, the slots in a case, and the extension records by subtype."""
    entries, slot_count, extensions = dict[int, _Entry](), 0, {}
    while (record := file.integer()) != 999:
        if record == 2:
            entry = _entry(file, slot_count)
            slot_count += 1
            if entry.width >= 0:  # Or else it only continues a string.
                entries[slot_count] = entry
        elif record == 3:
            _read_value_labels(file, entries)
        elif record == 6:  # Lines of documentation.
            file.view(80 * file.integer())
        else:
            require(record == 7)
            subtype, size, count = file.fields("iII")
            extensions[subtype] = file.take(size * count)
    file.view(4)
    return list(entries.values()), slot_count, extensions


def _entry(file: Cursor, slot: int) -> _Entry:
    width, has_title, missing_count, shown_as, name = file.fields("iiiI 4x 8s")
    require(-1 <= width <= 255 and has_title in (0, 1) and missing_count in (-3, -2, 0, 1, 2, 3))
    size = file.integer() if has_title else 0
    title = file.take(size)
    file.view(-size % 4)
    missing = [_code(file.take(8), width, file.order) for _ in range(abs(missing_count))]
    ends = 2 if missing_count < 0 else 0
    is_date = shown_as >> 16 in _DATE_FORMATS
    return _Entry(name.rstrip(), slot, width, title, is_date, missing[ends:], missing[:ends])


def _code(slot: bytes, width: int, order: str) -> Any:
    return slot.rstrip(b" \0") if width else Cursor(slot, order).fields("d")[0]


def _read_value_labels(file: Cursor, entries: dict[int, _Entry]) -> None:
    pairs = []
    for _ in range(file.integer()):
        code, size = file.fields("8sB")
        pairs.append((code, file.take(size)))
        file.view(-(size + 1) % 8)
    require(file.integer() == 4)
    if users := [entries[slot] for slot in file.array("i4", file.integer()).tolist()]:
        labels = {_code(code, users[0].width, file.order): label for code, label in pairs}
        for entry in users:
            entry.labels = labels


def _extended(entries: list[_Entry], extensions: dict[int, bytes], order: str) -> list[_Entry]:
    """With what later versions of SPSS added: long names, long strings, levels of measurement."""

    def by_name(subtype: int) -> dict[bytes, bytes]:
        pairs = extensions.get(subtype, b"").replace(b"\0", b"").split(b"\t")
        return {name: value for name, _, value in (it.partition(b"=") for it in pairs)}

    names, widths = by_name(_LONG_NAMES), by_name(_VERY_LONG_STRINGS)
    display = np.frombuffer(extensions.get(_DISPLAY, b""), order + "i4")
    whole, at = [], 0
    while at < len(entries):
        entry = entries[at]
        if entry.name in widths:
            entry.width = int(widths[entry.name])
            require(entry.width > 0)
            entry.segments = (entry.width + 251) // 252
        if len(display) in (2 * len(entries), 3 * len(entries)):
            entry.is_ordered = bool(display[at * len(display) // len(entries)] == _ORDINAL)
        entry.name = names.get(entry.name, entry.name)
        whole.append(entry)
        at += entry.segments
    _read_long_string_codes({it.name.lower(): it for it in whole}, extensions, order)
    return whole


def _read_long_string_codes(
    entries: dict[bytes, _Entry], extensions: dict[int, bytes], order: str
) -> None:
    """The value labels and missing codes of strings of over 8 bytes."""

    def text() -> bytes:
        return record.take(record.integer()).rstrip(b" \0")

    record = Cursor(extensions.get(_LONG_STRING_LABELS, b""), order)
    while record.left:
        entry, (_, count) = entries[text().lower()], record.fields("ii")
        entry.labels = {text(): text() for _ in range(count)}
    record = Cursor(extensions.get(_LONG_STRING_MISSING, b""), order)
    while record.left:
        entry, (count, size) = entries[text().lower()], record.fields("Bi")
        entry.missing = [record.take(size).rstrip(b" \0") for _ in range(count)]


def _encoding(extensions: dict[int, bytes], order: str) -> str | None:
    name = extensions.get(_ENCODING, b"").decode("ascii")
    if not name and _MACHINE in extensions:
        # Old versions give 2 or 3, for ASCII, whatever the text is.
        page = Cursor(extensions[_MACHINE], order).integer("28x i")
        name = {65001: "utf-8", 28591: "latin-1"}.get(page, f"cp{page}")
    with suppress(LookupError):
        b"a".decode(codec := codecs.lookup(name.replace("windows-", "cp")).name)
        return {"ascii": None, "gb2312": "gb18030", "gbk": "gb18030"}.get(codec, codec)
    return None


def _inflated_blocks(file: Cursor, options: ReadOptions) -> bytes:
    """A .zsav file holds its bytecode in blocks, which are listed at its end."""
    file.at = file.integer("8x Q")
    blocks = [file.fields("8x QII") for _ in range(file.integer("20x I"))]
    UNPACKED_BYTES.check(sum(size for _, size, _ in blocks), options.limit_factor)
    return b"".join(inflated(file.data[at : at + packed], size) for at, size, packed in blocks)


def _from_bytecode(slots: Slots, bias: float, order: str, options: ReadOptions) -> Slots:
    """Each slot of eight codes is followed by the slots that no code could stand for."""
    literal_counts = (slots == _LITERAL).sum(axis=1, dtype=np.uint8).tobytes()
    has_codes, at = bytearray(len(slots)), 0
    while at < len(slots):
        has_codes[at] = True
        at += 1 + literal_counts[at]
    is_code = np.frombuffer(has_codes, dtype=bool)
    codes = np.frombuffer(
        slots[is_code].tobytes().partition(bytes([_END]))[0].replace(bytes([_PADDING]), b""),
        dtype=np.uint8,
    )
    UNPACKED_BYTES.check(8 * len(codes), options.limit_factor)
    meanings = (np.arange(256) - bias).astype(order + "f8")
    meanings[_MISSING] = _SYSTEM_MISSING
    meanings.view("S8")[_SPACES] = b" " * 8
    plain: Slots = meanings.view(np.uint8).reshape(256, 8)[codes]
    is_literal, literals = codes == _LITERAL, slots[~is_code]
    require(len(literals) >= is_literal.sum())
    plain[is_literal] = literals[: is_literal.sum()]
    return plain


def _variable(entry: _Entry, cases: Slots, order: str) -> Stored:
    start = 8 * entry.slot
    if entry.width:
        require(start + 256 * (entry.segments - 1) < cases.shape[1])
        place = np.arange(entry.width)
        fields = np.ascontiguousarray(cases[:, start + place + place // 255])
        places, strings = distinct_strings(fields.view(f"S{entry.width}").ravel())
        strings = [b"" if it in entry.missing else it for it in strings]
        return Stored(entry.name, entry.title, places, strings, entry.labels, entry.is_ordered)
    values = cases[:, start : start + 8].view(order + "f8").ravel().astype(float)
    low, high = entry.missing_range or (np.inf, np.inf)
    is_missing = np.isin(values, [_SYSTEM_MISSING, *entry.missing])
    values[is_missing | np.isnan(values) | ((values >= low) & (values <= high))] = np.nan
    if entry.is_date:
        return Stored(entry.name, entry.title, date_cells(values + _EPOCH))
    return Stored(entry.name, entry.title, values, None, entry.labels, entry.is_ordered)
