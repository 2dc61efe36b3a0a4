"""Remarks under a table, and rows that call themselves totals.

A name lowers the proof that `summaries.py` asks for, so that a stale or rounded total is found
too. Alone it proves nothing, as Total is also a firm.
"""

import re
from collections.abc import Sequence

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask, distinct
from linclass.core.jobs import Working
from linclass.read.cells import Cells
from linclass.read.grid import BLOCK, Grid
from linclass.read.layout.header import filled
from linclass.read.spelling import spelled_number

_NAME = re.compile(r"(?i)\b(?:sub-?)?totals?\b|summe?\b|ergebnis\b|\bgesamt|[合总總小][计計]")
_TOTAL = re.compile(
    r"(?i)(?:(?:grand )?totals?|sum|summe|gesamt|average|mean|合计|总计|合計)(?: ?\(.*\))?:?"
)
_SUMMARY = re.compile(
    r"(?i)(?:avg|median|min(?:imum)?|max(?:imum)?|count|sd|std|st\.? ?dev|standard deviation)\.?:?"
)
_LONGEST_NAME = 60
# A group's subtotal lies this many subtotals from the start of the group at most.
_REACH = 50
_FEWEST_ROWS = 4
_MOST_CHECKED = 200


def finding_totals(columns: Sequence[Cells]) -> Working[Indices]:
    """Named totals and subtotals in any place, and a last row of sums that has no name."""
    named = []
    for cells in columns:
        if (rows := _named_rows(cells)).size:
            named.append(rows)
        if len(cells.words) > BLOCK:
            yield
    return _total_rows(columns, named)


@np.errstate(over="ignore", invalid="ignore")
def _total_rows(columns: Sequence[Cells], named: list[Indices]) -> Indices:
    measured = [it.numbers for it in columns if 2 * len(it.word_rows) < len(it.numbers)]
    is_total = np.zeros(len(columns[0].numbers), dtype=bool)
    for rows in named:
        checked = rows[:_MOST_CHECKED]
        has_gaps = any(_is_blank(cells, checked[0]) for cells in columns)
        # A subtotal and a grand total may be named in different columns.
        groupings = [rows, distinct(np.concatenate(named))] if len(named) > 1 else [rows]
        if any(_add_up(measured, checked, totals, has_gaps) for totals in groupings):
            is_total[rows] = True
    if not is_total[-1] and _ends_in_bare_sums(columns, is_total):
        is_total[-1] = True
    return np.flatnonzero(is_total)


def _named_rows(cells: Cells) -> Indices:
    words = cells.lines.casefold()
    if not any(stem in words for stem in ("total", "sum", "ergebnis", "gesamt", "计", "計")):
        return cells.word_rows[:0]
    is_name = np.array([len(it) <= _LONGEST_NAME and bool(_NAME.search(it)) for it in cells.words])
    return cells.word_rows.compress(is_name[cells.word_codes])


def _is_blank(cells: Cells, row: int) -> bool:
    if not np.isnan(cells.numbers[row]):
        return False
    return not cells.words[cells.word_codes[np.searchsorted(cells.word_rows, row)]]


def _add_up(measured: list[Floats], rows: Indices, totals: Indices, has_gaps: bool) -> bool:
    """Whether the numbers in each of `rows` are mostly sums of one stretch of the other rows."""
    if not measured or 2 * len(totals) > len(measured[0]):
        return False
    stated_count = agreeing = np.zeros((len(rows), 1))
    telling = 0
    for numbers in measured:
        stated = numbers[rows, None]
        data = np.nan_to_num(numbers)
        data[totals] = 0
        # The cells may have been rounded after they were added up.
        slack = 0.002 * np.abs(stated) + 1e-9 * np.abs(data).max()
        agrees = np.abs(_sums_beside(data, rows, totals) - stated) <= slack
        stated_count, agreeing = stated_count + ~np.isnan(stated), agreeing + agrees
        telling += sum(_is_telling(value, data) for value in stated[agrees.any(axis=1), 0][:2])
    # A row that is as full as any other takes more to prove.
    needed = np.maximum(stated_count / 2, 1) if has_gaps else stated_count // 2 + 1
    return telling >= (1 if has_gaps else 2) and bool((agreeing >= needed).any(axis=1).all())


def _sums_beside(data: Floats, rows: Indices, totals: Indices) -> Floats:
    """For each of `rows`: the sums from it to the nearer totals, to either end, and of all."""
    running = np.cumsum(data)
    places = np.searchsorted(totals, rows)[:, None] + 1
    near = np.clip(places + np.arange(-_REACH, _REACH + 1), 0, len(totals) + 1)
    here, whole = running[rows, None], np.full((len(rows), 1), running[-1])
    at_totals = np.concatenate([[0], running[totals], running[-1:]])
    between = (at_totals[near] - here) * np.sign(near - places)
    return np.hstack([between, here, whole - here, whole])


def _is_telling(total: float, data: Floats) -> bool:
    """A zero, or a repeat of one cell, is too easily a sum by chance."""
    return total != 0 and total not in data


def _ends_in_bare_sums(columns: Sequence[Cells], is_total: Mask) -> bool:
    """With no name to go by, every cell that is filled must be its column's sum."""
    last = len(is_total) - 1
    if last < _FEWEST_ROWS:
        return False
    written = [cells.numbers for cells in columns if not _is_blank(cells, last)]
    telling = 0
    for numbers in written:
        above = np.where(is_total | np.isnan(numbers), 0, numbers)[:last]
        if not abs(above.sum() - numbers[last]) <= 1e-4 * abs(numbers[last]):
            return False
        telling += _is_telling(numbers[last], above)
    return telling >= (1 if len(written) < len(columns) else 2)


def end_of_data(grid: Grid, rows: Indices, width: int) -> int:
    end = len(rows)
    while end > max(1, len(rows) - 10) and _is_footer(grid, rows[:end], width):
        end -= 1
    return end


def _is_footer(grid: Grid, rows: Indices, width: int) -> bool:
    cells = grid.row(int(rows[-1]))
    column, first = next(((at, cell) for at, cell in enumerate(cells) if cell), (0, ""))
    if re.fullmatch(r"\[\d+ rows x \d+ columns\]|\(\d+ rows?\)", " ".join(cells)):
        return True
    if width == 1 or spelled_number(first):
        return False
    above = grid.texts(rows[-200:-1], column)
    if first in above:
        return False
    # Total is also a firm, and mean a temper: a real row has words where the others have them.
    in_words = not any(map(spelled_number, above[-5:]))
    if _TOTAL.fullmatch(first):
        only_numbers = all(spelled_number(cell) for cell in cells[column + 1 :] if cell)
        is_sum = first.casefold() not in ("mean", "average") or filled(cells) < width
        return not in_words or (only_numbers and is_sum)
    if _SUMMARY.fullmatch(first) and not in_words:
        # "Max" under numbered rows is a summary only if a total or a mean stands beside it.
        return any(_TOTAL.fullmatch(cell) for cell in above[-8:])
    stands_apart = rows[-1] - rows[-2] > 1
    is_sentence = " " in first and (not in_words or ":" in first)
    return filled(cells) == 1 and (stands_apart or is_sentence or first.startswith("#"))
