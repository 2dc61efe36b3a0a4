"""Notes on a column's cells: stray words, units, and what could be read two ways."""

import numpy as np

from linclass.codebook.entry import Kind
from linclass.codebook.levels import Levels, merged_spellings
from linclass.core.arrays import Indices
from linclass.core.messages import (
    SHOWN,
    Fix,
    Message,
    Note,
    Plural,
    listed,
    question,
    quote,
    quoted_list,
    sentences,
)
from linclass.read.cells import Cells
from linclass.read.dates import is_date
from linclass.read.spelling import number_text, spelled_number
from linclass.read.table import Table


def as_categories(name: str) -> Fix:
    return Fix(Message("Take {column} as categories", column=quote(name)), {"categorical": (name,)})


def stray_notes(table: Table, index: int, rows: Indices, kind: Kind) -> list[Note]:
    if not rows.size:
        return []
    name, numbers = table.names[index], table.row_numbers(rows)
    words = table.grid.texts(table.grid_rows[rows[:SHOWN]], table.grid_columns[index])
    found = [
        Message("{cell} in row {row}", cell=quote(word), row=row)
        for word, row in zip(words, numbers, strict=True)
    ]
    values = {"column": quote(name), "cells": listed(found, len(rows))}
    if kind == "date":
        text = Plural(
            "In column {column}, {cells} is not a date and counts as missing.",
            "In column {column}, {cells} are not dates and count as missing.",
            len(rows),
            **values,
        )
    else:
        text = Plural(
            "In column {column}, {cells} is not a number and counts as missing.",
            "In column {column}, {cells} are not numbers and count as missing.",
            len(rows),
            **values,
        )
    spelled, why = spelled_number(words[0]) if kind == "number" else None, None
    if spelled and spelled.proves not in (None, table.cells(index).decimal):
        why = Message("{cell} does not fit the column's decimal mark.", cell=quote(words[0]))
    elif kind == "date" and is_date(words[0]):
        why = Message("{cell} does not fit the column's date order.", cell=quote(words[0]))
    said = sentences(text, why) if why else text
    return [Note("stray-word", said, name, numbers, warning=True, offers=[as_categories(name)])]


def unit_notes(name: str, cells: Cells) -> list[Note]:
    if not cells.unit:
        return []
    if cells.unit == "%":
        text = Message("Column {column} is read without its % sign: 12% is 12.", column=quote(name))
    else:
        text = Message(
            "Column {column} is read without its {unit} sign.", column=quote(name), unit=cells.unit
        )
    # A sign that is often left off harms nothing, unless it scales its number.
    if is_mixed := cells.without_unit > 0 and cells.usual_unit in ("", "%", "‰"):
        others = Plural(
            "It also has {count:,} number with no such sign.",
            "It also has {count:,} numbers with no such sign.",
            cells.without_unit,
        )
        text = sentences(text, others)
    return [Note("unit", text, name, warning=is_mixed)]


def ambiguity_notes(name: str, cells: Cells) -> list[Note]:
    spelled = spelled_number(cells.ambiguous or "")
    if not cells.ambiguous or not spelled:
        return []
    readings = {
        mark: number_text(spelled.value(mark)) for mark in sorted(".,", key=cells.decimal.__ne__)
    }
    text = Message(
        "Column {column} is ambiguous: does {cell} mean {with_point} or {with_comma}?",
        column=quote(name),
        cell=cells.ambiguous,
        with_point=readings["."],
        with_comma=readings[","],
    )
    offers = [
        Fix(Message("Read {cell} as {number}", cell=cells.ambiguous, number=it), {"decimal": mark})
        for mark, it in readings.items()
    ]
    return [question("ambiguous-number", text, offers, name)]


def date_order_notes(name: str, ambiguous: str, day_first: bool) -> list[Note]:
    text = Message(
        "Column {column} is ambiguous: in {cell}, does the day or the month come first?",
        column=quote(name),
        cell=ambiguous,
    )
    offers = [
        Fix(Message("The day comes first"), {"date_order": "day"}),
        Fix(Message("The month comes first"), {"date_order": "month"}),
    ]
    return [question("ambiguous-date", text, offers if day_first else offers[::-1], name)]


def century_notes(name: str, short_years: list[int]) -> list[Note]:
    """Programs agree on the years from 1969 to 2029, which therefore need no note."""
    if all(1969 <= year <= 2029 for year in short_years):
        return []
    text = Message(
        "In column {column}, years of two digits are read as {first} to {last}.",
        column=quote(name),
        first=str(short_years[0]),
        last=str(short_years[-1]),
    )
    return [Note("two-digit-years", text, name)]


def merge_notes(table: Table, index: int, levels: Levels) -> list[Note]:
    name, merged = table.names[index], merged_spellings(table, index, levels.codes)
    if not merged:
        return []
    first = Message(
        "In column {column}, these spellings are one level: {spellings}.",
        column=quote(name),
        spellings=quoted_list(merged[0]),
    )
    others = (Message("So are {spellings}.", spellings=quoted_list(it)) for it in merged[1:3])
    apart = Fix(Message("Take {column} as written", column=quote(name)), {"literal": (name,)})
    return [Note("merged-levels", sentences(first, *others), name, offers=[apart])]


def level_notes(table: Table, name: str, levels: Levels, markers: list[str]) -> list[Note]:
    """`markers` are the words, such as NA, that were taken as blank."""
    notes = []
    if markers:
        keep = Message("Take {words} as a level", words=quoted_list(markers))
        offers = [Fix(keep, {"literal": (name,)})]
        notes.append(Note("missing-marker", taken_as_missing(name, markers), name, offers=offers))
    return notes + _unclosed_quote_notes(table, name, levels)


def taken_as_missing(name: str, codes: list[str]) -> Message:
    return Plural(
        "In column {column}, {codes} is taken to mean missing.",
        "In column {column}, {codes} are taken to mean missing.",
        len(codes),
        column=quote(name),
        codes=quoted_list(codes),
    )


def _unclosed_quote_notes(table: Table, name: str, levels: Levels) -> list[Note]:
    for code, level in enumerate(levels.names):
        if level.startswith('"') and level.count('"') == 1:
            rows = table.row_numbers(np.flatnonzero(levels.codes == code))
            text = Message(
                "In column {column}, row {row} opens a quote that is never closed. "
                "The quote was kept as part of the text.",
                column=quote(name),
                row=rows[0],
            )
            return [Note("unclosed-quote", text, name, rows, warning=True)]
    return []
