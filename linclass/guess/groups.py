"""Recognise rows that belong together, such as a patient's visits, by an ID that repeats."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook import Column
from linclass.codebook.targets import group_codes
from linclass.core.arrays import distinct
from linclass.core.messages import (
    Fix,
    Message,
    Note,
    question,
    quote,
    quoted_list,
)
from linclass.guess import names
from linclass.read.table import Table

_FEWEST_SUBJECTS = 5
_FEWEST_GROUPS = 10
"""Fewer are a category, and too few for a hold-out or for robust errors."""
_MANY = 30
# P-017 is an ID, whereas 20-24 and 2024Q1 are a band and a quarter.
_TAG = re.compile(r"[^\W\d_]+[-_ ]?\d+|[0-9a-f-]{8,}")
_GLANCE = 2000
_MOST_COMPARED = 50
_UNRELATED = Fix(Message("Treat the rows as unrelated"), {"group": ""})


def guess_group(free: Sequence[Column], columns: Sequence[Column], table: Table) -> Note | None:
    """A note or a question on the column, among the `free` ones, that may group the rows."""
    if len(columns) < 3:
        return None
    named = sorted(filter(is_named_group, free), key=lambda it: not names.is_subject_name(it.name))
    if not named:
        compared = columns[:_MOST_COMPARED]
        suspects = (it for it in free[:_MOST_COMPARED] if _may_be_group(it, compared, table))
        return next(map(_group_question, suspects), None)
    column = named[0]
    # Keeping households whole keeps their members whole too.
    for other in named[1:]:
        if _MANY <= len(other.sizes()) < len(column.sizes()) and _fixes(column, other):
            column = other
    text = Message(
        "Column {column} is taken as an ID that repeats: its {count:,} values group the rows. "
        "A group is never split between training and testing.",
        column=quote(column.name),
        count=len(column.sizes()),
    )
    return Note("group-guess", text, column.name, offers=[_UNRELATED])


def _group_question(column: Column) -> Note:
    text = Message(
        "Column {column} has {count:,} values in {rows:,} rows. Is it an ID, so that rows with "
        "the same value belong together?",
        column=quote(column.name),
        count=len(column.sizes()),
        rows=len(column.known),
    )
    label = Message("Group the rows by {column}", column=quote(column.name))
    answers = [Fix(label, {"group": column.name}), _UNRELATED]
    is_amount = column.is_numeric and not (_has_id_name(column) or _is_counted_off(column))
    return question("group-guess", text, answers[::-1] if is_amount else answers, column.name)


def is_named_group(column: Column) -> bool:
    if not (names.is_group_name(column.name) or column.reason == "personal") or not _repeats(
        column
    ):
        return False
    count = len(column.sizes())
    if names.may_be_a_size(column.name) and column.is_numeric and column.known.max() < _MANY:
        return count >= _FEWEST_GROUPS and _are_even(column)
    # School subjects and kinds of animal are a few words; a study's subjects are numbered.
    if not all(re.search(r"\d|^.$", level) for level in column.levels[:50]):
        return count >= _FEWEST_GROUPS * (1 if column.reason == "personal" else 2)
    return count >= (_FEWEST_SUBJECTS if names.is_subject_name(column.name) else _FEWEST_GROUPS)


def _repeats(column: Column) -> bool:
    """One row typed twice, or a few in thousands, does not make groups."""
    if 2 * column.missing > len(column.values) or column.kind == "date":
        return False
    if column.is_numeric and (column.unit or not column.is_whole()):
        return False
    sizes = column.sizes()
    rows = int(sizes.sum())
    return rows - len(sizes) >= max(2, rows / 100) and 3 * int(sizes.max()) <= rows


def _may_be_group(column: Column, columns: Sequence[Column], table: Table) -> bool:
    """Its name hints at an ID, or its rows stand together, share a trait or follow in time."""
    is_other = names.is_sort_name, names.is_measurement_name, names.is_occasion_name
    if column.name not in table.unnamed and any(says(column.name) for says in is_other):
        return False
    if column.reason == "id" and column.always_rises():
        return False
    if _has_id_name(column):
        count = len(column.sizes()) if _repeats(column) else 0
        return count >= _MANY or (count >= _FEWEST_GROUPS and _are_even(column))
    if not (column.is_whole() or _FEWEST_GROUPS <= len(column.levels) <= 0.6 * len(column.values)):
        return False
    others = [it for it in columns if it is not column and it.reason in (None, "date")]
    times = [it for it in others if it.kind == "date" or names.is_occasion_name(it.name)]
    is_shaped = (
        _stands_together(column, others)
        or any(_is_followed(column, it) for it in times[:3])
        or (
            not column.is_numeric
            and _is_numbering(column)
            and any(_fixes(column, it) for it in others)
        )
    )
    if not (is_shaped and _is_numbering(column) and _repeats(column)):
        return False
    return _FEWEST_GROUPS <= len(column.sizes()) <= 0.6 * len(column.values)


def _stands_together(column: Column, others: Sequence[Column]) -> bool:
    """Each value's rows. A sorted measurement's do too, but it carries no trait along."""
    glance = column.values[:_GLANCE]
    if np.count_nonzero(glance[1:] != glance[:-1]) > 0.6 * len(glance):
        return False
    if column.is_numeric and not any(_is_trait(column, it) for it in others):
        return False
    return bool(np.count_nonzero(column.values[1:] != column.values[:-1]) < len(column.sizes()))


def _are_even(column: Column) -> bool:
    """A number of children thins out towards its top, as IDs do not."""
    sizes = column.sizes()
    return bool(sizes.max() <= 3 * sizes.min())


def _has_id_name(column: Column) -> bool:
    is_id = re.search(r"(?i)(?<!ac|pa|al|ip|lu|ro|br|um|ov)(?<!sol)id$", column.name)
    is_count = (
        column.is_numeric and names.is_count_name(column.name) and column.known[:1].sum() < 100
    )
    return not (is_count or column.name[-1].isdigit()) and bool(
        is_id or names.is_code_name(column.name)
    )


def _is_counted_off(column: Column) -> bool:
    values = distinct(column.known)
    return bool(
        len(values) >= _FEWEST_GROUPS and values[0] >= 0 and np.mean(np.diff(values) == 1) > 0.8
    )


def _is_numbering(column: Column) -> bool:
    """Whether its values could have been handed out: tags, many names, or whole numbers."""
    if not column.is_numeric:
        are_tags = all(map(_TAG.fullmatch, column.levels[:50]))
        return len(column.levels) >= (_FEWEST_GROUPS if are_tags else _MANY)
    if not column.is_whole() or not column.known.size:
        return False
    return _is_counted_off(column) or bool(column.known.min() >= 10_000)


def _fixes(inner: Column, outer: Column) -> bool:
    """Whether rows that share a value of `inner` always share one of `outer`."""
    for rows in (slice(_GLANCE), slice(None)):
        values, owners = inner.values[rows], outer.values[rows]
        if inner.missing or outer.missing:
            known = ~(inner.blank[rows] | outer.blank[rows])
            values, owners = values[known], owners[known]
        _, first, places = np.unique(values, return_index=True, return_inverse=True)
        if (owners != owners[first][places]).any():
            return False
    return len(first) >= _FEWEST_SUBJECTS


def _is_trait(group: Column, other: Column) -> bool:
    """Whether it changes only where a group starts, and then up and down, as no mere rank does."""
    steps = np.diff(np.nan_to_num(other.values[:_GLANCE]))
    is_fixed = not steps[np.diff(group.values[:_GLANCE]) == 0].any()
    return is_fixed and bool(min((steps > 0).sum(), (steps < 0).sum()) >= 2)


def _is_followed(column: Column, time: Column) -> bool:
    """Whether no two rows agree in it and in the time, though by chance many would."""
    if len(column.values) > _GLANCE:  # All the rows of its lowest values, wherever they stand.
        rows = np.argpartition(column.values, _GLANCE)[:_GLANCE]
        column, time = (replace(it, values=it.values[rows]) for it in (column, time))
    own, times = (np.unique(it.values, return_inverse=True)[1] for it in (column, time))
    pairs = [int(it @ (it - 1)) for it in (np.bincount(own), np.bincount(times))]
    by_chance = pairs[0] * pairs[1] / (len(own) * (len(own) - 1)) / 2
    twice = len(own) - 1 - int(_paired(column, time).values.max())
    return by_chance >= max(8, 50 * twice) and twice < len(own) / 50


def is_further_id(column: Column, group: Column) -> bool:
    """Whether it too repeats as an ID, from which a model could learn who is who."""
    if is_named_group(column):
        return True
    # A level that only one group has, such as its name, is of no use for any other group.
    return (not column.is_numeric or names.is_code_name(column.name)) and _fixes(column, group)


def restart_question(group: Column, columns: Sequence[Column]) -> Note | None:
    """IDs start again in each site if what is fixed for an ID in one site differs in the next."""
    others = [it for it in columns[:_MOST_COMPARED] if it is not group and it.reason is None]
    rows = np.flatnonzero(~group.blank)
    if len(rows) > _GLANCE:
        rows = rows[np.argpartition(group.values[rows], _GLANCE)[:_GLANCE]]
    ids, *others = (replace(it, values=it.values[rows]) for it in (group, *others))
    varying = [it for it in others if len(rows) and not _fixes(ids, it)]
    sites = (it for it in varying if it.role != "label" and not names.is_occasion_name(it.name))
    for site in (it for it in sites if it.few_values(_MANY) is not None):
        within = _paired(ids, site)
        if 2 * (within.values.max() + 1) > len(rows):
            continue
        traits = [it for it in varying if _fixes(within, it) and not _follows(it, site)]
        if traits:
            return _restart_question(group, site, traits)
    return None


def _paired(first: Column, second: Column) -> Column:
    """With a code for each pair of their values."""
    own, other = (np.unique(it.values, return_inverse=True)[1] for it in (first, second))
    codes = np.unique(own.astype(np.int64) * len(own) + other, return_inverse=True)[1]
    return replace(first, kind="category", values=codes, missing=0)


def _follows(column: Column, site: Column) -> bool:
    """Whether one is the other under another name, or a coarser one."""
    count = _paired(column, site).values.max() + 1
    return any(count == _paired(it, it).values.max() + 1 for it in (site, column))


def _restart_question(group: Column, site: Column, traits: Sequence[Column]) -> Note:
    text = Message(
        "Rows with the same {group} differ in {traits}, but never within one {site}. "
        "Do the IDs start again in each {site}?",
        group=quote(group.name),
        traits=quoted_list([it.name for it in traits]),
        site=quote(site.name),
    )
    answers = [
        Fix(Message("They start again"), {"group_within": site.name}),
        Fix(Message("They hold for the whole table"), {"group_within": ""}),
    ]
    return question("restarting-ids", text, answers, group.name)


def is_written_once(column: Column, group: Column) -> bool:
    """Whether most groups of several rows have it in just one, and hardly any in more."""
    if not column.missing or column.kind == "text":
        return False
    groups = group_codes(group, np.arange(len(group.values)))
    filled = np.bincount(groups, ~column.blank)[np.bincount(groups) > 1]
    once, oftener = int(np.sum(filled == 1)), int(np.sum(filled > 1))
    return once >= max(_FEWEST_SUBJECTS, 0.7 * len(filled), 5 * oftener)
