"""Recognise cells that list several options, such as "bus; tram"."""

import re
from dataclasses import replace

from linclass.codebook import Column
from linclass.codebook.remarks import as_categories
from linclass.codebook.ticks import options_among, options_in
from linclass.core.messages import (
    Fix,
    Message,
    question,
    quote,
)
from linclass.read.spelling import spelled_number

_DELIMITERS = "┋;；|、,，"
_MOST_OPTIONS = 40


def as_ticks(column: Column) -> Column:
    """With the delimiter that most of its levels hold."""
    delimiter = column.delimiter or max(
        _DELIMITERS, key=lambda it: sum(it in level for level in column.levels[:200])
    )
    options = options_among(column.levels, delimiter)
    return replace(column, kind="category", reason=None, delimiter=delimiter, options=options)


def guess_ticks(column: Column) -> Column:
    """Options come back in many combinations, and alone; the parts of "Paris, France" do not."""
    glance = column.levels[:200]
    if len(glance) < 4 or not re.search(f"[{_DELIMITERS}]", "".join(glance)):
        return column
    if len(as_ticks(replace(column, levels=glance)).options) > _MOST_OPTIONS:
        return column
    ticks = as_ticks(column)
    joined = [it for it in column.levels if len(options_in(it, ticks.delimiter)) > 1]
    alone, count = len(column.levels) - len(joined), len(ticks.options)
    is_sure = ticks.delimiter == "┋" or len(column.levels) > 2 * count
    is_listing = len(joined) > 1 and count < len(column.levels) and 2 * alone >= count
    has_words = not all(map(spelled_number, column.levels))
    if not (is_listing or (is_sure and len({it.count(ticks.delimiter) for it in glance}) > 1)):
        return column
    if is_sure or not has_words:
        return ticks if has_words else column
    text = Message(
        "Column {column} has cells such as {cell}. Do they list several options?",
        column=quote(column.name),
        cell=quote(joined[0]),
    )
    answers = [
        Fix(Message("Give each option an indicator"), {"ticks": (column.name,)}),
        as_categories(column.name),
    ]
    return ticks.noting(question("multiple-choice", text, answers, column.name))
