"""Recognise cells that list several options, such as "bus; tram"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from linclass.codebook import Column, ColumnChoices
from linclass.codebook.remarks import as_categories
from linclass.codebook.ticks import options_among, options_in
from linclass.core.messages import (
    Fix,
    Message,
    Note,
    question,
    quote,
)
from linclass.model.fitted_model import FEWEST_CASES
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


def rare_options(column: Column) -> set[str]:
    """So few rows tick them that they may be what one person wrote in."""
    rows = Counter[str]()
    for level, size in zip(column.levels, np.bincount(column.known).tolist(), strict=False):
        rows.update(dict.fromkeys(options_in(level.casefold(), column.delimiter), size))
    return {it for it in column.options if rows[it.casefold()] < FEWEST_CASES}


def without_rare_options(column: Column, listed: Sequence[str], choices: ColumnChoices) -> Column:
    """Those stay that a codebook has `listed`. One that the user names is used in any case."""
    if not column.delimiter:
        return column
    named = {*choices.include, *(choices.features or ())}
    wanted = {it for it in column.options if f"{column.name}={it}" in named}
    ignored = tuple(it for it in column.ignored_options if it not in wanted)
    column, rare = (
        replace(column, ignored_options=ignored),
        rare_options(column) - {*listed, *wanted},
    )
    if not rare:
        return column
    text = Message(
        "In column {column}, options that fewer than {fewest} rows tick are passed over, "
        "since they may be someone's own words: {count:,} in all.",
        column=quote(column.name),
        fewest=FEWEST_CASES,
        count=len(rare),
    )
    column = replace(column, options=tuple(it for it in column.options if it not in rare))
    return column.noting(Note("rare-options", text, column.name, warning=True))


def guess_ticks(column: Column) -> Column:
    """Answers that were written in may hide the pattern, which the cells that recur then show."""
    if len(column.levels) < 4:
        return column
    sizes = np.bincount(column.known)
    found = _guess_ticks(column)
    if not found.delimiter and 0 < 2 * np.count_nonzero(sizes == 1) < sizes.sum():
        found = _guess_ticks(replace(column, levels=tuple(compress(column.levels, sizes > 1))))
        found = as_ticks(replace(found, levels=column.levels)) if found.delimiter else column
    return found


def _guess_ticks(column: Column) -> Column:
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
        cell=quote(min(joined, key=len)),
    )
    answers = [
        Fix(Message("Give each option an indicator"), {"ticks": (column.name,)}),
        as_categories(column.name),
    ]
    return ticks.noting(question("multiple-choice", text, answers, column.name))
