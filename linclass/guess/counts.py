"""Recognise counted cases: a row for each combination of levels, or events out of trials."""

import re
from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from linclass.codebook import Column
from linclass.core.messages import (
    Fix,
    Message,
    Note,
    question,
    quote,
)
from linclass.guess import names
from linclass.guess.groups import is_named_group
from linclass.read.table import Table

_MOST_LEVELS = 200
_LEAST_FILLED = 0.2
"""The share of all combinations that must have a row. Those that nobody had are often left out."""
_NEARLY_FULL = 0.75
"""Likewise, if no name says that they are counts."""
_MOST_COMBINATIONS = 10_000
_TRIALS = re.compile(
    r"(?i)n|m|n?[_. ]?(?:total|trials|tested|exposed|attempts|treated)|总数|总人数"
)
_EVENTS = re.compile(
    r"(?i)n?[_. ]?(?:dead|deaths|died|killed|success(?:es)?|yes|cases|events|positives?)"
    "|死亡数|阳性数"
)
_FAILURES = re.compile(
    r"(?i)n?[_. ]?(?:alive|survived|failures?|no|controls|negatives?)|存活数|阴性数"
)


def possible_counts(
    columns: Sequence[Column], free: Collection[str], table: Table
) -> Column | None:
    """A column of whole numbers beside which each row is one combination of a few levels."""
    columns = _telling(columns)
    named = [it for it in columns if names.is_count_name(it.name)]
    for column in [*named[:3], *_lone_amount(columns, table)]:
        if column.name not in free or not _holds_counts(column):
            continue
        factors = _factors(column, columns)
        filled = _share_filled(factors, table.row_count) if len(factors) > 1 else 0
        if filled >= (_LEAST_FILLED if column in named else _NEARLY_FULL):
            return column
    return None


def counts_note(counts: Column, label: str, columns: Sequence[Column]) -> Note | None:
    """In a table of counts, a combination of the features has a row for each class."""
    features = [it for it in _factors(counts, _telling(columns)) if it.name != label]
    rows = np.column_stack([np.nan_to_num(it.values, nan=-1) for it in features] or [counts.values])
    is_crossed = len(set(map(tuple, rows.tolist()))) < len(rows)
    is_named, name = names.is_frequency_name(counts.name), quote(counts.name)
    no = Fix(Message("{column} is no count", column=name), {"weight_column": ""})
    if is_crossed and is_named:
        text = Message(
            "Each row is one combination of the other columns, so {column} is taken as a count: "
            "the row stands for that many cases.",
            column=name,
        )
        return Note("counts", text, counts.name, offers=[no])
    text = Message(
        "Each row is one combination of the other columns. Does {column} count the cases that "
        "the row stands for?",
        column=name,
    )
    settings = {"weight_column": counts.name, "weights_are": "counts"}
    yes = Fix(Message("{column} is a count", column=name), settings)
    return question("counts", text, [yes, no], counts.name) if is_crossed or is_named else None


def guess_sampling(weight: Column, columns: Sequence[Column], table: Table) -> Note | None:
    """On weights that are not plainly counts. Its first offer says how they are taken."""
    if weight.kind != "number" or not (given := weight.known[weight.known > 0]).size:
        return None
    is_whole, name = weight.is_whole(), quote(weight.name)
    is_tally = names.is_count_name(weight.name) or (
        _share_filled(_factors(weight, _telling(columns)), table.row_count) >= _LEAST_FILLED
    )
    if (is_whole and is_tally) or (given == 1).all():
        return None
    counts = Fix(Message("They count observed cases"), {"weights_are": "counts"})
    sampling = Fix(Message("They are sampling weights"), {"weights_are": "sampling"})
    if not is_whole and not is_tally:
        text = Message(
            "The weights in {column} do not look like counts, so they are taken as sampling "
            "weights: each row is one observed case.",
            column=name,
        )
        return Note("sampling-weights", text, weight.name, offers=[counts])
    text = Message(
        "The weights in {column} run from {low:g} to {high:g}. Do they count observed cases, or "
        "are they sampling weights, as from a survey?",
        column=name,
        low=float(given.min()),
        high=float(given.max()),
    )
    # Where rows are as detailed as single cases, a true count is 1 for some of them.
    if is_tally or given.min() == 1:
        return question("doubtful-counts", text, [counts, sampling], weight.name)
    return question("sampling-weights", text, [sampling, counts], weight.name)


