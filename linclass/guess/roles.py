"""Give each column of a table its kind and its role, by the user's word or else by a guess."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from linclass.codebook.choices import (
    ColumnChoices,
    added_to,
    chosen_kinds,
    with_declared,
    with_exact_names,
)
from linclass.codebook.column import Column, Kind, Role
from linclass.codebook.dataset import Dataset
from linclass.codebook.kinds import level_texts, plain_column, stray_rows
from linclass.codebook.left_out import left_out_notes, use_columns
from linclass.codebook.levels import find_levels, merged_spellings
from linclass.codebook.missing import without_codes
from linclass.codebook.order import are_amounts, with_declared_order
from linclass.codebook.remarks import as_categories, merge_notes
from linclass.core.jobs import Job, Progress, complete
from linclass.core.messages import Message, Note, Plural, quote, quoted_list
from linclass.guess.conventions import GUESS_KINDS, as_padded_codes, read_column
from linclass.guess.counts import guess_counts, guess_sampling
from linclass.guess.groups import guess_group, is_further_id, is_named_group
from linclass.guess.label import guess_label, is_continuous
from linclass.guess.names import is_measurement_name
from linclass.guess.unused import (
    FEW_ROWS,
    is_id_number,
    reason_to_leave_out,
)
from linclass.read.spelling import MISSING
from linclass.read.table import Table

_MOST_CODES = 7
_MOST_OFFERS = 6
_SPLIT: Role = "split"


def type_columns(table: Table, choices: ColumnChoices | None = None) -> Dataset:
    return complete(typing_columns(table, choices))


def typing_columns(table: Table, choices: ColumnChoices | None = None) -> Job[Dataset]:
    choices = with_declared(with_exact_names(choices or ColumnChoices(), table), table)
    kinds = chosen_kinds(choices)
    columns: dict[str, Column] = {}
    for index, name in enumerate(table.names):
        progress = Progress(Message("Looking at the columns"), index / len(table.names))
        yield progress
        column = _read(table, index, kinds.get(name), choices)
        if column.kind == "text":
            yield progress
        columns[name] = _with_reason(table, column)

    # To give a column a kind is to ask for it. An order alone brings none into the model.
    asked_for = {*choices.include, *chosen_kinds(replace(choices, levels={}))}
    wanted = asked_for if choices.features is None else set(choices.features)
    condition = None
    if choices.test_where:
        from linclass.codebook.condition import parse_condition

        condition = parse_condition(choices.test_where, table)
    splitting = condition.columns if condition else set()
    splitting -= {*choices.include, *(choices.features or ())}
    aside = replace(choices, ignore=(*choices.ignore, *splitting))
    roles, role_notes = _special_roles(list(columns.values()), table, aside, wanted | splitting)
    roles = {**dict.fromkeys(splitting, _SPLIT), **roles}
    notes = [*table.notes, *role_notes]
    columns |= _further_ids(list(columns.values()), roles, table)
    for index, (name, column) in enumerate(columns.items()):
        is_used = name in wanted or (choices.features is None and column.reason is None)
        role = roles.get(name, "feature" if is_used and name not in choices.ignore else "ignored")
        columns[name] = column = _in_role(table, index, column, role, kinds.get(name), choices)
        notes += _notes_to_show(column, choices)
        if role == "weight" and choices.weight_column and choices.weights_are == "auto":
            notes += filter(None, [guess_sampling(column, list(columns.values()), table)])
    if choices.features is None:
        notes += _split_notes([it for it in columns.values() if it.role == _SPLIT], choices)
        notes += left_out_notes(it for it in columns.values() if it.name not in choices.ignore)
    notes += _few_numbers_notes([it for it in columns.values() if it.name not in kinds], table)
    notes = [note.offering(added_to(choices, note.offers)) for note in notes]
    test_rows = None if condition is None else condition.rows(columns)
    return Dataset(table, tuple(columns.values()), tuple(notes), choices, test_rows)


def _split_notes(columns: list[Column], choices: ColumnChoices) -> list[Note]:
    """On the condition's columns that would be features without it."""
    return [
        Note(
            "split-column",
            Message(
                "Column {column} chooses the test rows, so it is left out of the model.",
                column=quote(it.name),
            ),
            it.name,
            warning=True,
            offers=[use_columns([it.name])],
        )
        for it in columns
        if it.reason is None and it.name not in choices.ignore
    ]


def _read(
    table: Table, index: int, kind: Kind | None, choices: ColumnChoices, is_label: bool = False
) -> Column:
    name = table.names[index]
    codes = choices.missing.get(name, ())
    column = read_column(table, index, kind, name in choices.literal, codes, is_label)
    return with_declared_order(column, choices) if name in choices.levels else column


def _with_reason(table: Table, column: Column) -> Column:
    reason = reason_to_leave_out(column, table, is_only_candidate=len(table.names) <= 2)
    if reason is None and is_id_number(column, table):
        reason = "id-number"
    return replace(column, reason=reason) if reason else column


