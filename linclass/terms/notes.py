"""What a ModelSpec did to the training rows that the user should know."""

import numpy as np

from linclass.codebook import Dataset
from linclass.core.arrays import Indices
from linclass.core.messages import Fix, Message, Note, Plural, quote, quoted_list
from linclass.read.spelling import number_text
from linclass.terms.model_spec import ModelSpec

_MOST_NOTES = 8


def imputation_notes(spec: ModelSpec, dataset: Dataset, rows: Indices) -> list[Note]:
    notes, total = [], 0
    is_used = np.bincount(rows, minlength=dataset.table.row_count) > 0
    for learned, column in zip(spec.columns, dataset.features, strict=True):
        blanks = np.flatnonzero(column.blank & is_used) if column.missing else rows[:0]
        if not blanks.size:
            continue
        total += len(blanks)
        if learned.levels:
            text = Plural(
                "In the training rows, blank is a level of its own "
                "for {count:,} missing value of {column}.",
                "In the training rows, blank is a level of its own "
                "for {count:,} missing values of {column}.",
                len(blanks),
                column=quote(column.name),
            )
        else:
            text = Plural(
                "In the training rows, the median, {median}, "
                "fills {count:,} missing value of {column}.",
                "In the training rows, the median, {median}, "
                "fills {count:,} missing values of {column}.",
                len(blanks),
                column=quote(column.name),
                median=number_text(float(f"{learned.typical:.10g}")),
            )
        notes.append(Note("filled", text, column.name, dataset.table.row_numbers(blanks)))
    if len(notes) <= _MOST_NOTES:
        return notes
    summary = Message(
        "The training rows have {count:,} missing values, in {columns}. "
        "A number is filled with its column's median; in a category, blank is a level.",
        count=total,
        columns=quoted_list([note.column or "" for note in notes]),
    )
    return [Note("filled", summary)]


def ignored_term_notes(dataset: Dataset) -> list[Note]:
    """For a dataset whose features a formula named."""
    named, ignore = dataset.choices.features or (), dataset.choices.ignore
    if not (dropped := [name for name in named if name in ignore]):
        return []
    text = Message(
        "Left out, as ignored, every term that uses {columns}.", columns=quoted_list(dropped)
    )
    kept = tuple(name for name in ignore if name not in dropped)
    return [Note("ignored-terms", text, offers=[Fix(Message("Use them"), {"ignore": kept})])]
