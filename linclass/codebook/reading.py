"""Read a column as its entry says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from linclass.codebook.column import Column
from linclass.codebook.entry import Entry
from linclass.codebook.levels import (
    BLANK,
    TRUTH,
    find_levels,
    level_text,
    match_levels,
    missing_levels,
    places_among,
    spellings,
)
from linclass.codebook.remarks import (
    ambiguity_notes,
    century_notes,
    date_order_notes,
    level_notes,
    merge_notes,
    stray_notes,
    unit_notes,
)
from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Note
from linclass.read.cells import Cells
from linclass.read.dates import days_from_numbers, read_dates
from linclass.read.spelling import are_few, spelled_number
from linclass.read.table import Table, tidy

_LIMIT = re.compile(r"(?:[<>]=?|[≤≥＜＞]) ?(.+)")


def read_column(table: Table, index: int, entry: Entry) -> Column:
    cells = without_codes(_cells(table, index, entry), entry.missing_codes)
    if entry.kind == "number":
        return _numbers(table, index, cells, entry)
    if entry.kind == "date":
        return _dates(table, index, cells, entry)
    column = _categories(table, index, entry)
    return with_levels(column, entry.levels) if entry.levels else column


def _column(entry: Entry, notes: Sequence[Note], **found: Any) -> Column:
    return Column(**entry.described() | found, notes=tuple(notes))


def _cells(table: Table, index: int, entry: Entry) -> Cells:
    """They are read again if the reader took another decimal mark or unit than the entry's."""
    cells = table.cells(index)
    if entry.decimal is None or cells.are_durations:
        return cells
    decimal = table.options.decimal or entry.decimal
    has_other_unit = entry.unit and cells.unit not in ("", entry.unit)
    if has_other_unit or (decimal != cells.decimal and not table.options.decimal):
        return table.cells_read_as(index, decimal, entry.unit or cells.unit).cells
    return replace(cells, ambiguous=None) if cells.ambiguous else cells


def _numbers(table: Table, index: int, cells: Cells, entry: Entry) -> Column:
    limits = limits_in(cells) if entry.reads_limits else {}
    cells = with_values(cells, {**amounts_in(cells, entry.unit), **limits, **entry.worded})
    notes = (
        *stray_notes(table, index, stray_rows(cells, cells.numbers), "number"),
        *ambiguity_notes(entry.name, cells),
        *unit_notes(entry.name, cells),
    )
    return _column(
        entry,
        notes,
        values=cells.numbers,
        missing=len(cells.word_rows),
        decimal=cells.decimal,
        unit=entry.unit or cells.usual_unit,
    )


def _dates(table: Table, index: int, cells: Cells, entry: Entry) -> Column:
    dates = read_dates(cells.words, cells.word_counts, entry.first_year)
    day_first, is_sure = entry.day_first if table.day_first is None else table.day_first, True
    if day_first is None:
        day_first, is_sure = dates.order(cells.word_counts)
    days = by_row(cells, dates.days(day_first))
    written = int(np.count_nonzero(~np.isnan(days)))
    are_numbers = are_few(written, len(days) - len(cells.word_rows))
    # Among written dates 20240301 is a date too, but a smaller number is a slip.
    numbers = cells.numbers if are_numbers else np.where(cells.numbers > 1e7, cells.numbers, np.nan)
    if len(cells.word_rows) < len(days):
        days = np.where(np.isnan(days), days_from_numbers(numbers), days)
    notes = stray_notes(table, index, stray_rows(cells, days), "date")
    if not is_sure:
        notes += date_order_notes(entry.name, cells.words[dates.ambiguous[0]], bool(day_first))
    return _column(
        entry,
        (*notes, *century_notes(entry.name, dates.short_years)),
        values=days,
        missing=int(np.isnan(days).sum()),
        day_first=day_first,
        first_year=None if are_numbers else dates.first_year,
    )


