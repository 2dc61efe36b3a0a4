"""Missing codes, detection limits, tick boxes and padded codes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook import BLANK, Column, Entry
from linclass.codebook.entry import Kind
from linclass.codebook.reading import (
    limits_in,
    read_column,
    truths_in,
    with_values,
    without_codes,
)
from linclass.migrations.lessons.guesses import names
from linclass.migrations.lessons.guesses.kinds import (
    apparent_kind,
    is_a_few_counts,
    means_yes,
    plain_column,
)
from linclass.migrations.lessons.guesses.missing import (
    SPREADSHEET_ERROR,
    codes_among,
    markers_among,
)
from linclass.read.cells import Cells
from linclass.read.spelling import MISSING, is_missing_number
from linclass.read.table import Table

_TICKS = frozenset({"x", "✓", "✔", "√", "☑", "checked", "selected"})


def guess_column(
    table: Table,
    index: int,
    kind: Kind | None,
    literal: bool = False,
    codes: Sequence[str] = (),
    is_label: bool = False,
) -> Column:
    """`kind`, `literal` and the missing `codes` are the user's word."""
    if literal:
        return plain_column(table, index, kind, literal, codes)
    cells = without_codes(table.cells(index), codes)
    guessed = _markers(cells, kind, is_label)
    cells = without_codes(cells, guessed)
    limits = {} if is_label or kind not in (None, "number") else _limits_among_numbers(cells, kind)
    cells = with_values(cells, limits)
    # A user who names a column's codes has said which they are.
    if not codes and (numbers := codes_among(cells)) and (kind or apparent_kind(cells)) == "number":
        guessed += numbers
        cells = without_codes(cells, numbers)

    every = (*codes, *guessed)
    if limits:
        return plain_column(table, index, "number", codes=every, reads_limits=True)
    column = _truth_column(table, index, cells, kind, every)
    column = column or plain_column(table, index, kind, codes=every)
    return _as_tick_box(table, index, column, is_label) if kind is None and not every else column


def _markers(cells: Cells, kind: Kind | None, is_label: bool) -> list[str]:
    markers = markers_among(cells)
    if not markers or (kind or apparent_kind(cells)) not in ("number", "date"):
        return markers
    # Among numbers a formula that failed is missing already, and deserves its warning.
    return [
        word
        for word in markers
        if not is_missing_number(word) and (is_label or not SPREADSHEET_ERROR.fullmatch(word))
    ]


def _limits_among_numbers(cells: Cells, kind: Kind | None) -> dict[str, float]:
    if len(cells.word_rows) in (0, len(cells.numbers)) or not (limits := limits_in(cells)):
        return {}
    if kind == "number":
        return limits
    is_measured = not is_a_few_counts(cells.numbers)
    return limits if is_measured and apparent_kind(with_values(cells, limits)) == "number" else {}


def _truth_column(
    table: Table, index: int, cells: Cells, kind: Kind | None, codes: Sequence[str]
) -> Column | None:
    """A column that spells its yes and no in several ways, as TRUE, FALSE and 1."""
    if kind == "date" or len(cells.words) > 20 or not (truths := truths_in(cells)):
        return None
    numbers = cells.numbers[~np.isnan(cells.numbers)]
    is_mixed = numbers.size or len(set(map(str.casefold, truths))) > len(set(truths.values()))
    are_all_truths = all(word in truths or word in MISSING for word in cells.words)
    if not (is_mixed and are_all_truths and ((numbers == 0) | (numbers == 1)).all()):
        return None
    if kind == "number":
        column = plain_column(table, index, kind, codes=codes, worded=truths)
    else:
        rarest_first = [
            cells.words[at] for at in np.argsort(-cells.word_counts, kind="stable")[::-1]
        ]
        spelled = {0.0: "0", 1.0: "1"} | {truths[it]: it for it in rarest_first if it in truths}
        column = plain_column(table, index, "category", codes=codes, levels=(*spelled.values(),))
    return column


def _as_tick_box(table: Table, index: int, column: Column, is_label: bool) -> Column:
    """In a column of one word or blank, the blank is an answer: not ticked."""
    ticks = table.row_count - column.missing
    if column.missing < 2 or ticks < 2 or (values := column.few_values(1)) is None:
        return column
    if column.kind == "date" or (column.is_numeric and values[0] != 1):
        return column
    if MISSING.intersection(table.cells(index).words) != {""} or (
        column.is_numeric and any(table.cells(index).words)
    ):
        return column
    word = "1" if column.is_numeric else column.levels[0]
    folded = word.casefold()
    is_plain = means_yes(folded) or folded in _TICKS or folded in column.name.casefold()
    # A rare word may be a remark, and a label with one class a mistake.
    is_remark = names.is_remark_name(column.name) or 10 * ticks < table.row_count
    if not is_plain and (is_label or (is_remark and ticks < column.missing)):
        return column
    return read_column(table, index, Entry(column.name, "category", levels=(BLANK, word)))


def as_padded_codes(table: Table, index: int, column: Column) -> Column:
    """Nobody writes 07 for an amount, so numbers padded with zeros are a category."""
    if not column.is_whole() or column.unit or names.is_measurement_name(column.name):
        return column
    ends = np.array([np.nanargmin(column.values), np.nanargmax(column.values)], dtype=np.intp)
    least, most = table.grid.texts(table.grid_rows[ends], table.grid_columns[index])
    if not (re.fullmatch(r"0\d{1,13}", least) and most.isdigit() and len(most) == len(least)):
        return column
    # Old files pad their measurements to a fixed width. Postal codes are longer.
    if len(least) < 5 and not names.is_code_name(column.name) and column.few_values(20) is None:
        return column
    codes = plain_column(table, index, "category", column.literal, column.missing_codes)
    width = 0 if column.literal else len(least)
    levels = tuple(it.zfill(width) if it.isdigit() else it for it in codes.levels)
    is_text = len(levels) > 20 and 2 * len(levels) > table.row_count - codes.missing
    if is_text:
        return replace(codes, levels=levels, kind="text", reason="text")
    return replace(codes, levels=levels)
