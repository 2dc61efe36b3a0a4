"""The layout of rows to predict. People paste the answers beside them, so no row is left out."""

from dataclasses import replace

import numpy as np

from linclass.core.arrays import Indices
from linclass.read.delimited import TextGrid
from linclass.read.grid import Grid
from linclass.read.layout.header import FirstRows
from linclass.read.layout.left_out import LeftOut
from linclass.read.layout.rows import (
    Layout,
    find_layout,
    guess_header,
    no_rows,
    trimmed,
    under_header,
    without_header,
)
from linclass.read.options import Expected, ReadOptions
from linclass.read.table import distinct_names, name_key


def layout_for(
    grid: Grid, options: ReadOptions, expected: Expected | None
) -> tuple[Layout, Indices | None]:
    """The layout as training would find it and, for a model, every row under the header."""
    if expected is None:
        return find_layout(grid, options), None
    first = FirstRows(grid)
    layout = trimmed(grid, _with_known_names(grid, first, options, expected), options)
    rows = np.arange(layout.start, len(grid.widths), dtype=np.intp)
    empty = rows[~np.isin(rows, first.every_row)]
    if isinstance(grid, TextGrid):
        no_rows_at_all = _not_rows(grid, empty.tolist(), layout.start)
        rows, empty = (it[~np.isin(it, no_rows_at_all)] for it in (rows, empty))
    if not rows.size:
        raise no_rows(layout)
    if empty.size:
        layout = replace(layout, left_out=[*layout.left_out, LeftOut("empty-row", empty)])
    return layout, rows


def _with_known_names(
    grid: Grid, first: FirstRows, options: ReadOptions, expected: Expected
) -> Layout:
    guessed = guess_header(grid, first, options)
    wanted = set(map(name_key, expected.names))

    def known(header: list[str] | None) -> int:
        return len(wanted.intersection(map(name_key, distinct_names(header or [])[0])))

    if options.header is False:
        return guessed
    if expected.header:
        # A blank cell would pass for a made-up name, as in a row of data.
        given = {
            at: cells for at, cells in first.rows.items() if wanted & set(map(name_key, cells))
        }
        row = max(given, key=lambda at: known(given[at]), default=None)
        if row is None or 2 * known(given[row]) <= len(wanted):
            return guessed
        if known(guessed.header) > known(given[row]):
            return guessed
        return under_header(grid, first, row, replace(options, header_rows=1))
    if options.header or (
        guessed.header
        and (
            wanted <= set(map(name_key, guessed.header))
            or first.is_clearly_a_header(guessed.start - 1)
        )
    ):
        return guessed
    # Only a line of another width can be a title here.
    fitting = (row for row, cells in first.rows.items() if len(cells) == first.width)
    start = min(next(fitting, guessed.start), guessed.start)
    while start and start - 1 not in first.rows and grid.widths[start - 1] == first.width:
        start -= 1
    return without_header(first, start)


def _not_rows(grid: TextGrid, empty: list[int], start: int) -> list[int]:
    """The blank lines that end a text, and the rules drawn in a printed table."""
    lines = {row: grid.separator.join(grid.raw_row(row)).strip(" ") for row in empty}
    end = len(grid.widths)
    while lines.get(end - 1) == "":
        end -= 1
    is_printed = grid.markdown or not grid.separator.strip(" ")
    return [
        row
        for row, line in lines.items()
        if row >= end
        or (is_printed and ("--" in line or "==" in line or (row == start and "-" in line)))
    ]
