"""Rows whose cells do not line up with the columns."""

import numpy as np

from linclass.core.arrays import Indices
from linclass.core.messages import InputError, Message, Plural, quote, sentences
from linclass.read.delimited import TextGrid
from linclass.read.grid import Grid
from linclass.read.spelling import spelled_number


class RaggedRowsError(InputError):
    """Some row has too few cells, or too many."""


def refuse_ragged(grid: Grid, rows: Indices, width: int, header: list[str] | None) -> None:
    """A row may have more or fewer cells than the others only where there is nothing anyway."""
    widths = grid.widths[rows]
    needed = width
    while needed > widths.min() and not (header and header[needed - 1]):
        if any(grid.texts(rows[widths >= needed], needed - 1)):
            break
        needed -= 1
    ragged = widths < needed
    long = np.flatnonzero(widths > width)
    for column in range(width, int(widths.max())):
        long = long[(widths[long] > column) & ~ragged[long]]
        ragged[long] = [bool(text) for text in grid.texts(rows[long], column)]
    if not ragged.any():
        return

    row = int(rows[ragged][0])
    cells = grid.row(row)
    count = Plural(
        "Row {row} has {count:,} cell, but the table has {width:,}.",
        "Row {row} has {count:,} cells, but the table has {width:,}.",
        len(cells),
        row=row + 1,
        width=width,
    )
    if len(cells) < width:
        name = header[len(cells)] if header else ""
        detail = Message(
            "It ends before column {name}.", name=quote(name) if name else len(cells) + 1
        )
    else:
        extra = next(column for column in range(width, len(cells)) if cells[column])
        detail = Message(
            "{text} in column {number} is one too many.", text=quote(cells[extra]), number=extra + 1
        )
    others = int(ragged.sum()) - 1
    more = Plural(
        "The same goes for {count:,} other row.", "The same goes for {count:,} other rows.", others
    )
    line_ends = sum(cell.count("\n") for cell in cells)
    cause = _long_quote(row, line_ends) if line_ends else None
    raise RaggedRowsError(sentences(cause, count, detail, more if others else None))


def _long_quote(row: int, line_ends: int) -> Message:
    return Plural(
        "Row {row} opens a quote that closes {count:,} line below.",
        "Row {row} opens a quote that closes {count:,} lines below.",
        line_ends,
        row=row + 1,
    )


def refuse_swallowed_rows(grid: TextGrid, width: int) -> None:
    """Two stray quotes, such as ditto marks, would make one cell of all the rows between them."""
    for row in grid.rows_of_several_lines()[:500].tolist():
        lines = grid.separator.join(grid.raw_row(row)).split("\n")
        split = [line.split(grid.separator) for line in lines]
        if any(len(cells) != width for cells in split):
            continue
        if any(all(map(spelled_number, column)) for column in zip(*split, strict=True)):
            advice = Message(
                "Each of these lines looks like a row of its own. Remove the quotes or, if they "
                "are ditto marks, write the values out."
            )
            raise InputError(sentences(_long_quote(row, len(lines) - 1), advice))
