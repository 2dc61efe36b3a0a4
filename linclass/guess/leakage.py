"""Spot a single column that all but states the label, as one filled in after the outcome does.

Three simple rules are tried: a class for blank and one for filled, a class for each level, and
a class for each stretch of values. A rule counts when it is nearly perfect and cannot be luck.
A small table seldom rules luck out so firmly. There a rule must be perfect, and stand alone.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linclass.codebook.column import Column
from linclass.codebook.dataset import Dataset
from linclass.codebook.targets import Targets
from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Working, complete
from linclass.core.messages import Fix, Message, Note, quote

MISTAKES_ALLOWED = 0.02
"""As a share of the mistakes made by always saying the commonest class."""
CHANCE_ALLOWED = 1e-6
"""Small enough that a table of a thousand unrelated columns stays quiet."""
MOST_CODES = 12
"""A number column with no more distinct values than this may be a coded category."""
SMALL_TABLE_CHANCE = 0.02
"""The share of small tables of pure noise in which some column may be named."""
_SMALL_TABLE = 200
_TINY_TABLE = 40
_SCREEN_FROM_ROWS = 5000


class _Rule(NamedTuple):
    mistakes: int
    log_choices: float
    """The log of the number of such rules that there were to choose from."""
    is_stretch: bool = False


def leak_notes(dataset: Dataset, targets: Targets, columns: Sequence[Column]) -> list[Note]:
    return complete(finding_leaks(dataset, targets, columns))


def finding_leaks(
    dataset: Dataset, targets: Targets, columns: Sequence[Column]
) -> Working[list[Note]]:
    """A note on each of the model's `columns` that gives the label away."""
    rows, y, leaks = targets.rows, targets.y, []
    used = slice(None) if len(rows) == dataset.table.row_count else rows
    class_sizes = np.bincount(y)
    for column in columns:
        if gives_label_away(column.values[used], not column.is_numeric, y, class_sizes):
            leaks.append(column)
        yield None
    if len(rows) <= _TINY_TABLE:
        leaks = [
            it
            for it in leaks
            if it.few_values(MOST_CODES) is not None or _stands_out(it, leaks, columns, targets)
        ]
    if not leaks and len(columns) > 2 and len(rows) <= _SMALL_TABLE:
        allowed = math.log(SMALL_TABLE_CHANCE / len(columns)) + _log_shuffles(np.bincount(y))
        perfect = [it for it in columns if _log_perfect_rules(it, rows, y) < allowed]
        leaks = [it for it in perfect if _stands_out(it, [it], columns, targets)]
    notes = []
    for name in [column.name for column in leaks[:3]]:
        text = Message(
            "{column} alone all but gives the label away. If it was recorded after the label, "
            "or worked out from it, the scores say nothing of new rows.",
            column=quote(name),
        )
        leave_out = Fix(Message("Leave it out"), {"ignore": (*dataset.choices.ignore, name)})
        offers = [leave_out] if len(columns) > 1 else []
        # With one or two columns, classes that lie apart are more likely a lesson than a leak.
        notes.append(Note("giveaway", text, name, warning=len(columns) > 2, offers=offers))
    return notes


def _stands_out(
    column: Column, suspects: Sequence[Column], columns: Sequence[Column], targets: Targets
) -> bool:
    """In a few rows a good measurement may be perfect too, but then others come close to it."""
    # With one class rare, even a perfect column explains little, and noise comes close to that.
    close = max(0.7 * _strength(column, targets.rows, targets.y), 0.35)
    others = (it for it in columns if it not in suspects)
    return all(_strength(it, targets.rows, targets.y) < close for it in others)


def _log_perfect_rules(column: Column, rows: Indices, y: Indices) -> float:
    """The log of the number of labellings that the column fits as it fits this one: perfectly."""
    values, classes = column.values[rows], int(y.max()) + 1
    fewest = math.inf
    for rule in _rules(values, not column.is_numeric, y, allowed=0):
        if rule.mistakes == 0:
            # Stretches without a mistake differ only in the order of their classes.
            orders = math.lgamma(classes + 1) + bool(column.missing) * math.log(classes)
            fewest = min(fewest, orders if rule.is_stretch else rule.log_choices)
    return fewest


