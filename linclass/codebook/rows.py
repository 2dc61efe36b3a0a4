"""Some of a table's rows, as a table: without those that are left out, or with some twice."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linclass.core.arrays import Indices
from linclass.core.messages import Fix, InputError, Message, Note, quote, row_list
from linclass.read.cells import Cells
from linclass.read.table import Table

_KEEP_ALL = Fix(Message("Keep every row"), {"leave_out_rows": ""})


@dataclass(frozen=True, eq=False, kw_only=True)
class TakenRows(Table):
    """Each row keeps its number in the file."""

    source: Table


def source_of(table: Table) -> Table:
    """The table as it was read."""
    return table.source if isinstance(table, TakenRows) else table


def taken(table: Table, rows: Indices) -> Table:
    cells = tuple(_taken_cells(it, rows) for it in table.grid_cells)
    changed: dict[str, Any] = {
        "grid_rows": table.grid_rows[rows],
        "grid_cells": cells,
        "source": source_of(table),
    }
    return TakenRows(**vars(table) | changed)


def _taken_cells(cells: Cells, rows: Indices) -> Cells:
    codes = np.full(len(cells.numbers), -1, np.intp)
    codes[cells.word_rows] = cells.word_codes
    word_rows = np.flatnonzero(codes[rows] >= 0)
    kept, word_codes = np.unique(codes[rows[word_rows]], return_inverse=True)
    words = [cells.words[at] for at in kept.tolist()]
    return replace(
        cells, numbers=cells.numbers[rows], word_rows=word_rows, word_codes=word_codes, words=words
    )


def rows_named(text: str, table: Table) -> Indices:
    """The rows that a text such as 5,12-14 names by their numbers in the file."""
    numbers, named = table.grid_rows + 1, np.zeros(table.row_count, bool)
    for part in filter(None, map(str.strip, re.split("[,，]", text))):
        ends = re.fullmatch(r"([0-9]{1,9})(?: *- *([0-9]{1,9}))?", part)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (1, 0)
        start, stop = numbers.searchsorted([first, last + 1])
        if start >= stop:
            cause = Message(
                "{part} names no row to leave out. The rows are numbered from {first} to {last}.",
                part=quote(part),
                first=int(numbers[0]),
                last=int(numbers[-1]),
            )
            raise InputError(cause, _KEEP_ALL)
        named[start:stop] = True
    return np.flatnonzero(named)


def digests(table: Table, rows: Indices, names: Sequence[str]) -> list[str]:
    """For each row, a short hash of its cells in these columns."""
    places = [table.grid_columns[at] for at in map(table.find, sorted(names)) if at is not None]
    lines = zip(*(table.grid.texts(table.grid_rows[rows], at) for at in places), strict=True)
    texts = (repr(line).encode() for line in lines)
    return [f"{zlib.crc32(it):08x}{zlib.crc32(it[::-1]):08x}" for it in texts]


def rows_alike(
    left_out: Mapping[int, str], table: Table, names: Sequence[str]
) -> tuple[Indices, list[Note]]:
    """The rows that a codebook leaves out, and a note on any that cannot be told.

    A number alone would strike another row of another file, so the row's digest must agree.
    """
    places: dict[str, list[int]] = {}
    for at, digest in enumerate(digests(table, np.arange(table.row_count), names)):
        places.setdefault(digest, []).append(at)
    rows, lost = set(), []
    for number, digest in left_out.items():
        alike = places.get(digest, [])
        alike = [at for at in alike if table.row_number(at) == number] or alike
        if len(alike) == 1:
            rows.add(alike[0])
        else:
            lost.append(number)
    text = Message(
        "The codebook left out {rows} of its own table. No single row here matches, "
        "so none is left out.",
        rows=row_list(lost),
    )
    return np.array(sorted(rows), np.intp), [Note("rows-not-found", text, warning=True)] * bool(
        lost
    )


def without_rows(table: Table, rows: Indices) -> tuple[Table, Note]:
    if len(rows) == table.row_count:
        raise InputError(Message("Every row is left out."), _KEEP_ALL)
    numbers = table.row_numbers(rows)
    text = Message("Left out {rows}, as chosen.", rows=row_list(numbers, len(rows)))
    note = Note("chosen-rows", text, rows=numbers, offers=[_KEEP_ALL])
    return taken(table, np.delete(np.arange(table.row_count), rows)), note
