"""Lines that open with #. Those as wide as the table could pass for its header or its rows."""

from itertools import takewhile

import numpy as np

from linclass.core.arrays import Indices
from linclass.read.delimited import TextGrid
from linclass.read.grid import Grid
from linclass.read.layout.header import FirstRows, filled
from linclass.read.options import ReadOptions


def header_below_comments(grid: Grid, first: FirstRows, options: ReadOptions) -> int | None:
    """Without one, a comment may itself be the header, as np.savetxt writes it."""
    marked = set(_marked(grid, options)[: len(first.rows)].tolist())
    opening = list(takewhile(marked.__contains__, first.rows))
    below = list(first.rows)[len(opening) :]
    if len(below) < 2 or first.width not in grid.widths[opening]:
        return None
    is_full = filled(first.rows[below[0]]) >= filled(first.rows[below[1]])
    return below[0] if is_full and first.is_clearly_a_header(below[0]) else None


def ragged_comments(grid: Grid, width: int, rows: Indices) -> list[int]:
    """Among the rows, unless no other row would be left."""
    ragged: list[int] = rows[grid.widths[rows] != width][:500].tolist()
    comments = [row for row in ragged if grid.row(row)[0].startswith("#")]
    return comments if len(comments) < len(rows) else []


def wide_comments(
    grid: Grid, width: int, titles: list[int], rows: Indices, options: ReadOptions
) -> list[int]:
    """Among the titles and the rows. If half the rows open like one, that is how they are named."""
    marked = _marked(grid, options)
    wide = marked[grid.widths[marked] == width]
    if not wide.size:
        return []
    among: list[int] = wide[np.isin(wide, rows)].tolist()
    return sorted({*titles} & {*wide.tolist()}) + (among if 2 * len(among) < len(rows) else [])


def _marked(grid: Grid, options: ReadOptions) -> Indices:
    if isinstance(grid, TextGrid) and options.find_summaries:
        return grid.comment_rows
    return np.zeros(0, np.intp)
