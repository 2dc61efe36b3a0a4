"""Groups whose IDs start again in each site, and values that are written once for a group."""

from dataclasses import replace

import numpy as np

from linclass.codebook.column import Column
from linclass.codebook.targets import group_codes
from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Message, Note, quote
from linclass.read.spelling import number_text


def numbered_within(group: Column, outer: Column) -> Column:
    """The group with a level for each ID in each value of the outer column."""
    known = np.flatnonzero(~group.blank)
    sites = np.unique(outer.values[known], return_inverse=True)[1].astype(np.int64)
    pairs = sites * len(known) + group_codes(group, known)
    codes = np.full(len(group.values), -1, np.intp)
    _, first, codes[known] = np.unique(pairs, return_index=True, return_inverse=True)
    names = zip(_texts(outer, known[first]), _texts(group, known[first]), strict=True)
    return replace(group, kind="category", values=codes, levels=tuple(map(" / ".join, names)))


def _texts(column: Column, rows: Indices) -> list[str]:
    spelled = number_text if column.is_numeric else (*column.levels, "").__getitem__
    return list(map(spelled, column.values[rows].tolist()))


def shared(values: Floats, groups: Indices) -> Floats:
    """A NaN takes the value of its group, unless the group has several."""
    low, high = np.full((2, groups.max() + 1), np.nan)
    np.fmin.at(low, groups, values)
    np.fmax.at(high, groups, values)
    return np.where(np.isnan(values), np.where(low == high, low, np.nan)[groups], values)


def filled_in(column: Column, group: Column) -> Column:
    groups = group_codes(group, np.arange(len(group.values)))
    values = shared(np.where(column.blank, np.nan, column.values), groups)
    missing = int(np.isnan(values).sum())
    if not column.is_numeric:
        values = np.nan_to_num(values, nan=-1).astype(np.intp)
    return replace(column, values=values, missing=missing)


def filled_note(column: Column, group: Column) -> Note:
    text = Message(
        "In column {column}, a value written once holds for all the rows of its {group}.",
        column=quote(column.name),
        group=quote(group.name),
    )
    return Note("per-group", text, column.name)
