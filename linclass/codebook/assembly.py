"""From columns that were read one by one to a Dataset: what depends on several of them."""

from collections.abc import Sequence
from dataclasses import replace

from linclass.codebook.choices import ColumnChoices, added_to
from linclass.codebook.codebook import Codebook
from linclass.codebook.column import Column
from linclass.codebook.dataset import Dataset
from linclass.codebook.grouping import filled_in, filled_note, numbered_within
from linclass.codebook.ticks import indicators, ticks_note
from linclass.codebook.trials import as_counted_cases
from linclass.core.messages import Fix, InputError, Message, Note, quote
from linclass.read.table import Table


def assembled(
    table: Table,
    codebook: Codebook,
    read: Sequence[Column],
    notes: Sequence[Note],
    choices: ColumnChoices,
) -> Dataset:
    """`read` has the table's columns as the codebook's entries say."""
    columns, notes = {it.name: it for it in read}, list(notes)
    group = next((it for it in read if it.role == "group"), None)
    outers = [it for it in read if it.role == "strata" or it.name == codebook.group_within]
    for outer in outers:
        if group:
            columns[group.name] = group = numbered_within(group, outer)
    for column in (it for it in read if it.per_group and it.is_used):
        if group is None:
            text = Message(
                "Column {column} is written once for each group, but no group is chosen.",
                column=quote(column.name),
            )
            raise InputError(text, Fix(Message("Leave its blanks blank"), {"per_group": ()}))
        columns[column.name] = filled_in(column, group)
        notes.append(filled_note(column, group))
    for column in [it for it in columns.values() if it.delimiter and it.role == "feature"]:
        columns[column.name] = replace(column, role="ticks")
        columns |= {it.name: _as_chosen(it, choices) for it in indicators(column, table)}
        notes.append(ticks_note(column))
    uncounted: tuple[Column, ...] = ()
    if codebook.entry("trials") or codebook.entry("failures"):
        table, counted = as_counted_cases(table, uncounted := tuple(columns.values()))
        columns = dict(zip(columns, counted, strict=True))
    test_rows = None
    if choices.test_where:
        from linclass.codebook.condition import parse_condition

        test_rows = parse_condition(choices.test_where, table).rows(columns)
    notes = [note.offering(added_to(choices, note.offers)) for note in notes]
    return Dataset(
        table, codebook, tuple(columns.values()), tuple(notes), choices, test_rows, uncounted
    )


def _as_chosen(indicator: Column, choices: ColumnChoices) -> Column:
    assert indicator.tick is not None
    names = {indicator.name, indicator.tick.column}
    is_wanted = choices.features is None or not names.isdisjoint(choices.features)
    is_used = is_wanted and indicator.name not in choices.ignore
    return indicator if is_used else replace(indicator, role="ignored")
