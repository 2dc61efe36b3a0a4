"""What Parquet has no type for: categories and durations. Arrow, pandas and polars tell of them
in a FlatBuffer in the footer, whose fields are numbered as in Arrow's Schema.fbs.
"""

import base64
from typing import NamedTuple

from linclass.read.formats.binary import Cursor, require

_DURATION = 18


class ArrowField(NamedTuple):
    is_category: bool = False
    is_ordered: bool = False
    ticks_per_second: int = 0
    """Of a duration."""
    is_of_polars: bool = False
    enum: tuple[str, ...] = ()
    """The levels of an Enum of polars."""


class _Table(NamedTuple):
    """A table of a FlatBuffer."""

    data: bytes
    at: int

    def _number(self, at: int, layout: str) -> int:
        require(at >= 0)
        return Cursor(self.data[at : at + 4]).integer(layout)

    def _follow(self, at: int) -> int:
        return at + self._number(at, "I")

    def place(self, field: int) -> int:
        """0 if the field is left out."""
        offsets = self.at - self._number(self.at, "i")
        is_listed = 4 + 2 * field < self._number(offsets, "H")
        offset = is_listed and self._number(offsets + 4 + 2 * field, "H")
        return offset and self.at + offset

    def byte(self, field: int, default: int = 0) -> int:
        return self.data[at] if (at := self.place(field)) else default

    def table(self, field: int) -> "_Table":
        return _Table(self.data, self._follow(self.place(field)))

    def text(self, field: int) -> bytes:
        start = self._follow(self.place(field))
        return self.data[start + 4 : start + 4 + self._number(start, "I")]

    def tables(self, field: int) -> list["_Table"]:
        if not self.place(field):
            return []
        start = self._follow(self.place(field))
        places = range(start + 4, start + 4 + 4 * self._number(start, "I"), 4)
        return [_Table(self.data, self._follow(at)) for at in places]


def arrow_fields(stored: bytes) -> list[ArrowField]:
    """One for each column."""
    data = base64.b64decode(stored).removeprefix(b"\xff" * 4)[4:]
    message = _Table(data, Cursor(data).integer("I"))
    return [_field(it) for it in message.table(2).tables(1)]


def _field(field: _Table) -> ArrowField:
    if field.byte(2) == _DURATION:
        return ArrowField(ticks_per_second=(1, 10**3, 10**6, 10**9)[field.table(3).byte(0, 1)])
    if not field.place(4):
        return ArrowField()
    metadata = {it.text(0): it.text(1) for it in field.tables(6)}
    listed, enum = metadata.get(b"_PL_ENUM_VALUES2") or metadata.get(b"_PL_ENUM_VALUES", b""), []
    text = Cursor(listed)
    while text.left:  # Each level follows its length: 3;low4;high.
        size = int(text.take(listed.index(b";", text.at) - text.at))
        enum.append(text.take(1 + size)[1:].decode())
    is_ordered = bool(enum or field.table(4).byte(2))
    is_of_polars = any(key.startswith(b"_PL_") for key in metadata)
    return ArrowField(True, is_ordered, 0, is_of_polars, tuple(enum))