def _categories(table: Table, index: int, entry: Entry) -> Column:
    cells, literal, given = _cells(table, index, entry), entry.literal, entry.missing_codes
    texts, codes = spellings(table, index, cells, literal)
    if coded := set(given) if literal else {level_text(it, cells.decimal) for it in given}:
        texts = ["" if text in coded else text for text in texts]
    blanks = missing_levels(literal)
    if texts is cells.words:  # Only those that would be missing among numbers need a second look.
        is_blank = cells.is_blank.copy()
        is_blank[is_blank] = [texts[at] in blanks for at in np.flatnonzero(is_blank)]
    else:
        is_blank = np.frombuffer(bytes(map(blanks.__contains__, texts)), dtype=bool)
    missing = int(np.count_nonzero(is_blank[codes])) if is_blank.any() else 0
    count, filled = len(texts) - int(is_blank.sum()), len(codes) - missing
    if entry.kind == "text" and count > 1000 and 2 * count > filled:
        # Too many to be worth sorting and comparing.
        if is_blank.any():
            codes = np.where(is_blank, -1, np.cumsum(~is_blank) - 1).astype(np.intp)[codes]
            texts = list(compress(texts, (~is_blank).tobytes()))
        return _column(entry, (), values=codes, missing=missing, levels=tuple(texts))

    levels = find_levels(texts, codes, literal)
    markers = sorted(set(compress(texts, is_blank)) - {""})
    notes = (
        *(() if literal else ambiguity_notes(entry.name, cells)),
        *(() if literal else merge_notes(table, index, levels)),
        *level_notes(table, entry.name, levels, markers),
    )
    return _column(
        entry,
        notes,
        values=levels.codes,
        missing=missing,
        levels=levels.names,
        decimal=cells.decimal,
    )


def with_levels(column: Column, levels: Sequence[str]) -> Column:
    """The category with these names for its levels, in this order. Any others follow them."""
    found = (*column.levels, BLANK)
    places = places_among(levels, found, -1)
    if not column.literal:
        places = np.where(places < 0, match_levels(found, levels), places)
    new = np.flatnonzero(places[:-1] < 0)
    places[new] = len(levels) + np.arange(len(new))
    names = (*levels, *(found[at] for at in new))
    # A blank's code is -1, which picks the last place.
    occurs = np.zeros(len(names) + 1, bool)
    occurs[places if column.missing else places[:-1]] = True
    codes = np.where(places < 0, -1, np.cumsum(occurs)[places] - 1).astype(np.intp)
    return replace(
        column,
        levels=tuple(compress(names, occurs)),
        values=codes[column.values],
        missing=column.missing if places[-1] < 0 else 0,
    )


def without_codes(cells: Cells, codes: Sequence[str]) -> Cells:
    """The same cells, with a blank in the place of each code, be it a word or a number."""
    if not codes:
        return cells
    blanks = set(map(tidy, codes))
    words = ["" if tidy(word) in blanks else word for word in cells.words]
    numbers = cells.numbers.copy()
    for spelled in filter(None, map(spelled_number, blanks)):
        numbers[numbers == spelled.value(spelled.proves or cells.decimal)] = np.nan
    places = np.full(len(numbers), len(words), dtype=np.intp)
    places[cells.word_rows] = cells.word_codes
    rows = np.flatnonzero(np.isnan(numbers))
    return replace(
        cells, numbers=numbers, word_rows=rows, word_codes=places[rows], words=[*words, ""]
    )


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


def amounts_in(cells: Cells, unit: str) -> dict[str, float]:
    """The number in each word that ends in the unit, such as 36 months."""
    amounts = {}
    for word in cells.words if unit else ():
        spelled = word.endswith(unit) and spelled_number(word.removesuffix(unit).strip())
        if spelled and not spelled.unit:
            amounts[word] = spelled.value(spelled.proves or cells.decimal)
    return amounts
