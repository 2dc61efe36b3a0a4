"""What a codebook or the file itself says of the columns, where the user says nothing."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from linclass.codebook import Codebook, Column, ColumnChoices, Entry
from linclass.codebook.choices import ROLE_SETTINGS, chosen_kinds
from linclass.codebook.levels import (
    are_amounts,
    in_order,
    would_merge,
)
from linclass.codebook.reading import (
    read_column,
    with_levels,
    without_codes,
)
from linclass.codebook.ticks import options_among
from linclass.core.messages import (
    Fix,
    InputError,
    Message,
    Note,
    listed,
    question,
    quote,
    quoted_list,
)
from linclass.guess.missing import as_written, codes_among
from linclass.guess.multiple_choice import rare_options
from linclass.guess.order import in_plain_order
from linclass.read.cells import Cells
from linclass.read.spelling import MISSING
from linclass.read.table import Table

_MOST_NAMED = 20


def with_file_choices(
    choices: ColumnChoices, table: Table, described: Collection[str]
) -> ColumnChoices:
    """The file's word, as ARFF has one, on the columns that no codebook has `described`."""
    declared, label = table.declared, choices.label
    names = {at: name for at, name in enumerate(table.names) if name not in described}
    if choices.weight_column is None and declared.weight in names:
        weight = names[declared.weight]
        if weight not in {label, choices.group, *(choices.features or ()), *choices.ignore}:
            choices = replace(choices, weight_column=weight)
    taken = {choices.weight_column, choices.group, *(choices.features or ()), *choices.ignore}
    if label is None and declared.label in names and names[declared.label] not in taken:
        label = names[declared.label]
    taken |= {*choices.include, *choices.categorical, *choices.numeric, *choices.dates, label}
    ignored = [names[at] for at in declared.ignored if at in names and names[at] not in taken]
    amounts = {name for name, kind in chosen_kinds(choices).items() if kind != "category"}
    names = {at: name for at, name in names.items() if name not in amounts}
    # Words are categories anyway, so only codes need saying.
    codes = [at for at in declared.categories if len(table.cells(at).word_rows) < table.row_count]
    categorical = dict.fromkeys((*choices.categorical, *(names[at] for at in codes if at in names)))
    return replace(
        choices, label=label, categorical=tuple(categorical), ignore=(*choices.ignore, *ignored)
    )


def file_entries(table: Table) -> dict[str, Entry]:
    """Of the categories whose levels the file lists."""
    declared, entries = table.declared, {}
    for at, levels in {**declared.levels, **declared.orders}.items():
        literal = not MISSING.isdisjoint(levels) or would_merge(levels)
        codes = ("?",) if literal and "?" not in levels else ()
        entries[table.names[at]] = Entry(
            table.names[at],
            "category",
            levels=levels,
            is_ordered=at in declared.orders,
            literal=literal,
            missing_codes=codes,
        )
    return entries


def for_table(codebook: Codebook, table: Table) -> Codebook:
    """With each column named as the table names it, if it has one that differs only in case."""
    known = {it.name for it in codebook.entries}
    found = {name: table.names[at] for name in known if (at := table.find(name)) is not None}
    return codebook.renamed({old: new for old, new in found.items() if new not in known})


def with_codebook_roles(choices: ColumnChoices, codebook: Codebook, table: Table) -> ColumnChoices:
    """A role that the user leaves open is the codebook's, and is not guessed."""
    from linclass.codebook.schema import FORGET

    claimed = {getattr(choices, it) for it in ROLE_SETTINGS.values()}
    claimed |= {*choices.include, *(choices.features or ())}
    said: dict[str, Any] = {
        it: (entry := codebook.entry(role)) and entry.name for role, it in ROLE_SETTINGS.items()
    }
    if choices.label not in (None, said["label"]) or choices.trials is not None or choices.failures:
        said |= {"trials": None, "failures": None}
    said["group_within"] = codebook.group_within if choices.group in (None, said["group"]) else None
    changes: dict[str, Any] = {}
    for setting, name in said.items():
        if getattr(choices, setting) is not None:
            continue
        if name and name not in table.names:
            text = Message(
                "The table lacks the column {column}, which the codebook needs. It has {columns}.",
                column=quote(name),
                columns=quoted_list(table.names),
            )
            without = Fix(Message("Do without {column}", column=quote(name)), {setting: ""})
            raise InputError(text, *[without] * (setting != "label"), FORGET)
        is_free = name not in claimed or setting == "group_within"
        changes[setting] = name if name and is_free else None if setting == "label" else ""
    weight = codebook.entry("weight")
    if weight and choices.weights_are == "auto" and choices.weight_column in (None, weight.name):
        changes["weights_are"] = "sampling" if codebook.is_sampled else "counts"
    return replace(choices, **changes)


