"""Which rows of a grid are the table, and what its columns are called."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from linclass.core.arrays import Indices
from linclass.core.jobs import complete
from linclass.core.messages import Fix, InputError, Message, Note, question, quote
from linclass.read.cells import reading_columns
from linclass.read.delimited import TextGrid
from linclass.read.grid import Grid
from linclass.read.layout.comments import header_below_comments, ragged_comments, wide_comments
from linclass.read.layout.footers import end_of_data
from linclass.read.layout.header import FirstRows, filled
from linclass.read.layout.header_lines import are_one_header, joined_names, orange_lines
from linclass.read.layout.left_out import ONE_HEADER_ROW, LeftOut
from linclass.read.layout.ragged import refuse_ragged, refuse_swallowed_rows
from linclass.read.layout.summary_rows import opens_with_summary
from linclass.read.layout.value_names import is_value, rise
from linclass.read.options import Declared, ReadOptions
from linclass.read.vocabulary import name_words

_AS_DATA = Fix(Message("Read it as data"), {"header": False})
_AS_HEADER = Fix(Message("Read it as the header"), {"header": True})


@dataclass(frozen=True)
class Layout:
    """Where the header and the rows of data lie in a grid."""

    header: list[str] | None
    """One cell for each column."""
    rows: Indices
    width: int
    start: int = 0
    """The first row under the header, or of a table without one. It may be empty."""
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    declared: Declared = field(default_factory=Declared)
    left_out_columns: tuple[int, ...] = ()


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    layout = trimmed(grid, guess_header(grid, FirstRows(grid), options), options)
    if not layout.rows.size:
        raise no_rows(layout)
    return layout


def no_rows(layout: Layout) -> InputError:
    message = Message(
        "There is a header, in row {row}, but no rows of data below it.", row=layout.start
    )
    return InputError(message, _AS_DATA)


def guess_header(grid: Grid, first: FirstRows, options: ReadOptions) -> Layout:
    """The layout's rows are all that are filled, from the header down."""
    wanted = True if options.header is None and options.header_rows == 2 else options.header
    row = header_below_comments(grid, first, options) or first.header(wanted)
    start = _first_row_below_titles(first) if row is None else row
    if wanted is not False and options.find_summaries:
        late = _header_below_summaries(grid, first, start)
        if late is not None:
            layout = under_header(grid, first, late, options)
            above = layout.left_out[0].rows
            parts = [LeftOut("title", above[above < start])]
            parts.append(LeftOut("summary", above[above >= start]))
            return replace(layout, left_out=parts + layout.left_out[1:])

    note = None
    if wanted is None and row is None and first.numbers_the_columns(start):
        row, note = start, _numbered("counting-header", start)
    elif wanted is None and row is not None and first.are_numbered_names(first.rows[row]):
        note = _numbered("numbered-header", row)
    if row is None or wanted is False:
        layout = without_header(first, start)
    else:
        layout = under_header(grid, first, row, options)
    if any(it.kind == "two-row-header" for it in layout.notes):
        return layout
    if wanted is None and not note and (note := _doubt(first, start, row is not None)):
        layout = guess_header(grid, first, replace(options, header=note.offers[0] is _AS_HEADER))
    return replace(layout, notes=[note, *layout.notes]) if note else layout


def _numbered(kind: str, row: int) -> Note:
    text = Message("The numbers in row {row} are taken as the names of the columns.", row=row + 1)
    return Note(kind, text, rows=(row + 1,), offers=[_AS_DATA])


def _doubt(first: FirstRows, row: int, is_header: bool) -> Note | None:
    cells = first.rows[row]
    values = {"row": row + 1, "text": quote(" ".join(filter(None, cells)))}
    if is_header and first.is_doubtful_header(row):
        text = Message("Row {row} is partly like the data: {text}. Is it the header?", **values)
        return question("doubtful-header", text, [_AS_HEADER, _AS_DATA], rows=(row + 1,))
    if not is_header and (word := first.lone_word(row)):
        text = Message(
            "Row {row} is like the data, but {word} never comes again: {text}. Is it the header?",
            word=quote(word),
            **values,
        )
        answers = [_AS_HEADER, _AS_DATA] if rise(cells) else [_AS_DATA, _AS_HEADER]
        return question("doubtful-data", text, answers, rows=(row + 1,))
    return None


def without_header(first: FirstRows, start: int) -> Layout:
    rows = first.every_row
    titles = LeftOut("title", rows[rows < start])
    return Layout(None, rows[rows >= start], first.width, start, [titles])


def under_header(grid: Grid, first: FirstRows, row: int, options: ReadOptions) -> Layout:
    rows, notes = first.every_row, []
    top = bottom = row
    orange = orange_lines(first, row) if options.header_rows is None else []
    if options.header_rows == 2:
        above = len(first.rows.get(row - 1, ())) == first.width
        top = row - 1 if above and filled(first.rows[row - 1]) > 1 else row
        bottom = top + (len(first.rows.get(top + 1, ())) == len(first.rows[top]))
    elif options.header_rows is None and not orange:
        for upper in (it for it in (row, row - 1) if are_one_header(first, it)):
            top, bottom = upper, upper + 1
            message = Message(
                "Rows {upper} and {lower} together name the columns.", upper=top + 1, lower=top + 2
            )
            notes = [Note("two-row-header", message, offers=[ONE_HEADER_ROW])]
    if top < bottom:
        header = joined_names(first.rows[top], first.rows[bottom])
    else:
        header, notes = _header_cells(grid, first, row)

    left_out = [LeftOut("title", rows[rows < top])]
    rows = rows[rows > bottom]
    further = len(orange) or first.further_header_lines(bottom)
    left_out.append(LeftOut("column-types" if orange else "units", rows[:further]))
    rows = rows[further:]
    if options.header is None:
        copies = [copy for it in {top, bottom} for copy in grid.copies_of(it)]
        left_out.append(LeftOut("repeated-header", np.array(sorted(copies), dtype=np.intp)))
        rows = _without(rows, copies)
    declared = _declared_by_orange(*orange) if orange else Declared()
    return Layout(header, rows, len(header), bottom + 1, left_out, notes, declared)


