"""Read rows to predict by the model's conventions, and flag doubtful cells.

A cell's value depends on that cell, the model and the settings, and never on another row.
Only a table to be scored comes with groups, whose rows share what is written once.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook.flags import Flag, Flags, RowFlag
from linclass.codebook.grouping import shared
from linclass.codebook.levels import (
    BLANK,
    level_text,
    match_levels,
    missing_levels,
    places_among,
    written_texts,
)
from linclass.codebook.matching import match_columns
from linclass.codebook.reading import (
    amounts_in,
    by_row,
    limits_in,
    stray_rows,
    truths_in,
    with_values,
    without_codes,
)
from linclass.codebook.remarks import date_order_notes
from linclass.codebook.spec import ColumnSpec, TableShape
from linclass.codebook.ticks import is_ticked, options_in
from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Job, Progress
from linclass.core.messages import Message, Note
from linclass.read.cells import Cells, NewCells
from linclass.read.dates import POSIX_FIRST_YEAR, days_from_numbers, read_dates, read_durations
from linclass.read.spelling import MISSING, likely_numbers
from linclass.read.table import Table, tidy

Doubts = dict[str, Mask]
"""The doubtful rows, by the kind of their flag."""
Refusals = Callable[[ColumnSpec, Floats], Iterable[tuple[str, Mask]]]
"""For a number column's values: each term that cannot take some of them, and which those are."""


def reading_new_rows(
    table: Table,
    specs: Sequence[ColumnSpec],
    shape: TableShape,
    refusals: Refusals,
    averages_unseen: bool,
    per_group: Collection[str],
    groups: Indices | None,
) -> Job[tuple[Floats, Flags]]:
    """Rows x columns: numbers, with NaN for blank, or indices into levels, with -1 for unseen.

    `averages_unseen` says what the caller makes of -1, so that the flag can tell.
    """
    # A form has a field for each option, where a table has the one column that lists them.
    specs = [replace(it, tick=None) if it.tick and it.name in table.names else it for it in specs]
    sources = {it.source.name: it.source for it in specs}
    table, places = match_columns(table, list(sources.values()), shape)
    index_of = dict(zip(sources, places, strict=True))
    values = np.empty((len(specs), table.row_count))
    flags: list[RowFlag | Flag] = [
        RowFlag(it.kind, it.doubt, np.searchsorted(table.grid_rows, np.sort(it.rows)))
        for it in table.doubtful
    ]
    notes: list[Note] = []

    def filled(spec: ColumnSpec, own: Floats) -> Floats:
        return shared(own, groups) if groups is not None and spec.source.name in per_group else own

    for at, spec in enumerate(specs):
        yield Progress(Message("Checking the rows"), at / len(specs))
        index = index_of[spec.source.name]
        place = table.grid_columns[index]
        if spec.tick:
            ticked, doubts = _ticks(table, index, spec, specs)
            values[at] = filled(spec, ticked)
            doubts = doubts and {"filled": np.isnan(values[at]), **doubts}
            flags += [
                Flag(it, spec.tick.column, np.flatnonzero(doubts[it]), place) for it in doubts
            ]
            continue
        if spec.kind == "category":
            values[at], is_blank = _level_indices(table, index, spec)
            if spec.name in per_group:
                known = filled(spec, np.where(is_blank, np.nan, values[at]))
                values[at] = np.where(np.isnan(known), values[at], known)
                unfilled = np.flatnonzero(np.isnan(known) & (values[at] >= 0))
                flags.append(Flag("blank-level", spec.name, unfilled, place))
            unseen = np.flatnonzero(values[at] < 0)
            flags.append(Flag("unseen-level", spec.name, unseen, place, averages_unseen))
            continue
        found = _cells(table, index, spec)
        cells = without_codes(found.cells, spec.missing_codes)
        if spec.kind == "date":
            values[at], doubts, remarks = _days(table, cells, spec)
            notes += remarks
        else:
            values[at], doubts = _numbers(table, found._replace(cells=cells), spec)
        values[at] = filled(spec, values[at])
        blank, strays = np.isnan(values[at]), stray_rows(cells, values[at])
        flags += [
            Flag(kind, spec.name, np.flatnonzero(rows > blank), place, unit=spec.unit)
            for kind, rows in doubts.items()
        ]
        blank[strays] = False
        flags.append(Flag("stray-word", spec.name, strays, place))
        flags.append(Flag("filled", spec.name, np.flatnonzero(blank), place))
        for term, refused in refusals(spec, values[at]):
            flags.append(Flag("outside-term", spec.name, np.flatnonzero(refused), place, term=term))
            values[at, refused] = np.nan
        far = np.flatnonzero(_is_far(values[at], spec))
        flags.append(Flag("out-of-range", spec.name, far, place))
    raised = tuple(flag for flag in flags if flag.rows.size)
    return values.T, Flags(raised, (*notes, *(flag.note(table) for flag in raised)), table)


def _ticks(
    table: Table, index: int, spec: ColumnSpec, specs: Sequence[ColumnSpec]
) -> tuple[Floats, Doubts]:
    """The doubts are about the whole cell, so only its first option has them."""
    assert spec.tick is not None
    texts, codes = written_texts(table, index)
    ticks = [it.tick for it in specs if it.tick and it.tick.column == spec.tick.column]
    is_blank = np.array([it in MISSING or it in spec.missing_codes for it in texts], bool)
    values = np.where(is_blank, np.nan, is_ticked(texts, spec.tick))[codes]
    if spec.tick != ticks[0]:
        return values, {}
    known = {it.option.casefold() for it in ticks}
    is_known = [known.issuperset(options_in(it.casefold(), spec.tick.delimiter)) for it in texts]
    return values, {"unseen-option": ~(is_blank | is_known)[codes]}


