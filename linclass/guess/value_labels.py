"""The variables of SPSS and Stata, in which a code and its value label are one value."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from linclass.codebook import Column, ColumnChoices, Entry
from linclass.codebook.choices import chosen_kinds
from linclass.codebook.levels import level_text
from linclass.codebook.reading import read_column
from linclass.core.jobs import complete
from linclass.core.messages import Fix, Message, listed, question, quote
from linclass.read.cells import reading_columns
from linclass.read.grid import ValueGrid
from linclass.read.spelling import number_text, spelled_number
from linclass.read.table import Table


def by_codes_or_labels(
    table: Table, choices: ColumnChoices, entries: Mapping[str, Entry]
) -> tuple[Table, ColumnChoices]:
    """What is declared a number holds its codes. Missing values are spelled as the cells are."""
    kinds, missing = chosen_kinds(choices), dict(choices.missing)
    for at, labels in table.declared.value_labels.items():
        name, codes = table.names[at], {label: code for code, label in labels.items()}
        entry = entries.get(name, Entry(name, "category"))
        is_number = kinds.get(name, entry.kind) == "number"
        lists_codes = codes.keys().isdisjoint(entry.levels) and labels.keys() & entry.levels
        has_words = name in choices.zero or entry.worded
        if at in table.declared.categories and (is_number or lists_codes) and not has_words:
            table = _with_codes(table, at, codes)
        if name in missing:
            other = labels if at in table.declared.categories else codes
            spelled = set(other.values())
            missing[name] = tuple(
                it if it in spelled else other.get(level_text(it), it) for it in missing[name]
            )
    return table, replace(choices, missing=missing)


def _with_codes(table: Table, at: int, codes: Mapping[str, str]) -> Table:
    columns, cells = list(cast(ValueGrid, table.grid).columns), list(table.grid_cells)
    place, declared = table.grid_columns[at], table.declared
    columns[place] = np.array([codes.get(it, it) for it in columns[place]], dtype=object)
    alone, options = ValueGrid([columns[place]]), replace(table.options, decimal=".")
    (cells[place],), _ = complete(reading_columns(alone, table.grid_rows, 1, options, None))
    declared = replace(
        declared,
        categories=tuple(it for it in declared.categories if it != at),
        levels={key: it for key, it in declared.levels.items() if key != at},
        orders={key: it for key, it in declared.orders.items() if key != at},
    )
    return replace(table, grid=ValueGrid(columns), grid_cells=tuple(cells), declared=declared)


def without_labelled_codes(
    table: Table, index: int, column: Column, choices: ColumnChoices
) -> Column:
    """Asks about labelled values that lie to one side of the amounts, as 98 for "Don't know"."""
    name, labels = column.name, table.declared.value_labels.get(index)
    is_answered = column.literal or any(map(spelled_number, choices.missing.get(name, ())))
    if not labels or column.kind != "number" or is_answered:
        return column
    amounts = [it for it in np.unique(column.known).tolist() if number_text(it) not in labels]
    if not amounts:
        return column
    low, high = amounts[0], amounts[-1]
    if number_text(low - 1) in labels and number_text(high + 1) in labels:  # The ends of a scale.
        low, high = low - 1, high + 1
    values = np.unique(table.cells(index).numbers).tolist()
    beyond = [it for it in values if number_text(it) in labels and not low <= it <= high]
    codes = list(map(number_text, beyond))
    is_plain = {*codes} <= {*column.missing_codes} and not any(it.asks for it in column.notes)
    if not beyond or beyond[0] < low < beyond[-1] or is_plain:
        return column
    text = Message(
        "Column {column} has {codes}, beside values from {low:g} to {high:g}. "
        "Does that mean missing?",
        column=quote(name),
        codes=listed(
            [Message("{code} ({label})", code=it, label=quote(labels[it])) for it in codes]
        ),
        low=low,
        high=high,
    )
    others = tuple(it for it in column.missing_codes if it not in codes)
    real = {"missing": {name: others}} if any(map(spelled_number, others)) else {"literal": (name,)}
    answers = [
        Fix(Message("It means missing"), {"missing": {name: (*others, *codes)}}),
        Fix(Message("It is a real value"), real),
    ]
    is_amount = beyond[0] >= 0 and beyond in ([low - 1], [high + 1])  # As "90 or older" is.
    entry = replace(column, missing_codes=others if is_amount else (*others, *codes))
    asked = question("labelled-code", text, answers[::-1] if is_amount else answers, name)
    return read_column(table, index, entry).noting(asked)
