"""Which column is the label: plain from its name or its place, or else asked."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linclass.codebook import Column
from linclass.core.arrays import distinct
from linclass.core.messages import (
    Fix,
    Message,
    Note,
    question,
    quote,
    quoted_list,
)
from linclass.guess.names import ATTRIBUTES, OUTCOMES, PREDICTORS
from linclass.guess.unused import FEW_ROWS
from linclass.read.table import Table
from linclass.read.vocabulary import LABELS, is_label_name, name_words

_MOST_ANSWERS = 6
_MOST_COMPARED = 50
_ATTRIBUTE, _SILENT, _HINT, _OUTCOME, _LABEL = range(-1, 4)
"""What a name may say, from "sex" through "is_late" and "survived" to "label"."""


class _Candidate(NamedTuple):
    """They compare in the order of these fields."""

    named: int
    is_no_attribute: bool
    is_at_an_end: bool
    fitness: int
    hinted: bool
    position: int

    @property
    def is_last(self) -> bool:
        return self.is_at_an_end and self.position > 0


def guess_label(columns: Sequence[Column], taken: Collection[str], table: Table) -> Note | None:
    """A note or a question on the likeliest column that is not `taken`."""
    found = _candidates(columns, table)
    if not found or next(iter(found)) in taken:
        found = _candidates([it for it in columns if it.name not in taken], table)
    names = [it for it in found if it not in taken]
    if not names:
        return None
    if _is_plain(names[0], [found[it] for it in names], table):
        text = Message("Column {column} is taken as the label.", column=quote(names[0]))
        return Note("label-guess", text, names[0])
    names = names[:_MOST_ANSWERS]
    text = Message(
        "Which column is the label? It could be any of {candidates}.", candidates=quoted_list(names)
    )
    answers = [Fix(Message("Predict {column}", column=quote(it)), {"label": it}) for it in names]
    return question("label-guess", text, answers, names[0])


def _is_plain(name: str, candidates: Sequence[_Candidate], table: Table) -> bool:
    """Whether the first has no rival."""
    best, *others = candidates
    is_last = name == table.names[-1]
    # A worked example, or a table with no header, has its label last by custom.
    if not others or (is_last and (name in table.unnamed or table.row_count <= FEW_ROWS)):
        return True
    if not best.is_no_attribute or not (best.is_at_an_end or best.named):
        return False
    return sum(_rivalry(it, best) for it in others) < 2


def _rivalry(other: _Candidate, best: _Candidate) -> int:
    """2 for a rival, and 1 for a yes or no amid the table, as most tables have one."""
    if not other.is_no_attribute and (
        best.named or (best.is_last and best.fitness >= other.fitness)
    ):
        return 0
    if other.named and (other.named >= best.named or not best.is_last):
        return 2
    holds_classes = best.fitness >= (1 if best.is_last else 2)
    if best.named and holds_classes and (best.is_at_an_end or best.named == _LABEL):
        is_sure = best.named == _LABEL and best.fitness == 3
        return 2 * (other.is_last and other.fitness == 3 and not is_sure)
    if other.fitness < min(best.fitness, 2) and not other.hinted:
        return 0
    if best.fitness < 3 or not best.is_at_an_end or other.hinted or other.is_last:
        return 2
    return 0 if best.hinted and best.is_last else (other.fitness == 3) * (1 + other.is_at_an_end)


def _candidates(columns: Sequence[Column], table: Table) -> dict[str, _Candidate]:
    """By name, the likeliest first."""
    if table.form.label_sheet and columns and columns[-1].name == table.names[-1]:
        columns = columns[-1:]
        return {columns[0].name: _Candidate(_LABEL, True, True, 3, True, 0)}
    # A row number before the first column, or a remark after the last, does not move them inward.
    is_short = table.row_count <= FEW_ROWS
    proper = [it for it in columns if it.reason is None or _is_named_as_label(it, table)]
    last = (
        columns[-1:] if columns and columns[-1].reason in ("constant", is_short and "text") else []
    )
    found: dict[str, _Candidate] = {}
    for position, column in enumerate([*proper, *(it for it in last if it not in proper)]):
        said, is_last = _name_says(column, table), position >= len(proper) - 1
        if column.name.casefold() == "class" and not is_last and _fitness(proper[-1], 2) == 3:
            said = _HINT  # Before a yes or no, it may be a pupil's.
        if is_last or position == 0 or said > _SILENT:
            fitness = _fitness(column, 1000)
        elif position < _MOST_COMPARED:  # It can only be a rival, which some of its rows show.
            fitness = _fitness(
                replace(column, values=column.values[:: 1 + table.row_count // 2000]), 20
            )
        else:
            continue
        # A column that is plainly meant as the label stays it, so that its fault is explained.
        is_custom = column.name in table.unnamed or column.kind == "text" or not found
        is_meant = said == _LABEL or (column in last and is_custom)
        if fitness >= 0 or is_meant:
            is_by_custom = is_last and (column.name in table.unnamed or is_short)
            is_by_custom = is_by_custom and (
                not column.is_numeric or column.sizes().max(initial=0) > 1
            )
            named = said if said >= _OUTCOME else int(is_by_custom and said != _ATTRIBUTE)
            if column in last and column.name in table.unnamed:
                named = _OUTCOME
            is_at_an_end = is_last or (position == 0 and fitness > 0)
            found[column.name] = _Candidate(
                named, said != _ATTRIBUTE, is_at_an_end, fitness, said == _HINT, position
            )
    return dict(sorted(found.items(), key=lambda it: it[1], reverse=True))


def _is_named_as_label(column: Column, table: Table) -> bool:
    """An outcome may be written at the last visit only."""
    is_sparse = column.reason == "mostly-blank"
    return is_label_name(column.name) or (is_sparse and _name_says(column, table) > _SILENT)


def _name_says(column: Column, table: Table) -> int:
    words, folded = name_words(column.name), column.name.casefold()
    if not words or column.name in table.unnamed:
        return _SILENT
    if folded == "y" and table.find("x") is not None and column.name != table.names[-1]:
        return _SILENT  # Beside x, and before another column, it is a coordinate.
    is_last_class = folded == "class" and column.name == table.names[-1]
    if (
        words[-1] == "class"
        and not is_last_class
        and not OUTCOMES.isdisjoint(map(str.casefold, table.names))
    ):
        return _SILENT  # Beside "survived", it is a passenger's class.
    if is_label_name(column.name):
        return _LABEL
    if not ATTRIBUTES.isdisjoint(words) or folded in PREDICTORS:
        return _ATTRIBUTE
    if words[-1] in LABELS or folded in OUTCOMES:
        return _OUTCOME
    has_happened = len(words[-1]) > 5 and words[-1].endswith("ed")
    is_asked = words[0] in ("is", "has", "would", "will")
    return _HINT if has_happened or is_asked or OUTCOMES.intersection(words) else _SILENT


def _fitness(column: Column, most: int) -> int:
    """3 for two values, 2 for a few words, 1 for more or for codes, 0 for many, -1 for none."""
    values = column.few_values(most) if column.kind in ("number", "category") else None
    if values is None or len(values) < 2 or (column.is_numeric and is_continuous(column)):
        return -1
    if column.is_numeric and len(values) > 12 and values[-1] - values[0] > 2 * len(values):
        return -1  # Codes for classes lie close together.
    if column.is_numeric and len(values) == len(column.known):
        return 0
    if len(values) == 2:
        return 3
    if not column.is_numeric:
        return 2 if len(values) <= 4 else int(len(values) <= 20)
    return int(len(values) <= 12 and 2 * len(values) <= len(column.known))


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
