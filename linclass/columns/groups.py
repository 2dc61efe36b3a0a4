"""Recognise rows that belong together, such as the visits of one patient, by an ID that repeats."""

import re
from collections.abc import Sequence

import numpy as np

from linclass.columns.column import Column
from linclass.columns.names import (
    is_ambiguous_subject,
    is_code_name,
    is_group_name,
    is_measurement_name,
    is_occasion_name,
    is_sort_name,
    is_subject_name,
)
from linclass.core.arrays import Indices, distinct
from linclass.core.messages import Fix, Message, Note, quote
from linclass.read.table import Table

_FEWEST_SUBJECTS = 5
_FEWEST_GROUPS = 10
"""Fewer are a category, and too few for a hold-out or for robust errors."""
_FEWEST_OUTER = 30
"""Groups of groups, such as a few clinics, give rough errors below this number."""
_FEWEST_NAMES = 30
"""Fewer words than this are a category, even if each is followed over time."""
_FEWEST_MEETINGS = 8
# P-017 is an ID, whereas 20-24 and 2024Q1 are a band and a quarter.
_TAG = re.compile(r"[^\W\d_]+[-_ ]?\d+|[0-9a-f-]{8,}")
_GLANCE = 2000
_MOST_COMPARED = 50


def guess_group(free: Sequence[Column], columns: Sequence[Column], table: Table) -> Note | None:
    """A note on the column, among the `free` ones, that says which rows belong together."""
    if len(columns) < 3:
        return None
    named = sorted(filter(is_named_group, free), key=lambda it: not is_subject_name(it.name))
    shaped = (it for it in free[:_MOST_COMPARED] if _is_shaped_as_group(it, columns, table))
    column = named[0] if named else next(shaped, None)
    if column is None:
        return None
    # Keeping households whole keeps their members whole too.
    for other in named[1:]:
        if _FEWEST_OUTER <= len(other.sizes()) < len(column.sizes()) and _is_within(column, other):
            column = other
    text = Message(
        "Column {column} is taken as an ID that repeats: its {count:,} values group the rows. "
        "A group is never split between training and testing.",
        column=quote(column.name),
        count=len(column.sizes()),
    )
    offer = Fix(Message("Treat the rows as unrelated"), {"group": ""})
    return Note("group-guess", text, column.name, offers=[offer])


def is_further_id(column: Column, group: Column, columns: Sequence[Column], table: Table) -> bool:
    """Whether it too repeats as an ID, from which a model could learn who is who."""
    if is_named_group(column):
        return True
    if column.is_numeric:
        return is_code_name(column.name) and _is_within(column, group)
    # A level that only one group has, such as its name, is of no use for any other group.
    return _is_within(column, group) or _is_shaped_as_group(column, columns, table)


def _is_within(inner: Column, outer: Column) -> bool:
    """Whether rows that share a value of `inner` always share one of `outer`."""
    for rows in (slice(_GLANCE), slice(None)):
        known = ~(inner.blank[rows] | outer.blank[rows])
        values, owners = inner.values[rows][known], outer.values[rows][known]
        _, first, places = np.unique(values, return_index=True, return_inverse=True)
        if (owners != owners[first][places]).any():
            return False
    return len(first) >= _FEWEST_SUBJECTS


