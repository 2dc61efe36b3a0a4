"""Remarks under a table, and closing rows that call themselves totals."""

import re

from linclass.core.arrays import Indices
from linclass.read.grid import Grid
from linclass.read.layout.header import filled
from linclass.read.spelling import spelled_number

_TOTAL = re.compile(
    r"(?i)(?:(?:grand )?totals?|sum|summe|gesamt|average|mean|合计|总计|合計)(?: ?\(.*\))?:?"
)
_SUMMARY = re.compile(
    r"(?i)(?:avg|median|min(?:imum)?|max(?:imum)?|count|sd|std|st\.? ?dev|standard deviation)\.?:?"
)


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