def _special_roles(
    columns: list[Column], table: Table, choices: ColumnChoices, wanted: set[str]
) -> tuple[dict[str, Role], list[Note]]:
    """The label, the weight and the group, by their columns' names, and a note on each guess."""
    label, weight, group = choices.label, choices.weight_column, choices.group
    notes: list[Note] = []

    def free() -> list[Column]:
        return [it for it in columns if it.name not in {label, weight, group, *wanted}]

    if weight is None and not group:
        unclaimed = {it.name for it in free()}.difference(choices.ignore)
        if counted := guess_counts(columns, unclaimed, table):
            weight = counted.column
            notes.append(counted)
    grouped = guess_group(free(), columns, table) if group is None else None
    if label is None:
        # Leaving out some other column must not move the guess, so all of them are weighed.
        taken = {*(choices.features or ()), *choices.ignore}
        possible = [it for it in columns if it.name not in (weight, group)]
        possible = [it for it in possible if group == "" or not is_named_group(it)]
        guessed = guess_label(possible, taken, table)
        # A column that is shaped like an ID stays the label only where nothing casts doubt on that.
        if grouped and guessed and guessed.warning:
            possible = [it for it in possible if it.name != grouped.column]
            guessed = guess_label(possible, taken, table)
        if guessed:
            label = guessed.column
            notes.insert(0, guessed)
    if grouped and grouped.column == label:
        grouped = guess_group(free(), columns, table)
    if grouped:
        group = grouped.column
        notes.append(grouped)
    named: Mapping[Role, str | None] = {"label": label, "weight": weight, "group": group}
    return {name: role for role, name in named.items() if name}, notes


def _further_ids(
    columns: list[Column], roles: Mapping[str, Role], table: Table
) -> dict[str, Column]:
    """Those that repeat as IDs beside the group, now with that reason to leave them out."""
    group = next((it for it in columns if roles.get(it.name) == "group"), None)
    others = (it for it in columns if it.reason is None and it.name not in roles)
    return {
        it.name: replace(it, reason="repeated-id")
        for it in others
        if group and is_further_id(it, group, columns, table)
    }


def _in_role(
    table: Table, index: int, column: Column, role: Role, kind: Kind | None, choices: ColumnChoices
) -> Column:
    """The column as its role needs it."""
    codes = choices.missing.get(column.name, ())
    if role == "label":
        column = _read(table, index, kind, choices, is_label=True)
        if kind in (None, "number"):
            column = _as_classes(table, index, column)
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
    is_ordered = column.is_ordered or (column.kind == "category" and are_amounts(column.levels))
    return replace(column, role=role, is_ordered=is_ordered)


def _as_classes(table: Table, index: int, column: Column) -> Column:
    """The label as a category. A measurement stays as it is, for `targets` to explain."""
    codes = column.missing_codes
    guesses = [note for note in column.notes if note.kind in GUESS_KINDS]
    if column.kind == "text" and table.row_count <= FEW_ROWS:
        return plain_column(table, index, "category", column.literal, codes).noting(*guesses)
    if column.kind != "number" or not column.known.size or is_continuous(column):
        return column
    cells = without_codes(table.cells(index), codes)
    strays = stray_rows(cells, cells.numbers)
    # Among classes 0 and 1, a lone word is a slip. One that keeps coming back is a class.
    recurring = len(strays) > max(1, table.row_count // 100)
    if recurring or any(word.casefold() == "none" for word in cells.words):
        return plain_column(table, index, "category", column.literal, codes).noting(*guesses)
    texts, places = level_texts(table, index, cells, codes, column.literal)
    places[cells.word_rows] = len(texts)
    levels = find_levels([*texts, ""], places, column.literal)
    notes = tuple(note for note in column.notes if note.kind != "unit")
    notes += () if column.literal else tuple(merge_notes(table, index, levels))
    return replace(column, kind="category", values=levels.codes, levels=levels.names, notes=notes)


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


def _notes_to_show(column: Column, choices: ColumnChoices) -> Iterable[Note]:
    if column.role != "ignored":
        return column.notes
    if column.name in choices.ignore or choices.features is not None:
        return ()
    # A stray word, an NA or a guess may be the very reason why a column is left out.
    explains = column.reason in ("mostly-blank", "constant")
    return [note for note in column.notes if explains or note.kind in GUESS_KINDS]


def _few_numbers_notes(columns: list[Column], table: Table) -> list[Note]:
    """Nothing in 1, 2, 3 tells whether they are amounts or the codes of a category."""
    names = []
    for column in columns if table.row_count >= FEW_ROWS else ():
        if column.role == "feature" and column.kind == "number" and not column.unit:
            values = column.few_values(_MOST_CODES)
            is_few = values is not None and len(values) > 2 and 0 <= values[0] < values[-1] < 100
            if is_few and column.is_whole() and not is_measurement_name(column.name):
                names.append(column.name)
            # So many are the items of a scale, or pixels.
            if len(names) > 2 * _MOST_OFFERS:
                return []
    text = Plural(
        "Column {columns} holds a few whole numbers, which are read as amounts. "
        "If they are codes, take it as categories.",
        "Columns {columns} hold a few whole numbers, which are read as amounts. "
        "If those of one are codes, take it as categories.",
        len(names),
        columns=quoted_list(names),
    )
    offers = [as_categories(name) for name in names[:_MOST_OFFERS]]
    only = names[0] if len(names) == 1 else None
    return [Note("few-numbers", text, only, offers=offers)] if names else []
