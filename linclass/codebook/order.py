"""The order of a category's levels: as it is declared."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook.choices import ColumnChoices, added_to
from linclass.codebook.column import Column
from linclass.codebook.levels import level_text, match_levels
from linclass.core.messages import (
    Fix,
    InputError,
    Message,
    Note,
    quote,
    quoted_list,
    sentences,
    series,
)

_MOST_NAMED = 20


def with_declared_order(column: Column, choices: ColumnChoices) -> Column:
    """The category with its levels as `choices.levels` lists them."""
    texts = choices.levels[column.name]
    if len(texts) == 1 and texts[0] not in column.levels:
        texts = tuple(re.split("[，、]", texts[0]))  # As a Chinese keyboard types a list.
    order = as_levels(texts, column)
    _check(order, column, choices)
    present = set(column.levels)
    place = {level: at for at, level in enumerate(it for it in order if it in present)}
    codes = np.array([*(place[level] for level in column.levels), -1], np.intp)
    column = replace(column, levels=tuple(place), values=codes[column.values], is_ordered=True)
    if absent := [it for it in order if it not in present]:
        text = Message(
            "Column {column} has no level {levels}, so its order skips that.",
            column=quote(column.name),
            levels=quoted_list(absent),
        )
        return column.noting(Note("absent-level", text, column.name))
    return column


def as_levels(texts: Sequence[str], column: Column) -> list[str]:
    """Each text as the column spells it, or as it is if the column has no such level."""
    if column.literal:
        return list(texts)
    found = zip(
        match_levels(texts, column.levels),
        match_levels([level_text(it, column.decimal or ".") for it in texts], column.levels),
        match_levels([level_text(it) for it in texts], column.levels),
        strict=True,
    )
    return [
        next((column.levels[at] for at in places if at >= 0), text)
        for text, places in zip(texts, found, strict=True)
    ]


def _check(order: list[str], column: Column, choices: ColumnChoices) -> None:
    name, times = quote(column.name), Counter(order)
    repeated = [level for level in times if times[level] > 1]
    lacking = [level for level in column.levels if level not in times]
    offers: list[Fix] = []
    if repeated:
        cause = Message(
            "The order of column {column} repeats {levels}.",
            column=name,
            levels=quoted_list(repeated),
        )
    elif len(lacking) == len(column.levels):
        cause = Message("None of the levels listed for column {column} occurs in it.", column=name)
    elif lacking:
        levels = quoted_list(lacking)
        cause = Message("The order of column {column} lacks {levels}.", column=name, levels=levels)
        if len(lacking) <= _MOST_NAMED:
            longer = {**choices.levels, column.name: (*choices.levels[column.name], *lacking)}
            skip = {"missing": {column.name: tuple(lacking)}}
            offers = [
                Fix(Message("Put {levels} last", levels=levels), {"levels": longer}),
                *added_to(choices, [Fix(Message("Take {levels} as missing", levels=levels), skip)]),
            ]
    else:
        return
    others = {other: it for other, it in choices.levels.items() if other != column.name}
    is_few = len(column.levels) <= _MOST_NAMED
    shown = series(map(quote, column.levels)) if is_few else quoted_list(column.levels)
    its_levels = Message("Its levels are {levels}.", levels=shown)
    forget = Fix(Message("Forget this order"), {"levels": others})
    raise InputError(sentences(cause, its_levels) if column.levels else cause, *offers, forget)