def _decimal(table: Table, spec: ColumnSpec) -> str:
    return table.options.decimal or spec.decimal or "."


def _may_write_points(table: Table, spec: ColumnSpec) -> bool:
    """Where commas part the cells, 1.500 may be one and a half even if training wrote 1,5."""
    has_commas = table.form.separator == "," or table.form.format == "list"
    return has_commas and spec.decimal == "," and not table.options.decimal


def _cells(table: Table, index: int, spec: ColumnSpec) -> NewCells:
    """A second reading is spared if the table's own guesses were the model's, and fit each cell."""
    cells, decimal = table.cells(index), _decimal(table, spec)
    has_units = cells.unit == spec.unit and not cells.without_unit
    is_alike = cells.decimal == decimal and (has_units or not cells.unit)
    is_alike = is_alike and not _may_write_points(table, spec)
    if not is_alike or likely_numbers(cells.words) or cells.are_durations:
        return table.cells_read_as(index, decimal, spec.unit)
    holding = (False, False, bool(cells.unit), cells.unit == "%")
    masks = (np.full(table.row_count, it) for it in holding)
    return NewCells(replace(cells, unit=spec.unit), *masks)


def _level_indices(table: Table, index: int, spec: ColumnSpec) -> tuple[Indices, Mask]:
    """Also which cells are blank."""
    written, codes = written_texts(table, index)
    decimal, blanks = _decimal(table, spec), missing_levels(spec.literal).union(spec.missing_codes)
    if spec.exact:
        texts = [BLANK if text in blanks else text.replace("\n", " ") for text in written]
        return places_among(spec.levels, texts, -1)[codes], np.array(
            [it == BLANK for it in texts], bool
        )[codes]
    blanks |= {level_text(code, decimal) for code in spec.missing_codes}
    texts, numbers = list(map(tidy, written)), likely_numbers(written)
    for at in numbers:
        texts[at] = level_text(written[at], decimal)
    found = np.array(match_levels([BLANK if it in blanks else it for it in texts], spec.levels))
    if not table.options.decimal:
        # The other mark has its turn where the model's makes nonsense, or hides a level's name.
        names = set(spec.levels)
        unseen = [at for at in numbers if found[at] < 0]
        unseen = [at for at in unseen if texts[at] == tidy(written[at]) or written[at] in names]
        others = [level_text(written[at], "," if decimal == "." else ".") for at in unseen]
        found[unseen] = match_levels(others, spec.levels)
    return found.astype(np.intp)[codes], np.array([it in blanks for it in texts], bool)[codes]


def _days(table: Table, cells: Cells, spec: ColumnSpec) -> tuple[Floats, Doubts, list[Note]]:
    dates = read_dates(cells.words, first_year=spec.first_year or POSIX_FIRST_YEAR)
    day_first = spec.day_first if table.day_first is None else table.day_first
    days = by_row(cells, dates.days(day_first))
    is_other = np.isnan(days) & (table.day_first is None)
    days = np.where(is_other, by_row(cells, dates.days(day_first is False)), days)
    counted = days_from_numbers(cells.numbers)
    if spec.first_year is not None:  # Where dates were written out, a 5 is a slip.
        counted[_is_far(counted, spec)] = np.nan
    doubts, notes = {"other-order": is_other & ~np.isnan(days)}, []
    if day_first is None and dates.ambiguous.size:
        notes = date_order_notes(spec.name, cells.words[dates.ambiguous[0]], day_first=True)
    return np.where(np.isnan(days), counted, days), doubts, notes


def _numbers(table: Table, found: NewCells, spec: ColumnSpec) -> tuple[Floats, Doubts]:
    cells = with_values(found.cells, amounts_in(found.cells, spec.unit) | dict(spec.worded))
    if {spec.low, spec.high} <= {0, 1}:
        cells = with_values(cells, truths_in(cells))
    was_word = np.isnan(cells.numbers)
    values = with_values(cells, limits_in(cells) if spec.reads_limits else {}).numbers
    doubts = {"other-mark": found.other_mark, "detection-limit": was_word & ~np.isnan(values)}
    if _may_write_points(table, spec):
        is_small = found.grouped & _is_far(values, spec) & ~_is_far(values / 1000, spec)
        values = np.where(is_small, values / 1000, values)
        doubts["other-mark"] = found.other_mark | is_small
    # One table may write 24% where the other has 0.24 or 24. The training range tells which.
    reach = 1.5 * max(abs(spec.low), abs(spec.high))
    if spec.unit == "%":
        is_fraction = (values != 0) & (np.abs(values) <= reach / 100)
        doubts["rescaled"] = is_fraction & ~found.with_unit & ~was_word
        values = values * np.where(doubts["rescaled"], 100, 1)
    elif not spec.unit and found.with_unit.any():
        doubts["rescaled"] = found.with_percent & ((reach <= 1.5) | (np.abs(values) > 10 * reach))
        doubts["percent"] = found.with_percent & ~doubts["rescaled"]
        doubts["unit"] = found.with_unit & ~found.with_percent
        values = values / np.where(doubts["rescaled"], 100, 1)
    if ":" in cells.lines:
        values = np.where(np.isnan(values), by_row(cells, read_durations(cells.words)), values)
    return values, doubts


def _is_far(values: Floats, spec: ColumnSpec) -> Mask:
    """Far means beyond the training range by more than half its width."""
    margin = spec.high / 2 - spec.low / 2
    return (values < spec.low - margin) | (values > spec.high + margin)