def _strength(column: Column, rows: Indices, y: Indices) -> float:
    """The share of the variance in the column's ranks, or levels, that the classes explain."""
    groups = np.unique(column.values[rows], return_inverse=True)[1]
    tally = _tally(groups, y).astype(float)
    sizes, class_sizes = tally.sum(axis=0), np.maximum(tally.sum(axis=1), 1)
    if column.is_numeric:
        ranks = np.cumsum(sizes) - sizes / 2 - len(y) / 2
        between, total = ((tally @ ranks) ** 2 / class_sizes).sum(), sizes @ ranks**2
    else:
        chance = sizes @ sizes / len(y)
        between, total = (tally**2 / class_sizes[:, None]).sum() - chance, len(y) - chance
    return float(between / total) if total else 0.0


def gives_label_away(
    values: Floats | Indices, is_category: bool, y: Indices, class_sizes: Indices | None = None
) -> bool:
    """`values` holds numbers with NaN for blank, or level indices with -1 for blank."""
    class_sizes = np.bincount(y) if class_sizes is None else class_sizes
    if np.count_nonzero(class_sizes) < 2:
        return False
    allowed = MISTAKES_ALLOWED * (len(y) - int(class_sizes.max()))
    return any(
        rule.mistakes <= allowed and _log_chance(rule, class_sizes) < math.log(CHANCE_ALLOWED)
        for rule in _rules(values, is_category, y, allowed)
    )


def _rules(
    values: Floats | Indices, is_category: bool, y: Indices, allowed: float
) -> Iterator[_Rule]:
    blank = values < 0 if is_category else np.isnan(values)
    if blank.any():
        yield _class_per_level(_tally(blank.astype(np.intp), y))
    if is_category:
        yield _class_per_level(_tally(values.astype(np.intp) + 1, y))
        return
    # Sorting is the cost, and most columns already fail on a few of their rows.
    if len(y) >= _SCREEN_FROM_ROWS:
        step = len(y) // 500 | 1
        # A stray row costs up to two cuts, and by luck a sample may hold thrice its share.
        for every, most in ((step, 6 * allowed / step + 40), (11, 2 * allowed + MOST_CODES)):
            if min(rule.mistakes for rule in _number_rules(values[::every], y[::every])) > most:
                return
    yield from _number_rules(values, y)


def _number_rules(values: Floats | Indices, y: Indices) -> Iterator[_Rule]:
    # Blanks sort last and form one group.
    distinct, groups = np.unique(values, return_inverse=True)
    tally = _tally(groups, y)
    if len(distinct) <= MOST_CODES:
        yield _class_per_level(tally)
    yield _class_per_stretch(tally, has_blanks=bool(np.isnan(distinct[-1])))


def _tally(groups: Indices, y: Indices) -> Indices:
    """Rows counted by class and group: classes x groups."""
    shape = (int(y.max()) + 1, int(groups.max()) + 1)
    cells = y.astype(np.intp) * shape[1] + groups
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def _class_per_level(tally: Indices) -> _Rule:
    sizes = tally.sum(axis=0)
    # A level seen once, like an ID, predicts no other row.
    mistakes = _outvoted(tally) + int(np.count_nonzero(sizes == 1))
    return _Rule(mistakes, int(np.count_nonzero(sizes)) * math.log(len(tally)))


def _class_per_stretch(tally: Indices, has_blanks: bool) -> _Rule:
    winners = tally.argmax(axis=0)
    cuts = int(np.count_nonzero(np.diff(winners[:-1] if has_blanks else winners)))
    # Each class may have one stretch. A cut beyond those serves a stray row.
    mistakes = _outvoted(tally) + max(0, cuts + 1 - len(tally))
    log_choices = _log_choose(len(winners) - 1, cuts) + (cuts + 2) * math.log(len(tally))
    return _Rule(mistakes, log_choices, is_stretch=True)


def _outvoted(tally: Indices) -> int:
    return int(tally.sum() - tally.max(axis=0).sum())


def _log_chance(rule: _Rule, class_sizes: Indices) -> float:
    """Of all shuffles of the labels, about what share would some such rule fit this well?"""
    rows = int(class_sizes.sum())
    log_near_misses = _log_choose(rows, rule.mistakes) + rule.mistakes * math.log(len(class_sizes))
    return rule.log_choices + log_near_misses - _log_shuffles(class_sizes)


def _log_shuffles(class_sizes: Indices) -> float:
    rows = int(class_sizes.sum())
    return math.lgamma(rows + 1) - sum(math.lgamma(size + 1) for size in class_sizes)


def _log_choose(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)
