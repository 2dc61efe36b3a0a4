"""Events out of trials, as counted cases: a row for the events, and one for the other cases."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook.column import Column
from linclass.codebook.rows import taken
from linclass.core.messages import Fix, InputError, Message, quote, row_list
from linclass.read.table import Table

CLASSES = ("no", "yes")


def trials_offers(label: Column, columns: Sequence[Column]) -> list[Fix]:
    """If the label holds counts, one for each of the closest counts that it never exceeds."""
    if not label.is_whole() or label.known.min(initial=0) < 0:
        return []
    totals = [it for it in columns if it.role == "feature" and it.is_whole()]
    totals = [it for it in totals if not (label.values > it.values).any()]
    events = quote(label.name)
    return [
        Fix(
            Message(
                "Model {events} as events out of {counts}", events=events, counts=quote(it.name)
            ),
            {"label": label.name, "trials": it.name},
        )
        for it in sorted(totals, key=lambda it: it.known.sum())[:2]
    ]


def as_counted_cases(table: Table, columns: Sequence[Column]) -> tuple[Table, list[Column]]:
    """The label becomes the classes, and the column of trials or failures their weights."""
    events = next(it for it in columns if it.role == "label")
    counts, *more = (it for it in columns if it.role in ("trials", "failures", "weight"))
    if more:
        raise InputError(Message("Choose only one of a weight column, trials and failures."))
    others = counts.values - events.values if counts.role == "trials" else counts.values
    cases = np.column_stack([others, events.values])
    if (wrong := np.flatnonzero(((cases < 0) | (cases % 1 > 0)).any(axis=1))).size:
        text = Message(
            "{events} and {counts} do not count cases in {rows}. Counts are whole numbers from "
            "0 up, and there cannot be more events than trials.",
            events=quote(events.name),
            counts=quote(counts.name),
            rows=row_list(table.row_numbers(wrong), len(wrong)),
        )
        raise InputError(text, Fix(Message("Take each row as one case"), {counts.role: ""}))
    cases[np.isnan(cases).any(axis=1)] = np.nan
    # A row without cases stays, to be reported as left out.
    is_kept = cases > 0
    is_kept[:, 0] |= ~is_kept.any(axis=1)
    rows, y = np.nonzero(is_kept)
    y[events.blank[rows]] = -1

    def counted(column: Column) -> Column:
        if column is events:
            column = replace(column, kind="category", levels=CLASSES, values=y)
        elif column is counts:
            column = replace(column, role="weight", values=cases[is_kept])
        else:
            column = replace(column, values=column.values[rows])
        return replace(column, missing=int(column.blank.sum()))

    return taken(table, rows), list(map(counted, columns))
