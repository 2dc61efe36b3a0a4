"""The label column as classes, with the rows that have one."""

from dataclasses import dataclass

import numpy as np

from linclass.codebook.column import Column
from linclass.codebook.levels import level_text, match_levels
from linclass.core.arrays import Floats, Indices, distinct
from linclass.core.messages import (
    Fix,
    InputError,
    Message,
    Note,
    Plural,
    quote,
    quoted_list,
    row_list,
    sentences,
)
from linclass.read.limits import CLASSES
from linclass.read.spelling import number_text
from linclass.read.table import Table


@dataclass(frozen=True, eq=False)
class Targets:
    """What is to be predicted."""

    classes: tuple[str, ...]
    """Of two classes, the second is the positive one."""
    rows: Indices
    y: Indices
    """For each of `rows`, an index into `classes`."""
    weights: Floats | None
    notes: tuple[Note, ...]
    groups: Indices | None = None
    """For each of `rows`, a code from 0 up that is shared by rows that belong together."""
    is_sampled: bool = False
    """Whether the weights are sampling weights, which count no observed cases."""
    is_ordered: bool = False
    """Whether the order of the classes is known. Of two, `positive` may have reversed it."""
    strata: Indices | None = None
    """For each of `rows`, the code of its stratum in a survey. No group lies in two."""


def find_targets(
    table: Table, label: Column, weight: Column | None, group: Column | None, positive: str | None
) -> Targets:
    name = quote(label.name)
    if label.is_numeric:
        raise _not_classes(label)
    CLASSES.check(len(label.levels), table.limit_factor, Message("It is column {name}.", name=name))
    if label.kind == "text":
        raise _not_classes(label)

    rows, notes = usable_rows(table, label, weight)
    codes = label.values[rows]
    present = np.bincount(codes, minlength=len(label.levels)) > 0
    classes = [level for level, is_there in zip(label.levels, present, strict=True) if is_there]
    if not classes:
        raise InputError(
            Message(
                "No row has a label: column {column} is blank wherever a row counts.", column=name
            )
        )
    if len(classes) == 1:
        raise InputError(
            Message(
                "Every row has the same label, {label}, in column {column}. "
                "A classifier needs examples of at least two classes.",
                label=quote(classes[0]),
                column=name,
            )
        )

    y = (np.cumsum(present, dtype=np.intp) - 1)[codes]
    first_is_positive = positive is not None and _class_index(positive, classes, label) == 0
    if len(classes) == 2:
        if first_is_positive:
            classes, y = classes[::-1], 1 - y
        notes.append(_positive_class_note(label, *classes))
    weights = None if weight is None else weight.values[rows]
    groups = None if group is None else group_codes(group, rows)
    return Targets(
        tuple(classes), rows, y, weights, tuple(notes), groups, is_ordered=label.is_ordered
    )


def usable_rows(table: Table, label: Column, weight: Column | None) -> tuple[Indices, list[Note]]:
    """Those that have a label and a weight, and notes on the others."""
    usable = ~label.blank
    notes = _left_out(table, np.flatnonzero(~usable), label)
    if weight is not None:
        _check_weights(table, weight)
        weightless = usable & ~(weight.values > 0)
        notes += _left_out(table, np.flatnonzero(weightless), weight)
        usable &= ~weightless
    return np.flatnonzero(usable), notes


def group_codes(group: Column, rows: Indices) -> Indices:
    """Nothing ties a row with a blank ID to any other, so it is a group of its own."""
    blank = group.blank[rows]
    codes = np.empty(len(rows), dtype=np.intp)
    ids, codes[~blank] = np.unique(group.values[rows[~blank]], return_inverse=True)
    codes[blank] = len(ids) + np.arange(np.count_nonzero(blank))
    return codes


def stratum_codes(table: Table, strata: Column, rows: Indices) -> Indices:
    if (blank := rows[strata.blank[rows]]).size:
        text = Message(
            "Every row needs a stratum, but column {column} is blank in {rows}.",
            column=quote(strata.name),
            rows=row_list(table.row_numbers(blank), len(blank)),
        )
        raise InputError(text, Fix(Message("Do without strata"), {"strata": ""}))
    return group_codes(strata, rows)


def _positive_class_note(label: Column, negative: str, positive: str) -> Note:
    text = Message(
        "The positive class is {positive}; the other is {negative}.",
        positive=quote(positive),
        negative=quote(negative),
    )
    swap = Fix(Message("Make {name} positive", name=quote(negative)), {"positive": negative})
    return Note("positive-class", text, label.name, offers=[swap])


def _not_classes(label: Column) -> InputError:
    name, known = quote(label.name), label.known
    if not known.size:
        return InputError(Message("No row has a label: column {column} is blank.", column=name))
    count = len(distinct(known))
    if label.kind == "number":
        problem = Message(
            "The label, column {column}, is a continuous measurement: "
            "it has {count:,} different numbers, from {low} to {high}.",
            column=name,
            count=count,
            low=number_text(known.min()),
            high=number_text(known.max()),
        )
    elif label.kind == "date":
        problem = Message("The label, column {column}, holds dates.", column=name)
    else:
        problem = Message("The label, column {column}, differs in nearly every row.", column=name)
    advice = Message(
        "A classifier predicts one of a few classes. "
        "Choose another column as the label, or group these values, for example as low and high."
    )
    anyway = Fix(
        Message("Take {column} as classes anyway", column=name), {"categorical": (label.name,)}
    )
    return InputError(sentences(problem, advice), *[anyway] * (count <= CLASSES.most))


def _class_index(wanted: str, classes: list[str], label: Column) -> int:
    text = str(wanted)
    index = max(match_levels([text, level_text(text), level_text(text, ",")], classes))
    if text in classes:
        return classes.index(text)
    if index < 0:
        raise InputError(
            Message(
                "Column {column} has no class {name}. Its classes are {classes}.",
                column=quote(label.name),
                name=quote(text),
                classes=quoted_list(classes),
            ),
            Fix(Message("Use the usual positive class"), {"positive": None}),
        )
    return index


def _check_weights(table: Table, weight: Column) -> None:
    name = quote(weight.name)
    if not weight.known.size:
        raise InputError(Message("The weight column {column} holds no numbers.", column=name))
    if (negative := np.flatnonzero(weight.values < 0)).size:
        rows = row_list(table.row_numbers(negative), len(negative))
        raise InputError(
            Message("The weight column {column} is negative in {rows}.", column=name, rows=rows)
        )


def _left_out(table: Table, rows: Indices, column: Column) -> list[Note]:
    """The note on rows that lack a label, or a weight."""
    if not rows.size:
        return []
    numbers = table.row_numbers(rows)
    values = {"column": quote(column.name), "rows": row_list(numbers, len(rows))}
    if column.role == "weight":
        text = Plural(
            "Left out {count:,} row with no weight in column {column}: {rows}.",
            "Left out {count:,} rows with no weight in column {column}: {rows}.",
            len(rows),
            **values,
        )
        return [Note("no-weight", text, column.name, numbers)]
    text = Plural(
        "Left out {count:,} row with no label in column {column}: {rows}.",
        "Left out {count:,} rows with no label in column {column}: {rows}.",
        len(rows),
        **values,
    )
    return [Note("no-label", text, column.name, numbers)]