def is_named_group(column: Column) -> bool:
    if not (is_group_name(column.name) or column.reason == "personal") or not _may_be_ids(column):
        return False
    sizes = column.sizes()
    fewest = _FEWEST_SUBJECTS if is_subject_name(column.name) else _FEWEST_GROUPS
    if column.levels and not _are_codes(column):
        # School subjects and kinds of animal are a few words; a study's subjects are numbered.
        fewest = 2 * _FEWEST_GROUPS if is_ambiguous_subject(column.name) else _FEWEST_GROUPS
    # The size of a family is a few numbers too, but they thin out towards the top.
    is_few = column.is_numeric and len(sizes) < _FEWEST_NAMES
    if is_few and sizes[: len(sizes) // 2].sum() > 0.9 * sizes.sum():
        return False
    return len(sizes) >= fewest and _repeats(sizes)


def _may_be_ids(column: Column) -> bool:
    is_filled = column.reason not in ("empty", "mostly-blank")
    return is_filled and (not column.is_numeric or (column.is_whole() and not column.unit))


def _repeats(sizes: Indices) -> bool:
    """One row typed twice, or a few in thousands, does not make groups."""
    rows = int(sizes.sum())
    # Where one value has a third of the rows, "person" or "child" is a count.
    return rows - len(sizes) >= max(2, rows / 100) and 3 * int(sizes.max()) <= rows


def _are_codes(column: Column) -> bool:
    """Levels such as P017, or single letters."""
    return all(re.search(r"\d|^.$", level) for level in column.levels[:50])


def _is_shaped_as_group(column: Column, columns: Sequence[Column], table: Table) -> bool:
    """With no telling name, an ID shows in how its rows lie among the other columns."""
    is_other = is_sort_name, is_measurement_name, is_occasion_name
    if column.name not in table.unnamed and any(says(column.name) for says in is_other):
        return False
    others = [it for it in columns[:_MOST_COMPARED] if it is not column]
    if _is_scattered_id(column, others) or _is_sorted_id(column, others):
        return True
    times = [it for it in others if it.kind == "date" or is_occasion_name(it.name)]
    may_be_numbering = column.is_numeric or _is_numbering(column)  # Numbers would need sorting.
    return may_be_numbering and _meets_once(column, times[:3]) and _is_numbering(column)


def _is_sorted_id(column: Column, others: Sequence[Column]) -> bool:
    """Its rows stand together, and share some trait."""
    glance = column.values[:_GLANCE]
    starts = np.flatnonzero(glance[1:] != glance[:-1]) + 1
    if not _FEWEST_GROUPS <= len(starts) + 1 <= 0.6 * len(glance) or not _may_be_ids(column):
        return False
    runs = np.count_nonzero(column.values[1:] != column.values[:-1]) + 1
    if column.missing or runs != len(column.sizes()) or not _is_numbering(column):
        return False
    # A sorted measurement stands together too, but carries no trait up and down with it.
    is_carrier = any(_is_trait(it.values[:_GLANCE], starts) for it in others)
    if runs >= 2 * _FEWEST_GROUPS and (_are_tags(column) or (column.is_numeric and is_carrier)):
        return True
    # As each plant is of one type, and is measured once at each concentration.
    is_nested = any(_is_within(column, it) for it in others if it.reason is None)
    return is_nested and _meets_once(column, others)


def _is_numbering(column: Column) -> bool:
    """Whether its values could have been handed out: tags, many names, or numbers counted off."""
    if not column.is_numeric:
        return len(column.levels) >= (_FEWEST_GROUPS if _are_tags(column) else _FEWEST_NAMES)
    values = distinct(column.known)
    counts_off = np.mean(np.diff(values) == 1) > 0.8
    is_long = len(values) >= 2 * _FEWEST_GROUPS and values[0] >= 10_000
    return bool(counts_off or is_long or is_code_name(column.name))


def _are_tags(column: Column) -> bool:
    return bool(column.levels) and all(map(_TAG.fullmatch, column.levels[:50]))


def _meets_once(column: Column, others: Sequence[Column]) -> bool:
    """Whether no two rows agree in it and in one of the others, though by chance many would."""
    if not others or not _may_be_ids(column):
        return False
    step = 1 + len(column.values) // _GLANCE
    sample = np.sort(column.known[::step])
    if len(distinct(sample)) < _FEWEST_GROUPS:
        return False
    # All the rows of its lowest values, wherever they stand.
    is_low = (column.values <= sample[(len(sample) - 1) // step]) & (column.values >= sample[0])
    lowest = np.flatnonzero(is_low)[: 2 * _GLANCE]
    # A category gives itself away in the first few rows.
    likely = (it for it in others if _meetings(column, it, lowest[:200])[0] < _FEWEST_MEETINGS)
    counted = (_meetings(column, it, lowest) for it in likely)
    # A visit may have been typed twice.
    return any(chance >= max(_FEWEST_MEETINGS, 50 * found) for found, chance in counted)


def _meetings(column: Column, other: Column, rows: Indices) -> tuple[float, float]:
    """How many pairs of these rows agree in both columns, and how many would by chance."""
    theirs = other.values[rows]
    rows = rows[~np.isnan(theirs) if other.is_numeric else theirs >= 0]
    own, theirs, count = _places(column.values[rows]), _places(other.values[rows]), len(rows)
    by_chance = _pairs(own) * _pairs(theirs) / max(count * (count - 1) / 2, 1)
    return _pairs(_places(own * count + theirs)), by_chance


def _places(values: Indices) -> Indices:
    return np.unique(values, return_inverse=True)[1]


def _pairs(places: Indices) -> float:
    """How many pairs of rows agree."""
    sizes = np.bincount(places)
    return float((sizes @ sizes - len(places)) / 2)


def _is_scattered_id(column: Column, others: Sequence[Column]) -> bool:
    """Tags such as P017, in any order of rows, each of which fixes the value of another column."""
    count = len(column.levels)
    if not 2 * _FEWEST_GROUPS <= count <= 0.6 * len(column.values) or not _may_be_ids(column):
        return False
    return _are_tags(column) and any(_is_within(column, it) for it in others if not it.reason)


def _is_trait(values: Indices, starts: Indices) -> bool:
    """Whether the values change only where a new group starts, and do so up and down."""
    steps = np.diff(np.nan_to_num(values))
    between = steps[starts - 1]
    if np.count_nonzero(steps) > np.count_nonzero(between):
        return False
    return int(min((between > 0).sum(), (between < 0).sum())) >= 2
