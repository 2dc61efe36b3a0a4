"""The codebook that the guesses of format 2 made."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from linclass.codebook import Codebook, Column, ColumnChoices
from linclass.codebook.choices import chosen_kinds
from linclass.codebook.condition import parse_condition
from linclass.codebook.entry import Kind, Role
from linclass.codebook.levels import (
    are_amounts,
    merged_spellings,
)
from linclass.codebook.reading import (
    stray_rows,
    without_codes,
)
from linclass.migrations.lessons.guesses.conventions import as_padded_codes, guess_column
from linclass.migrations.lessons.guesses.counts import are_sampling_weights, guess_counts
from linclass.migrations.lessons.guesses.groups import guess_group, is_further_id, is_named_group
from linclass.migrations.lessons.guesses.kinds import negates, plain_column
from linclass.migrations.lessons.guesses.label import guess_label, is_continuous
from linclass.migrations.lessons.guesses.unused import FEW_ROWS, is_id_number, reason_to_leave_out
from linclass.read.spelling import MISSING
from linclass.read.table import Table

_SPLIT: Role = "split"


def codebook_of_version_2(table: Table, choices: ColumnChoices) -> Codebook:
    """`choices` have exact names, and hold what the file declares."""
    kinds, columns = chosen_kinds(choices), []
    for index, name in enumerate(table.names):
        column = _read(table, index, kinds.get(name), choices)
        reason = reason_to_leave_out(column, table, is_only_candidate=len(table.names) <= 2)
        columns.append(
            replace(column, reason=reason or ("id-number" if is_id_number(column, table) else None))
        )
    asked_for = {*choices.include, *kinds}
    wanted = asked_for if choices.features is None else set(choices.features)
    splitting = parse_condition(choices.test_where, table).columns if choices.test_where else set()
    splitting -= {*choices.include, *(choices.features or ())}
    aside = replace(choices, ignore=(*choices.ignore, *splitting))
    roles = dict.fromkeys(splitting, _SPLIT) | _special_roles(
        columns, table, aside, wanted | splitting
    )
    group, typed, is_sampled = (
        next((it for it in columns if roles.get(it.name) == "group"), None),
        [],
        False,
    )
    for index, column in enumerate(columns):
        name = column.name
        if (
            group
            and not column.reason
            and name not in roles
            and is_further_id(column, group, columns, table)
        ):
            column = replace(column, reason="repeated-id")
        is_used = name in wanted or (choices.features is None and column.reason is None)
        role = roles.get(name, "feature" if is_used and name not in choices.ignore else "ignored")
        typed.append(_in_role(table, index, column, role, kinds.get(name), choices))
        if role == "weight" and choices.weight_column and choices.weights_are == "auto":
            is_sampled = are_sampling_weights(typed[-1], [*typed, *columns[index + 1 :]], table)
    classes = next((it.levels for it in typed if it.role == "label"), ())
    positive = classes[not negates(classes[1], classes[0])] if len(classes) == 2 else None
    return Codebook(tuple(typed), positive, is_sampled or choices.weights_are == "sampling")


def _read(
    table: Table, index: int, kind: Kind | None, choices: ColumnChoices, is_label: bool = False
) -> Column:
    name = table.names[index]
    codes = choices.missing.get(name, ())
    return guess_column(table, index, kind, name in choices.literal, codes, is_label)


def _special_roles(
    columns: list[Column], table: Table, choices: ColumnChoices, wanted: set[str]
) -> dict[str, Role]:
    label, weight, group = choices.label, choices.weight_column, choices.group

    def free() -> list[Column]:
        return [it for it in columns if it.name not in {label, weight, group, *wanted}]

    if weight is None and not group:
        weight = guess_counts(columns, {it.name for it in free()}.difference(choices.ignore), table)
    grouped = guess_group(free(), columns, table) if group is None else None
    if label is None:
        taken = {*(choices.features or ()), *choices.ignore}
        possible = [it for it in columns if it.name not in (weight, group)]
        possible = [it for it in possible if group == "" or not is_named_group(it)]
        label, has_rivals = guess_label(possible, taken, table)
        if grouped and has_rivals:
            label, _ = guess_label([it for it in possible if it.name != grouped], taken, table)
    if grouped and grouped == label:
        grouped = guess_group(free(), columns, table)
    named: Mapping[Role, str | None] = {"label": label, "weight": weight, "group": grouped or group}
    return {name: role for role, name in named.items() if name}


def _in_role(
    table: Table, index: int, column: Column, role: Role, kind: Kind | None, choices: ColumnChoices
) -> Column:
    """The column as its role needs it."""
    codes = choices.missing.get(column.name, ())
    if role == "label":
        column = _read(table, index, kind, choices, is_label=True)
        if kind in (None, "number"):
            column = as_classes(table, index, column)
    elif role == "weight":
        # A count of 99 is a count.
        column = plain_column(table, index, "number", codes=codes)
    elif role == "group":
        column = _as_identifier(table, index, column, codes)
    elif role == "feature" and column.kind == "text":
        column = _read(table, index, "category", choices)
    elif role == "feature" and kind is None and column.reason is None:
        column = as_padded_codes(table, index, column)
        if column.kind == "text" and column.name not in (
            *choices.include,
            *(choices.features or ()),
        ):
            return replace(column, role="ignored")
        column = replace(column, kind="category") if column.kind == "text" else column
    is_ordered = column.kind == "category" and are_amounts(column.levels)
    return replace(column, role=role, is_ordered=is_ordered)


def as_classes(table: Table, index: int, column: Column) -> Column:
    """A measurement stays as it is, for `targets` to explain."""
    is_short_text = column.kind == "text" and table.row_count <= FEW_ROWS
    are_codes = column.kind == "number" and column.known.size and not is_continuous(column)
    if not is_short_text and not are_codes:
        return column
    codes = column.missing_codes
    cells = without_codes(table.cells(index), codes)
    recurring = len(stray_rows(cells, cells.numbers)) > max(1, table.row_count // 100)
    if are_codes and not recurring and "none" not in map(str.casefold, cells.words):
        codes = (
            *codes,
            *(it for it in cells.words if it and (column.literal or it not in MISSING)),
        )
    return plain_column(table, index, "category", column.literal, codes)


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
