"""Stata's .dta files, through pandas."""

import io
import re
import struct
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.io.stata import StataReader

from linclass.core.arrays import Floats
from linclass.core.jobs import Job
from linclass.read.formats.binary import refusing_damage, require
from linclass.read.formats.labelled import READING, Stored, labelling
from linclass.read.formats.variables import DAY, check_size, date_cells
from linclass.read.options import Expected, ReadOptions
from linclass.read.table import Table

_EPOCH = -3_653 * DAY  # 1 January 1960
_MONTHS_IN = {"m": 1, "q": 3, "h": 6}


class _File(io.BytesIO):
    """Refuses to give part of a field, which pandas would take for the whole."""

    def read(self, size: int | None = -1) -> bytes:
        field = super().read(size)
        require(len(field) in (0, size))
        return field


class _Reader(StataReader):  # type: ignore[misc]
    """pandas has no public way to a file's size, bytes, display formats or sets of labels."""

    def _set_encoding(self) -> None:
        self._encoding = "latin-1"  # It gives every byte back.

    def _insert_strls(self, data: Any) -> Any:
        """Leaves the keys of long texts, which would be copied for each row that shares one."""
        return data


def reading_stata(data: bytes, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    yield READING
    with (
        refusing_damage("Stata", struct.error),
        _Reader(_File(data), convert_dates=False, convert_categoricals=False) as file,
    ):
        titles = file.variable_labels()
        check_size(file._nobs, file._nvar, options)
        require(len(titles) == file._nvar > 0)
        if file._format_version >= 117:
            end = file._data_location + file._nobs * file._dtype.itemsize
            require(data.startswith(b"</data>", end) and b"</stata_dta>" in data)
        frame = file.read()
        label_sets = {
            name: {int(code): _bytes(label) for code, label in labels.items()}
            for name, labels in file.value_labels().items()
        }
        stored = []
        for name, shown_as, label_set in zip(titles, file._fmtlist, file._lbllist, strict=True):
            yield READING
            values, strings = frame[name].to_numpy(), None
            if values.dtype.kind in "if":
                values = _as_shown(values.astype(float), shown_as)
            else:
                values, distinct = pd.factorize(values)
                is_key = distinct.dtype != object
                strings = [_bytes(file.GSO[str(it)] if is_key else it) for it in distinct]
            labels = label_sets.get(label_set, {}) if values.dtype == float else {}
            stored.append(Stored(_bytes(name), _bytes(titles[name]), values, strings, labels))
    encoding = "utf-8" if file._format_version >= 118 else None
    return (yield from labelling(stored, "stata", encoding, options, expected))


def _bytes(text: str) -> bytes:
    return text.encode("latin-1")


def _as_shown(values: Floats, shown_as: str) -> NDArray[Any]:
    """Dates if the display format says so. A week, month, quarter or half is its first day.

    pandas' own conversion would turn years into dates too, and leave `%tC` as numbers.
    """
    found = re.match(r"%-?(?:t([cCdwmqh])|(d))", shown_as)
    if not found:
        return values
    unit = found[found.lastindex or 0]
    if unit in "cC":
        return date_cells(values / 1000 + _EPOCH)
    counts = np.where(np.abs(values) < 1e7, values, np.nan)
    if unit == "d":
        return date_cells(counts * DAY + _EPOCH)
    months, days = (counts // 52 * 12, counts % 52 * 7) if unit == "w" else (counts, 0 * counts)
    months = np.nan_to_num(months).astype(np.int64) * _MONTHS_IN.get(unit, 1)
    firsts = (np.datetime64("1960-01") + months).astype("M8[s]").astype(float)
    return date_cells(firsts + days * DAY)
