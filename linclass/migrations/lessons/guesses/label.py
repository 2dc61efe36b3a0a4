"""Which column was the label. Each earned points for its name, its place and its values."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from linclass.codebook import Column
from linclass.core.arrays import distinct
from linclass.migrations.lessons.guesses.dependence import shares_explained
from linclass.migrations.lessons.guesses.names import ATTRIBUTES, LABELS, OUTCOMES, is_label_name
from linclass.migrations.lessons.guesses.unused import FEW_ROWS
from linclass.read.table import Table
from linclass.read.vocabulary import name_words

_NAMED = 6
"""The points for a name that plainly says label."""
_MOST_FOR_VALUES = 3.5
_OUTCOME = 3.5
"""The points for a name such as "survived"."""
_CLOSE = 1
"""A column within this many points of the best is a rival, whatever speaks for the best."""
_CLASS_LIKE = 1
"""The fewest points for values that could be classes."""
_TWO_VALUES = 3
_MOST_WEIGHED = 12
_CHANCE = 0.05
"""A share explained that is as good as none."""
_BETTER = 1.25
"""How many times better than any rival a label must be predicted, for its place to count."""
_FAR_BETTER = 3
"""Likewise, unless it stands last and has two values."""


def guess_label(
    columns: Sequence[Column], taken: Collection[str], table: Table
) -> tuple[str | None, bool]:
    """The likeliest column that is not `taken`, and whether it has rivals."""
    points = _points(columns, table)
    free = [it for it in columns if it.name not in taken]
    if not points or next(iter(points)) in taken:
        points = _points(free, table)
    if not points:
        return None, False
    best = next(it for it in free if it.name == next(iter(points)))
    rivals = _rivals(best, [it for it in free if it.reason is None], points, table)
    return best.name, bool(rivals)


def _rivals(
    best: Column, columns: list[Column], points: dict[str, float], table: Table
) -> list[Column]:
    """The columns that could as well be the label, likeliest first, unless evidence settles it."""
    # A worked example, or a table with no header, has its label last by custom.
    is_plain = best.name in table.unnamed or table.row_count <= FEW_ROWS
    if best.name == table.names[-1] and (is_plain or table.form.label_sheet):
        return []
    names = {it.name: _name_points(it, table) for it in (best, *columns)}
    others = [it for it in columns if it is not best]
    close = [it for it in others if points.get(it.name, 0) > points[best.name] - _CLOSE]
    fitness = _value_points(best, False)
    is_placed = best in (*columns[:1], *columns[-1:]) and names[best.name] >= 0
    # A telling name is not enough over a count, nor a common word amid the table over many levels.
    is_telling = names[best.name] >= _NAMED or is_placed or fitness >= _TWO_VALUES
    if names[best.name] >= _OUTCOME and is_telling and fitness >= 0:
        return [it for it in others if it in close or _is_named_alike(it, best, names)]
    others.sort(key=lambda it: (-points.get(it.name, 0), -names[it.name]))
    could_be = (it for it in others if it in close or _value_points(it, False) >= _CLASS_LIKE)
    rivals = list(islice(could_be, _MOST_WEIGHED))
    # Sex or region is a rival only to a column that has nothing in its favour.
    serious = [it for it in rivals if names[it.name] >= 0]
    if not is_placed or any(names[it.name] > names[best.name] for it in rivals):
        return rivals
    is_usual = best is columns[-1] and fitness >= _TWO_VALUES
    if not serious or (is_usual and all(names[it.name] < names[best.name] for it in serious)):
        return []
    # An amount is well predicted by other amounts, which does not make it a label.
    if best.is_numeric and any(_value_points(it, False) > fitness for it in serious):
        return rivals
    own, *theirs = shares_explained([best, *serious], columns)
    # A label stands first as well as last, and is often harder to predict than a feature.
    for rival, share in zip(serious, theirs, strict=True):
        is_alike = rival is columns[0] and _value_points(rival, False) >= fitness
        if is_alike and share > _CHANCE:
            return rivals
    return [] if own > (_BETTER if is_usual else _FAR_BETTER) * max(*theirs, _CHANCE) else rivals


def _is_named_alike(column: Column, best: Column, names: dict[str, float]) -> bool:
    return names[column.name] >= names[best.name] and _value_points(column, False) >= _CLASS_LIKE


def is_continuous(column: Column) -> bool:
    """Whether a column of numbers reads as a measurement, not as codes for classes."""
    values = distinct(column.known)
    count, rows = len(values), len(column.known)
    if (values != np.round(values)).any():
        return count > 10 or count > max(3, rows / 2)
    is_sparse = bool(count) and values[-1] / 2 - values[0] / 2 > count
    if count > 20:
        return is_sparse or 4 * count > rows
    has_gaps = bool(count) and values[-1] > values[0] + count
    return has_gaps and count > max(4, 0.8 * rows)


def _points(columns: Sequence[Column], table: Table) -> dict[str, float]:
    """Of the columns that may be the label, the likeliest first."""
    if table.form.label_sheet and columns and columns[-1].name == table.names[-1]:
        return {columns[-1].name: _NAMED}
    # A row number before the first column, or a remark after the last, does not move them inward.
    plausible = (None, "constant", "text") if table.row_count <= FEW_ROWS else (None, "constant")
    proper = [it for it in columns if it.reason in plausible or is_label_name(it.name)]
    varied = [it for it in proper if it.reason is None] or proper
    stems = Counter(_stem(it.name) for it in proper if it.name not in table.unnamed)
    points: dict[str, float] = {}
    best = 0.0
    for column in reversed(proper):
        place = 3 if column is proper[-1] else 2.25 if column is varied[-1] else 0
        earned = place or 2.0 * (column is varied[0])
        if place == 3 and column.reason == "constant":
            # Most likely a label with one class, which the user should hear about.
            earned += 4 if column.name in table.unnamed else 2
        if column.name not in table.unnamed:
            # One of a numbered series, such as x1 to x9, is a feature like the rest.
            is_numbered = column.name[-1].isdigit() and stems[_stem(column.name)] > 1
            earned += _name_points(column, table) - 2 * is_numbered
        if earned + _MOST_FOR_VALUES >= best - _CLOSE:
            earned += _value_points(column, earned >= _NAMED and is_label_name(column.name))
            points[column.name], best = earned, max(best, earned)
    return {
        name: points[name]
        for name in sorted(points, key=lambda it: -points[it])
        if points[name] > 0
    }


def _stem(name: str) -> str:
    return re.sub(r"\d+$", "", name)


def _name_points(column: Column, table: Table) -> float:
    words = name_words(column.name)
    if not words or column.name in table.unnamed:
        return 0
    if column.name.casefold() == "y":
        # Beside x, and before another column, y is a coordinate.
        is_coordinate = table.find("x") is not None and column.name != table.names[-1]
        return 0 if is_coordinate else _NAMED
    if words[-1] == "class" and not OUTCOMES.isdisjoint(map(str.casefold, table.names)):
        # Beside "survived", it may be a passenger's class.
        is_last_class = words == ("class",) and column.name == table.names[-1]
        return _NAMED if is_last_class else 3 if len(words) == 1 else 0
    if is_label_name(column.name):
        return _NAMED
    is_attribute = not ATTRIBUTES.isdisjoint(words) or words in (("x",), ("feature",))
    if words[-1] in LABELS or column.name.casefold() in OUTCOMES:
        return 0 if is_attribute else _OUTCOME
    if is_attribute:
        return -2.5
    if OUTCOMES.intersection(words) or words[0] in ("is", "has"):
        return 2
    # What happened to a case: returned, released, readmitted.
    return 1.25 if len(words[-1]) > 5 and words[-1].endswith("ed") else 0


def _value_points(column: Column, is_named: bool) -> float:
    """A column plainly named as the label stays it, so that its fault is explained."""
    unfit = -2.0 if is_named else -100.0
    known = column.known
    if not known.size or column.kind == "date":
        return unfit
    if column.kind == "text":
        return -2.5 if len(known) <= FEW_ROWS else unfit
    if column.is_numeric and (column.few_values(1000) is None or is_continuous(column)):
        return unfit
    sizes = column.sizes()
    count = len(sizes)
    if count == 1:
        return -1
    if count == len(known):
        return -2.5 if column.is_numeric else 0
    # Tables are often put together class by class.
    is_sorted = len(known) > FEW_ROWS and np.count_nonzero(np.diff(known)) == count - 1
    # Classes were often collected in equal numbers.
    is_designed = is_sorted or (len(known) > FEW_ROWS and 4 * sizes.max() <= 5 * sizes.min())
    bonus = 0.5 * bool(is_designed)
    if count == 2:
        return _TWO_VALUES
    if not column.is_numeric:
        return bonus + (2 if count <= 4 else 1.25 if count <= 20 else 0.5)
    if count > 12:
        return bonus - 1.5
    # The number of visits, or of children, thins out towards its top.
    thins_out = count > 3 and sizes.argmax() <= 1 and 5 * sizes[-1] < sizes.max()
    return bonus + (0 if thins_out or 2 * count > len(known) else 1.5)