def trials_question(free: Sequence[Column], label: Column | None) -> Note | None:
    """On a count that never exceeds a total, or stands beside its opposite."""
    named = [it for it in free if _TRIALS.fullmatch(it.name) or _FAILURES.fullmatch(it.name)]
    # With no classes anywhere, any count may be the events.
    has_classes = not named or any(it.few_values(10) is not None for it in free)
    possible = [it for it in free if _EVENTS.fullmatch(it.name) or not has_classes]
    for counts in filter(_holds_counts, named):
        is_total, at = bool(_TRIALS.fullmatch(counts.name)), free.index(counts)
        beside = [it for it in free[max(at - 1, 0) : at + 2][::-1] if it.few_values(3) is None]
        beside = [it for it in beside if not names.is_measurement_name(it.name)]
        for events in [label] if label else [*possible, *beside]:
            if events is counts or not _holds_counts(events):
                continue
            if (
                is_total
                and not (events.values > counts.values).any()
                and events.few_values(2) is None
            ):
                return _trials_question(events, counts, "trials")
            if not is_total and _EVENTS.fullmatch(events.name):
                return _trials_question(events, counts, "failures")
    return None


def _trials_question(events: Column, counts: Column, setting: str) -> Note:
    both = {"events": quote(events.name), "counts": quote(counts.name)}
    if setting == "trials":
        text = Message(
            "{events} never exceeds {counts}. Does it count events out of those?", **both
        )
    else:
        text = Message("Do {events} and {counts} count the cases with each outcome?", **both)
    answers = [
        Fix(
            Message("Model the events in {events}", events=both["events"]),
            {"label": events.name, setting: counts.name},
        ),
        Fix(Message("Take each row as one case"), {"trials": ""}),
    ]
    return question("trials", text, answers, events.name)


def restates_cases(column: Column, events: Column, counts: Column, are_trials: bool) -> bool:
    """Whether it is the events, the other cases or all, or a rounded share or percentage."""
    if not column.kind == events.kind == counts.kind == "number":
        return False
    total = counts.values if are_trials else counts.values + events.values
    rows = ~(column.blank | events.blank) & (total > 0)
    values, yes, total = column.values[rows], events.values[rows], total[rows]
    digits = next((it for it in range(6) if (values.round(it) == values).all()), 6)
    forms = [(it, 0.0) for it in (yes, total - yes, total)]
    for share in (yes / total, 1 - yes / total):
        forms += [(share, 0.51 / 10 ** max(digits, 1)), (100 * share, 0.51 / 10**digits)]
    return len(values) > 2 and any((abs(values - it) <= slack).all() for it, slack in forms)


def _lone_amount(columns: Sequence[Column], table: Table) -> list[Column]:
    """The one column that is neither words nor a few codes, unless it measures something."""
    if table.row_count > _MOST_COMBINATIONS:
        return []
    amounts = (it for it in columns if it.kind != "category" and it.few_values(3) is None)
    found = list(islice(amounts, 2))
    if len(found) != 1 or not _holds_counts(found[0]) or names.is_measurement_name(found[0].name):
        return []
    # Codes stay small, and a measurement keeps away from zero.
    values = found[0].known
    return found if values.max() > 10 and values.min() <= values.mean() / 3 else []


def _telling(columns: Sequence[Column]) -> list[Column]:
    return [it for it in columns if it.reason not in ("id", "empty", "constant")]


def _factors(counts: Column, columns: Sequence[Column]) -> list[Column]:
    return [it for it in columns if it.name != counts.name and not _is_share_of(it, counts)]


def _holds_counts(column: Column) -> bool:
    if column.unit or not column.is_whole() or 2 * column.missing > len(column.values):
        return False
    return bool(column.known.min() >= 0 and column.known.max() > 1)


def _is_share_of(column: Column, counts: Column) -> bool:
    """Whether it is the counts again, as a percentage."""
    if column.kind != "number" or counts.kind != "number" or len(counts.values) > 10_000:
        return False
    total = float(np.nansum(column.values))
    if not (abs(total - 100) < 1 or abs(total - 1) < 0.01) or not np.nansum(counts.values):
        return False
    return bool(
        np.allclose(column.values / total, counts.values / np.nansum(counts.values), atol=0.006)
    )


def _share_filled(factors: Sequence[Column], rows: int) -> float:
    """The share of the combinations that have a row, or 0 if any has two."""
    combination, found, possible = np.zeros(rows, dtype=np.int64), 1, 1
    for factor in factors:
        values = factor.few_values(min(_MOST_LEVELS, rows // 2))
        if values is None or is_named_group(factor):
            return 0
        size = len(values) + bool(factor.missing)
        places = np.where(factor.blank, len(values), np.searchsorted(values, factor.values))
        seen, combination = np.unique(combination * size + places, return_inverse=True)
        # A column that follows from the others, as a band does from an age, adds no combination.
        if len(seen) > found or found == rows:
            possible *= size
        if possible * _LEAST_FILLED > rows:
            return 0
        found = len(seen)
    return rows / possible if found == rows else 0
