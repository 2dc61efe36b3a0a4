"""Which column counted the cases, and which weights were sampling weights."""

from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from linclass.codebook import Column
from linclass.core.arrays import distinct
from linclass.migrations.lessons.guesses.groups import is_named_group
from linclass.migrations.lessons.guesses.names import is_count_name, is_measurement_name
from linclass.read.table import Table

_MOST_LEVELS = 200
_LEAST_FILLED = 0.2
"""The share of all combinations that must have a row. Those that nobody had are often left out."""
_NEARLY_FULL = 0.75
"""Likewise, if no name says that they are counts."""
_MOST_CODES = 3
_MOST_COMBINATIONS = 10_000


def guess_counts(columns: Sequence[Column], free: Collection[str], table: Table) -> str | None:
    """The column, among those named in `free`, that counts the cases."""
    columns = _telling(columns)
    named = [it for it in columns if is_count_name(it.name)]
    for column in [*named[:3], *_lone_amount(columns, table)]:
        factors = _factors(column, columns)
        if column.name not in free or len(factors) < 2 or not _holds_counts(column):
            continue
        filled = _share_filled(factors, table.row_count)
        if column in named and filled >= _LEAST_FILLED:
            return column.name
        # With no telling name, it could also be one measurement for each combination.
        is_measured = column.unit or is_measurement_name(column.name)
        if filled >= _NEARLY_FULL and not is_measured and _is_varied(column):
            return column.name
    return None


def are_sampling_weights(weight: Column, columns: Sequence[Column], table: Table) -> bool:
    if not (given := weight.known[weight.known > 0]).size or is_count_name(weight.name):
        return False
    is_tally = _share_filled(_factors(weight, _telling(columns)), table.row_count) >= _LEAST_FILLED
    return not is_tally and not (weight.is_whole() and given.min() == 1)


def _lone_amount(columns: Sequence[Column], table: Table) -> list[Column]:
    """The one column that is neither words nor a few codes, if there is just one."""
    if table.row_count > _MOST_COMBINATIONS:
        return []
    amounts = (it for it in columns if it.kind != "category" and it.few_values(_MOST_CODES) is None)
    found = list(islice(amounts, 2))
    return found if len(found) == 1 else []


def _telling(columns: Sequence[Column]) -> list[Column]:
    return [it for it in columns if it.reason not in ("id", "empty", "constant")]


def _factors(counts: Column, columns: Sequence[Column]) -> list[Column]:
    return [it for it in columns if it.name != counts.name and not _is_share_of(it, counts)]


def _holds_counts(column: Column) -> bool:
    if not column.is_whole() or 2 * column.missing > len(column.values):
        return False
    return bool(column.known.min() >= 0 and column.known.max() > 1)


def _is_varied(column: Column) -> bool:
    """More so than the codes of a label, or than a measurement, which keeps away from zero."""
    values = column.known
    return len(distinct(values)) > 3 and values.max() > 10 and values.min() <= values.mean() / 3


def _is_share_of(column: Column, counts: Column) -> bool:
    """Whether it is the counts again, as a percentage."""
    if column.kind != "number" or counts.kind != "number" or len(counts.values) > 10_000:
        return False
    total = float(np.nansum(column.values))
    if not (abs(total - 100) < 1 or abs(total - 1) < 0.01) or not np.nansum(counts.values):
        return False
    return bool(
        np.allclose(column.values / total, counts.values / np.nansum(counts.values), atol=0.006)
    )


def _share_filled(factors: Sequence[Column], rows: int) -> float:
    """The share of the combinations that have a row, or 0 if any has two."""
    combination, found, possible = np.zeros(rows, dtype=np.int64), 1, 1
    for factor in factors:
        values = factor.few_values(min(_MOST_LEVELS, rows // 2))
        if values is None or is_named_group(factor):
            return 0
        size = len(values) + bool(factor.missing)
        places = np.where(factor.blank, len(values), np.searchsorted(values, factor.values))
        seen, combination = np.unique(combination * size + places, return_inverse=True)
        # A column that follows from the others, as a band does from an age, adds no combination.
        if len(seen) > found or found == rows:
            possible *= size
        if possible * _LEAST_FILLED > rows:
            return 0
        found = len(seen)
    return rows / possible if found == rows else 0
