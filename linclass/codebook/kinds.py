"""What kind of thing a column holds, and its cells, taken as they are written, as that kind."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from linclass.codebook.column import Column, Kind
from linclass.codebook.levels import TRUTH, find_levels, level_text, missing_levels, spellings
from linclass.codebook.missing import without_codes
from linclass.codebook.remarks import (
    ambiguity_notes,
    century_notes,
    date_order_notes,
    level_notes,
    merge_notes,
    stray_notes,
    unit_notes,
)
from linclass.core.arrays import Floats, Indices, distinct
from linclass.read.cells import Cells
from linclass.read.dates import days_from_numbers, is_date, read_dates
from linclass.read.spelling import MISSING, are_few, spelled_number
from linclass.read.table import Table

_LIMIT = re.compile(r"(?:[<>]=?|[≤≥＜＞]) ?(.+)")
_OPEN_ENDED = re.compile(
    r"(?i)(?:[<>]=?|[≤≥]|over|under|(?:more|less) than) ?\d+"
    r"|\d+ ?(?:\+|-?(?:or )?(?:more|less))|more"
)


def plain_column(
    table: Table, index: int, kind: Kind | None, literal: bool = False, codes: Sequence[str] = ()
) -> Column:
    """The column as `kind`, or as the kind that it appears to be. `codes` count as blank."""
    cells = without_codes(table.cells(index), codes)
    found = kind or apparent_kind(cells)
    if found == "number":
        column = number_column(table, index, cells)
    elif found == "date":
        column = _date_column(table, index, cells)
    else:
        column = category_column(table, index, literal, codes, may_be_text=kind is None)
    return replace(column, literal=literal, missing_codes=tuple(codes))


def with_values(cells: Cells, values: Mapping[str, float]) -> Cells:
    """The same cells, with a number in the place of each of these words."""
    if not values:
        return cells
    found = np.array([values.get(word, np.nan) for word in cells.words])[cells.word_codes]
    numbers, stays = cells.numbers.copy(), np.isnan(found)
    numbers[cells.word_rows] = found
    return replace(
        cells,
        numbers=numbers,
        word_rows=cells.word_rows[stays],
        word_codes=cells.word_codes[stays],
        words=["" if word in values else word for word in cells.words],
    )


def level_texts(
    table: Table, index: int, cells: Cells, codes: Sequence[str], literal: bool
) -> tuple[list[str], Indices]:
    """As `spellings`, with a blank in the place of each missing code."""
    texts, places = spellings(table, index, cells, literal)
    if blanks := set(codes) if literal else {level_text(code, cells.decimal) for code in codes}:
        texts = ["" if text in blanks else text for text in texts]
    return texts, places


def stray_rows(cells: Cells, values: Floats) -> Indices:
    """The rows that gave no value although they are not blank."""
    is_stray = np.isnan(values)
    is_stray[cells.word_rows[cells.is_blank[cells.word_codes]]] = False
    return np.flatnonzero(is_stray)


def by_row(cells: Cells, of_words: Floats) -> Floats:
    """Each row's value from its word's, and NaN where it holds a number."""
    values = np.full(len(cells.numbers), np.nan)
    values[cells.word_rows] = of_words[cells.word_codes]
    return values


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
    if numbers and numbers >= 4 * total:
        return "number"
    # One or two words, such as "refused" or "<0.1", may stand in for a good many numbers.
    if numbers and len(words) <= 3 and (numbers > total or total == 1 or _is_varied(cells.numbers)):
        return "number"
    sample = words[:: max(1, len(words) // 40)]
    dates = sum(int(counts[at]) for at in sample if is_date(cells.words[at]))
    is_dates = total > numbers and 3 * dates >= 2 * int(counts[sample].sum())
    return "date" if is_dates else "category"


def is_a_few_counts(numbers: Floats) -> bool:
    return not _is_varied(numbers) and not (numbers % 1 > 0).any()


def _is_varied(numbers: Floats) -> bool:
    return len(distinct(numbers[~np.isnan(numbers)])) > 10


def number_column(table: Table, index: int, cells: Cells) -> Column:
    name = table.names[index]
    notes = (
        *stray_notes(table, index, stray_rows(cells, cells.numbers), "number"),
        *ambiguity_notes(name, cells),
        *unit_notes(name, cells),
    )
    missing, unit = len(cells.word_rows), cells.usual_unit
    return Column(
        name, "number", cells.numbers, missing, decimal=cells.decimal, unit=unit, notes=notes
    )


def _date_column(table: Table, index: int, cells: Cells) -> Column:
    name = table.names[index]
    dates = read_dates(cells.words, cells.word_counts)
    day_first, is_sure = table.day_first, True
    if day_first is None:
        day_first, is_sure = dates.order(cells.word_counts)
    days = by_row(cells, dates.days(day_first))
    # Among written dates, a bare number is a slip, not a count of days.
    written = int(np.count_nonzero(~np.isnan(days)))
    are_numbers = are_few(written, len(days) - len(cells.word_rows))
    if are_numbers:
        days = np.where(np.isnan(days), days_from_numbers(cells.numbers), days)
    notes = stray_notes(table, index, stray_rows(cells, days), "date")
    if not is_sure:
        notes += date_order_notes(name, cells.words[dates.ambiguous[0]], bool(day_first))
    return Column(
        name,
        "date",
        days,
        int(np.isnan(days).sum()),
        day_first=day_first,
        first_year=None if are_numbers else dates.first_year,
        notes=(*notes, *century_notes(name, dates.short_years)),
    )


def category_column(
    table: Table, index: int, literal: bool, missing_codes: Sequence[str], may_be_text: bool
) -> Column:
    name, cells = table.names[index], table.cells(index)
    texts, codes = level_texts(table, index, cells, missing_codes, literal)
    blanks = missing_levels(literal)
    if texts is cells.words:  # Only those that would be missing among numbers need a second look.
        is_blank = cells.is_blank.copy()
        is_blank[is_blank] = [texts[at] in blanks for at in np.flatnonzero(is_blank)]
    else:
        is_blank = np.frombuffer(bytes(map(blanks.__contains__, texts)), dtype=bool)
    missing = int(np.count_nonzero(is_blank[codes])) if is_blank.any() else 0
    count, filled = len(texts) - int(is_blank.sum()), len(codes) - missing
    if may_be_text and count > 1000 and 2 * count > filled:
        # Too many to be worth sorting and comparing.
        if is_blank.any():
            codes = np.where(is_blank, -1, np.cumsum(~is_blank) - 1).astype(np.intp)[codes]
            texts = list(compress(texts, (~is_blank).tobytes()))
        return Column(name, "text", codes, missing, tuple(texts))

    levels = find_levels(texts, codes, literal)
    count = len(levels.names)
    is_text = (filled >= 4 and count >= 0.9 * filled) or (count > 20 and 2 * count > filled)
    markers = sorted(set(compress(texts, is_blank)) - {""})
    notes = (
        *(() if literal else ambiguity_notes(name, cells)),
        *(() if literal else merge_notes(table, index, levels)),
        *level_notes(table, name, levels, markers),
    )
    kind: Kind = "text" if may_be_text and is_text else "category"
    return Column(
        name, kind, levels.codes, missing, levels.names, decimal=cells.decimal, notes=notes
    )


def limits_in(cells: Cells) -> dict[str, float]:
    """The number in each word such as <1.5, which a laboratory writes below what it can detect."""
    limits = {}
    for word in cells.words:
        spelled = spelled_number(match[1]) if (match := _LIMIT.fullmatch(word)) else None
        if spelled and spelled.unit in ("", cells.unit):
            limits[word] = spelled.value(spelled.proves or cells.decimal)
    return limits


def truths_in(cells: Cells) -> dict[str, float]:
    """1 or 0 for each word such as TRUE or no."""
    return {word: TRUTH[word.casefold()] for word in cells.words if word.casefold() in TRUTH}