def lacking_notes(codebook: Codebook, table: Table, choices: ColumnChoices) -> list[Note]:
    lacking = [
        it.name for it in codebook.entries if it.role == "feature" and it.name not in table.names
    ]
    text = Message(
        "The table lacks {columns}, which the codebook lists, so the model goes without.",
        columns=quoted_list(lacking),
    )
    return (
        [Note("lacking-column", text, warning=True)] if lacking and choices.features is None else []
    )


def described_column(table: Table, index: int, entry: Entry, choices: ColumnChoices) -> Column:
    """As its entry says, with what the user adds."""
    name = entry.name
    codes = tuple(dict.fromkeys((*entry.missing_codes, *choices.missing.get(name, ()))))
    zeros = dict.fromkeys(choices.zero.get(name, ()), 0.0)
    entry = replace(
        entry,
        missing_codes=tuple(it for it in codes if it not in zeros),
        worded={**entry.worded, **zeros},
        delimiter="" if name in choices.categorical else entry.delimiter,
    )
    column = read_column(table, index, entry)
    if entry.delimiter:
        found = options_among(column.levels, entry.delimiter)
        present, known = ({it.casefold() for it in each} for each in (found, entry.options))
        new = [it for it in found if it.casefold() not in known]
        column = replace(
            column, options=(*(it for it in entry.options if it.casefold() in present), *new)
        )
        rare = rare_options(column)
        new = [it for it in new if it not in rare]
        return column.noting(_new_levels_note(column, new)) if new and known else column
    if entry.kind == "number" and not (entry.literal or name in choices.missing):
        return column.noting(*_new_code_notes(name, without_codes(table.cells(index), codes)))
    if not entry.levels:
        return in_plain_order(column)
    known = set(entry.levels)
    new = [it for it in column.levels if it not in known]
    if not new or name in choices.levels:
        return column
    is_by_size = entry.is_ordered and are_amounts(column.levels)
    column = with_levels(column, in_order(list(column.levels))) if is_by_size else column
    matters = entry.role == "label" or (entry.is_ordered and not is_by_size)
    if not matters or name in choices.categorical:
        return column.noting(_new_levels_note(column, new))
    text = Message(
        "Column {column} has {new}, beside the listed levels {levels}. Is that a further level?",
        column=quote(name),
        new=quoted_list(new),
        levels=quoted_list(entry.levels),
    )
    answers = [
        Fix(Message("It is a further level"), {"categorical": (name,)}),
        _as_missing(name, new),
    ]
    return column.noting(question("new-level", text, answers, name))


def _as_missing(name: str, levels: Sequence[str]) -> Fix:
    label = Message("Take {levels} as missing", levels=quoted_list(levels))
    return Fix(label, {"missing": {name: tuple(levels)}})


def _new_code_notes(name: str, cells: Cells) -> list[Note]:
    """The codebook is obeyed, but another file may have codes that it never met."""
    found = codes_among(cells)
    if not (codes := as_written(found.plain + found.doubtful * found.is_likely, cells)):
        return []
    text = Message(
        "Column {column} has {codes}, which the codebook does not list as missing.",
        column=quote(name),
        codes=listed(codes),
    )
    return [Note("new-code", text, name, warning=True, offers=[_as_missing(name, codes)])]


def _new_levels_note(column: Column, new: Sequence[str]) -> Note:
    text = Message(
        "Column {column} also has {new}, beside its listed levels.",
        column=quote(column.name),
        new=quoted_list(new),
    )
    offers = [_as_missing(column.name, new)] * (len(new) <= _MOST_NAMED and not column.delimiter)
    return Note("new-level", text, column.name, warning=True, offers=offers)
