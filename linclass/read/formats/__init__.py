"""The formats of files that are not plain text. Each has one reader, which is loaded on use."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from linclass.core.jobs import Job
from linclass.read.options import Expected, ReadOptions
from linclass.read.source import NPZ
from linclass.read.table import Table

Reader = Callable[[bytes, ReadOptions, Expected | None], Job[Table]]


class Format(NamedTuple):
    opening: bytes
    """A pattern for how its files begin."""
    module: str
    reader: str


FORMATS = (
    Format(rb"\$FL[23]@", "spss", "reading_spss"),
    Format(rb"<stata_dta>|[\x6e\x6f\x71-\x73][\x01\x02]\x01", "stata", "reading_stata"),
    Format(rb"PAR1\x15", "parquet", "reading_parquet"),
    Format(rb"MATLAB 5\.0 MAT-file", "matlab", "reading_matlab"),
    Format(rb"\x93NUMPY", "npy", "reading_npy"),
    Format(NPZ, "npy", "reading_npz"),
    Format(rb"PK\x03\x04|\xd0\xcf\x11\xe0", "workbook", "reading_workbook"),
)


def reader_of(data: bytes) -> Reader | None:
    """The reader of the first format that fits."""
    for opening, module, name in FORMATS:
        if re.match(opening, data):
            reader: Reader = getattr(import_module(f"{__name__}.{module}"), name)
            return reader
    return None
