"""The formats of files that are not plain text. Each has one reader, which is loaded on use."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from linclass.core.jobs import Job
from linclass.read.options import Expected, ReadOptions
from linclass.read.table import Table

Reader = Callable[[bytes, ReadOptions, Expected | None], Job[Table]]


class Format(NamedTuple):
    opening: bytes
    """A pattern for how its files begin."""
    module: str
    reader: str


FORMATS = (
    Format(rb"PK\x03\x04|\xd0\xcf\x11\xe0", "linclass.read.formats.workbook", "reading_workbook"),
)


def reader_of(data: bytes) -> Reader | None:
    """The reader of the first format that fits."""
    for opening, module, name in FORMATS:
        if re.match(opening, data, re.DOTALL):
            reader: Reader = getattr(import_module(module), name)
            return reader
    return None
