"""Which columns are better left out."""

import numpy as np

from linclass.codebook.column import Column
from linclass.core.arrays import distinct
from linclass.guess.names import (
    is_code_name,
    is_counter_name,
    is_id_name,
    is_measurement_name,
    is_personal_name,
)
from linclass.read.table import Table
from linclass.read.vocabulary import name_words

FEW_ROWS = 20
"""In a table this short, a class may well have only one row."""
_FEWEST_REPEATS = 15


def reason_to_leave_out(column: Column, table: Table) -> str | None:
    """One of the codebook's REASONS, or None to keep the column."""
    if column.name.endswith("_complete") and _is_form_status(column):
        return "form-status"
    known = column.known
    if not known.size:
        return "empty"
    if column.kind in ("date", "text"):
        return column.kind
    # Surnames repeat by chance, but too seldom for anything to be learned of each.
    if len(column.levels) > max(100, len(known) / 5):
        return "text"
    if 2 * column.missing > table.row_count:
        return "mostly-blank"
    # In a category, blank is a level of its own.
    is_constant = known[-1] == known[0] and (known == known[0]).all()
    if is_constant and (column.is_numeric or not column.missing):
        return "constant"
    # Two words are a yes and a no, as under "Student". More are people, however few.
    if len(column.levels) > 2 and is_personal_name(column.name) and len(table.names) > 2:
        return "personal"
    if column.kind == "number" and _is_id(column, table, len(table.names) <= 2):
        return "id"
    return "id-number" if _is_id_number(column, table) else None


def _is_form_status(column: Column) -> bool:
    """REDCap writes 0, 1 or 2, or words for those."""
    if column.is_numeric:
        return bool(np.isin(column.known, (0, 1, 2)).all() and (column.known == 2).any())
    return {"Incomplete", "Unverified", "Complete"}.issuperset(column.levels)


def _is_id(column: Column, table: Table, is_only_candidate: bool) -> bool:
    """Values alone cannot tell row numbers from x = 1 to 8, so the name has a say."""
    unnamed = column.name in table.unnamed
    words = () if unnamed else name_words(column.name)
    named_id, named_counter = is_id_name(words), column.name == "#" or is_counter_name(words)
    values = column.known
    if not (named_id or named_counter or column.name == table.names[0]):
        return False
    if (values != np.round(values)).any() or np.abs(values).max() > 1e30:
        return False
    steps = np.diff(values if column.always_rises() else np.sort(values))
    is_row_name = unnamed and table.form.header and table.form.label_sheet is None
    if named_id or (is_row_name and not is_only_candidate):
        # Tables that were stacked keep their row numbers, which start again and again.
        counts_in_runs = 3 * np.count_nonzero(np.diff(values) == 1) > 2 * len(values) - 2
        return bool(2 * np.count_nonzero(steps) >= len(values) or counts_in_runs)
    if is_only_candidate or not steps.all():
        return False
    counts_up = bool(np.mean(steps == 1) > 0.8)
    if named_counter:
        return counts_up or (len(values) >= FEW_ROWS and column.always_rises())
    is_measurement = not unnamed and is_measurement_name(column.name)
    return counts_up and len(values) >= FEW_ROWS and values.min() <= 1 and not is_measurement


def _is_id_number(column: Column, table: Table) -> bool:
    """Numbers that were handed out, such as an account's: long, in any order, and seldom shared."""
    unnamed = column.name in table.unnamed
    is_named = not unnamed and is_code_name(column.name)
    is_first = unnamed and column.name == table.names[0] and table.row_count >= FEW_ROWS
    if len(table.names) > 2 and _is_dealt_out(column, table, is_named):
        return True
    if len(table.names) <= 2 or not (is_named or is_first) or column.unit or not column.is_whole():
        return False
    values = column.known
    low, high = float(values.min()), float(values.max())
    if len(distinct(values)) < 0.9 * len(values) or low < (1000 if is_named else 10_000):
        return False
    # Amounts are rounded, or spread over several sizes.
    is_rounded = 2 * np.count_nonzero(values % 10 == 0) > len(values)
    return is_named or (
        not is_rounded
        and np.partition(values, len(values) // 4)[len(values) // 4] >= max(100_000, high / 20)
    )


def _is_dealt_out(column: Column, table: Table, is_named: bool) -> bool:
    """Whether no number comes twice, though measurements that lie so close would often agree."""
    is_first = column.name == table.names[0] and not is_measurement_name(column.name)
    if not (is_named or is_first) or column.unit or not column.is_whole():
        return False
    values = column.known
    if any(len(distinct(it)) < len(it) for it in (values[:2000], values)):
        return False
    # Steps that were set, as of a voltage, come in order.
    is_set = not is_named and (column.always_rises() or bool((np.diff(values) < 0).all()))
    return not is_set and len(values) ** 2 / 2 > _FEWEST_REPEATS * float(np.ptp(values))
