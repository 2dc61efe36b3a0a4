"""What kind of thing a column's cells hold."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linclass.codebook import Column, Entry
from linclass.codebook.entry import Kind
from linclass.codebook.reading import (
    read_column,
    without_codes,
)
from linclass.core.arrays import Floats, distinct
from linclass.read.cells import Cells
from linclass.read.dates import days_from_numbers, is_date
from linclass.read.spelling import MISSING
from linclass.read.table import Table

_OPEN_ENDED = re.compile(
    r"(?i)(?:[<>]=?|[≤≥]|over|under|(?:more|less) than) ?\d+"
    r"|\d+ ?(?:\+|-?(?:or )?(?:more|less))|more"
)


def plain_column(
    table: Table,
    index: int,
    kind: Kind | None,
    literal: bool = False,
    codes: Sequence[str] = (),
    **more: Any,
) -> Column:
    """The column as `kind`, or as the kind that it appears to be. `codes` count as blank."""
    found = kind or apparent_kind(without_codes(table.cells(index), codes))
    may_be_text = kind is None and found == "category"
    entry = Entry(table.names[index], found, literal=literal, missing_codes=tuple(codes), **more)
    if not may_be_text:
        return read_column(table, index, entry)
    column = read_column(table, index, replace(entry, kind="text"))
    count, filled = len(column.levels), table.row_count - column.missing
    is_text = (filled >= 4 and count >= 0.9 * filled) or (count > 20 and 2 * count > filled)
    return column if is_text else replace(column, kind="category")


def apparent_kind(cells: Cells) -> Kind:
    numbers = len(cells.numbers) - len(cells.word_rows)
    words, counts = np.flatnonzero(~cells.is_blank), cells.word_counts
    total = int(counts[words].sum())
    if not numbers and not total and MISSING.issuperset(cells.words):
        return "number"
    # In 0, 1, 2, 3+ the last is a level like the others, and the median would be far from it.
    first_words = (cells.words[at] for at in words[:10])
    if any(map(_OPEN_ENDED.fullmatch, first_words)) and is_a_few_counts(cells.numbers):
        return "category"
    are_dates = (
        total and numbers and np.nanmin(cells.numbers) > 1e7 and is_date(cells.words[words[0]])
    )
    if are_dates and np.count_nonzero(days_from_numbers(cells.numbers) > -1e5) == numbers:
        return "date"  # 20240301 beside 2024-03-02.
    if numbers and numbers >= 4 * total:
        return "number"
    # One or two words, such as "refused" or "<0.1", may stand in for a good many numbers.
    if numbers and len(words) <= 3 and (numbers > total or total == 1 or _is_varied(cells.numbers)):
        return "number"
    sample = words[:: max(1, len(words) // 40)]
    dates = sum(int(counts[at]) for at in sample if is_date(cells.words[at]))
    is_dates = total > numbers and 3 * dates >= 2 * int(counts[sample].sum())
    return "date" if is_dates else "category"


def are_dates_as_numbers(numbers: Floats) -> bool:
    """Whether all are 20240301, or a spreadsheet's count of days, from 1910 to 2100."""
    days = days_from_numbers(numbers[~np.isnan(numbers)])
    return bool(days.size and ((days > -60 * 365) & (days < 130 * 365)).all())


def is_a_few_counts(numbers: Floats) -> bool:
    return not _is_varied(numbers) and not (numbers % 1 > 0).any()


def _is_varied(numbers: Floats) -> bool:
    return len(distinct(numbers[~np.isnan(numbers)])) > 10
