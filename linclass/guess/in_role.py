"""A column as its role needs it: the label as classes, and an ID with nothing lost."""

from dataclasses import replace

import numpy as np

from linclass.codebook import Column, ColumnChoices
from linclass.codebook.entry import Kind, Role
from linclass.codebook.levels import (
    merged_spellings,
)
from linclass.codebook.reading import (
    stray_rows,
    without_codes,
)
from linclass.guess.conventions import as_padded_codes, guess_column
from linclass.guess.kinds import plain_column
from linclass.guess.label import is_continuous
from linclass.guess.order import in_plain_order
from linclass.guess.unused import FEW_ROWS
from linclass.read.spelling import MISSING
from linclass.read.table import Table


def in_role(
    table: Table, index: int, column: Column, role: Role, kind: Kind | None, choices: ColumnChoices
) -> Column:
    """`kind` is the user's word."""
    codes = choices.missing.get(column.name, ())
    counts_events = role == "label" and (choices.trials or choices.failures)
    if counts_events or role in ("weight", "trials", "failures"):
        zeros = dict.fromkeys(choices.zero.get(column.name, ()), 0.0)
        return plain_column(table, index, "number", codes=codes, worded=zeros)  # 99 is a count.
    if role == "label":
        column = guess_column(table, index, kind, choices, is_label=True)
        return in_plain_order(
            _as_classes(table, index, column) if kind in (None, "number") else column
        )
    if role in ("group", "strata"):
        return _as_identifier(table, index, column, codes)
    if role == "feature" and column.kind == "text":
        return in_plain_order(guess_column(table, index, "category", choices))
    if role == "feature" and kind is None and column.reason is None:
        return as_padded_codes(table, index, column)
    return column


def _as_classes(table: Table, index: int, column: Column) -> Column:
    """A measurement stays as it is, for `targets` to explain."""
    is_short_text = column.kind == "text" and table.row_count <= FEW_ROWS
    are_codes = column.kind == "number" and column.known.size and not is_continuous(column)
    if not is_short_text and not are_codes:
        return column
    codes, kept = column.missing_codes, ["missing-code", "mixed-flags", "tick-box"]
    cells = without_codes(table.cells(index), codes)
    # Among classes 0 and 1, a lone word is a slip. One that keeps coming back is a class.
    recurring = len(stray_rows(cells, cells.numbers)) > max(1, table.row_count // 100)
    if are_codes and not recurring and "none" not in map(str.casefold, cells.words):
        words = (it for it in cells.words if it and (column.literal or it not in MISSING))
        codes, kept = (*codes, *words), [*kept, "stray-word"]
    classes = plain_column(table, index, "category", column.literal, codes)
    own = (it for it in classes.notes if it.kind != "missing-marker" or "stray-word" not in kept)
    return replace(classes, notes=(*(it for it in column.notes if it.kind in kept), *own))


def _as_identifier(table: Table, index: int, column: Column, codes: tuple[str, ...]) -> Column:
    """Every ID counts: 999, a word among numbers, and the digits that a float cannot hold."""
    if column.kind != "number":
        return replace(column, reason=None)
    cells = table.cells(index)
    are_numbers = not stray_rows(cells, cells.numbers).size and not (cells.numbers >= 1e15).any()
    if column.literal:
        return plain_column(table, index, "category", True, (*codes, *MISSING))
    if are_numbers and not cells.spelled_alike:  # As a category, 007 beside 7 gets its note.
        ids = np.unique(cells.numbers, return_inverse=True)[1]
        ids[cells.word_rows] = -1
        are_numbers = not merged_spellings(table, index, ids)
    return plain_column(table, index, "number" if are_numbers else "category", codes=codes)