def trimmed(grid: Grid, layout: Layout, options: ReadOptions) -> Layout:
    """Without the remarks among and below its rows, which must all be as wide as the header."""
    rows, width = layout.rows, layout.width
    if not rows.size:
        return replace(layout, left_out=[it for it in layout.left_out if it.rows.size])
    end = end_of_data(grid, rows, width)
    left_out, rows = [*layout.left_out, LeftOut("footer", rows[end:])], rows[:end]
    if ragged := ragged_comments(grid, width, rows):
        left_out.append(LeftOut("comment", np.array(ragged)))
        rows = _without(rows, ragged)
    titles = [row for it in left_out if it.kind == "title" for row in it.rows.tolist()]
    if wide := wide_comments(grid, width, titles, rows, options):
        # They have a note of their own, since it can offer to read them as data.
        left_out = [LeftOut(it.kind, _without(it.rows, wide)) for it in left_out]
        left_out.append(LeftOut("wide-comment", np.array(wide)))
        rows = _without(rows, wide)
    refuse_ragged(grid, rows, width, layout.header)
    if isinstance(grid, TextGrid):
        refuse_swallowed_rows(grid, width)
    return replace(layout, rows=rows, left_out=[it for it in left_out if it.rows.size])


def _without(rows: Indices, others: list[int]) -> Indices:
    return rows[~np.isin(rows, others)] if others else rows


def _declared_by_orange(types: list[str], roles: list[str] | None = None) -> Declared:
    words = [set(cell.split()) for cell in roles or []]
    return Declared(
        label=next((at for at, it in enumerate(words) if it & {"class", "c"}), None),
        categories=tuple(at for at, it in enumerate(types) if it in ("d", "discrete") or " " in it),
        ignored=tuple(at for at, it in enumerate(words) if it & {"meta", "m", "ignore", "i"}),
    )


def _first_row_below_titles(first: FirstRows) -> int:
    like_data = (
        row for row, cells in first.rows.items() if filled(cells) > 1 or first.is_like_data(row)
    )
    return next(like_data, next(iter(first.rows)))


def _header_below_summaries(grid: Grid, first: FirstRows, start: int) -> int | None:
    """Totals are often put above the header, where they stay in view."""
    rows = [row for row in first.rows if row >= start][:5]
    for above, row in pairwise(rows):
        cells = first.rows[row]
        is_new = cells != first.rows[start] and filled(cells) >= filled(first.rows[above])
        if is_new and first.is_clearly_a_header(row) and any(map(is_value, first.rows[above])):
            below = first.every_row[first.every_row > row]
            below = below[: end_of_data(grid, below, first.width)]
            work = reading_columns(grid, np.append(above, below), first.width, ReadOptions(), None)
            return row if len(below) > 2 and opens_with_summary(complete(work)[0]) else None
    return None


def _header_cells(grid: Grid, first: FirstRows, row: int) -> tuple[list[str], list[Note]]:
    cells = list(first.rows[row])
    # np.savetxt writes its header as a comment.
    if cells[0] == "#" and len(cells) == first.width + 1:
        cells = cells[1:]
    if isinstance(grid, TextGrid):
        if not cells[0].startswith("# of"):
            cells[0] = cells[0].removeprefix("# ")
        below = [other for other in first.rows if other > row]
        if len(cells) == first.width - 1 and below and _are_row_names(grid, first, below, cells):
            message = Message("The header is one name short, so the first column names the rows.")
            return ["", *cells], [Note("row-names", message)]
    return cells, []


def _are_row_names(grid: TextGrid, first: FirstRows, rows: list[int], header: list[str]) -> bool:
    """R and pandas print a name before each row, and no header over those names."""
    names = [first.rows[row][0] for row in rows]
    if len(set(names)) < len(names) or not any(first.rows[row][-1] for row in rows):
        return False
    typed = grid.raw_row(rows[0])
    if typed[0].startswith('"'):
        return True
    if grid.separator.isspace():
        return not any("." in name for name in names)
    last_filled = sum(bool(first.rows[row][-1]) for row in rows)
    if len(names) < 4 or 2 * last_filled <= len(rows) or "id" in name_words(header[0]):
        return False
    # An unquoted comma, as in 1,5 or in Paris, France, also makes every row one cell longer.
    if not any(map(is_value, names)):
        return not any(cell.startswith(" ") for cell in typed)
    has_points = any("." in cell and is_value(cell) for row in rows for cell in first.rows[row])
    count = names == [str(number) for number in range(1, len(names) + 1)]
    return all(map(str.isdigit, names)) and (count or has_points or grid.separator != ",")
