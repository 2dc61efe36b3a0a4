"""What the statistics are computed on: complete rows, and categories less their reference level."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from linclass.arrays import Floats, Indices, Mask, distinct
from linclass.columns import ChosenRows, Column, Dataset
from linclass.experiment.chosen_test import tested_rows
from linclass.experiment.settings import Settings
from linclass.jobs import Working
from linclass.matrix import Matrix
from linclass.messages import (
    Fix,
    InputError,
    Message,
    Note,
    listed,
    quote,
    quoted_list,
    row_list,
    sentences,
)
from linclass.scoring.cases import can_be_counts
from linclass.terms import ModelSpec
from linclass.terms.learning import learning_spec
from linclass.terms.notes import ignored_term_notes
from linclass.terms.references import compare_with, exact_references, find_level
from linclass.terms.term import Term


@dataclass(frozen=True)
class Variable:
    """A column on the complete rows."""

    name: str
    values: Floats | Indices
    """Numbers, or indices into `levels`."""
    levels: tuple[str, ...] = ()
    """The levels that occur, with the reference first. Empty for a number column."""
    choices: tuple[str, ...] = ()
    """The same levels in their usual order."""
    terms: tuple[str, ...] = ()
    """The columns of the matrix that depend on it."""
    has_reference: bool = False

    @property
    def is_flag(self) -> bool:
        """Whether it is a number that is always 0 or 1."""
        parts = (self.values[:100], self.values)
        return not self.levels and all(((it == 0) | (it == 1)).all() for it in parts)


@dataclass(frozen=True)
class LeftOut:
    """Each row is counted once, under the first reason that applies."""

    column: str | None
    count: int
    is_weight: bool
    condition: str | None = None
    """If the rows are held out for meeting it."""

    @property
    def reason(self) -> str:
        if self.condition:
            return str(Message("held out"))
        if self.is_weight:
            return str(Message("no weight"))
        return str(Message("no value for {column}", column=quote(self.column or "")))

    @property
    def counted(self) -> Message:
        if self.condition:
            return Message(
                "{count:,} held out where {condition}", count=self.count, condition=self.condition
            )
        if self.is_weight:
            return Message("{count:,} with no weight", count=self.count)
        return Message(
            "{count:,} with no value for {column}",
            count=self.count,
            column=quote(self.column or ""),
        )

    def to_json(self) -> dict[str, object]:
        return {"reason": self.reason, "column": self.column, "count": self.count}


@dataclass(frozen=True)
class EncodedRows:
    """The matrix of some rows. It is made a piece at a time, and never kept."""

    dataset: Dataset
    spec: ModelSpec
    rows: Indices

    def __len__(self) -> int:
        return len(self.rows)

    def values(self, rows: slice) -> Floats:
        return self.spec.values_of(self.dataset, self.rows[rows])

    def take(self, rows: slice) -> Matrix:
        return self.spec.encode(self.values(rows))


@dataclass(frozen=True)
class CompleteRows:
    label: Variable
    features: list[Variable]
    spec: ModelSpec
    rows: Indices
    weights: Floats | None
    groups: Indices | None
    left_out: list[LeftOut]
    notes: list[Note]
    references: dict[str, str]
    """The user's choices, under the columns' exact names."""


def completing_rows(dataset: Dataset, settings: Settings) -> Working[CompleteRows]:
    targets = dataset.targets()
    assert dataset.label is not None  # targets() refuses a table without one
    references = exact_references(dataset, settings.reference)
    if dataset.test_rows is not None:
        tested_rows(dataset, targets)  # It refuses a condition that leaves nothing on one side.
    complete, left_out = _find_complete(dataset)
    used = complete[targets.rows]
    rows, y = targets.rows[used], targets.y[used]

    notes = [_left_out_note(dataset, left_out, complete)] if left_out else []
    if len(distinct(y)) < 2:
        need = Message("Statistics need complete rows from at least two classes.")
        raise InputError(sentences(need, notes[0].text), *notes[0].offers)
    label = _category(dataset.label.name, y, targets.classes, references)
    features = [
        Variable(each.name, each.values[rows] if left_out else each.values)
        if each.is_numeric
        else _category(each.name, each.values[rows], each.levels, references)
        for each in dataset.features
    ]
    if lost := [name for name in targets.classes if name not in label.levels]:
        message = Message(
            "The model omits {classes}, for want of a complete row.", classes=quoted_list(lost)
        )
        notes.append(Note("class-left-out", message, label.name, warning=True))
    weights = None if targets.weights is None else targets.weights[used]
    groups = None if targets.groups is None else targets.groups[used]
    if weights is not None and targets.is_sampled:
        # Their scale means nothing. With each row a group of its own, the errors are a survey's.
        weights = weights / weights.mean()
        groups = rows if groups is None else groups
    # Estimates are in the data's own units, and the degree is for drawing boundaries.
    options = replace(settings, degree=1, standardize=False)
    counts = weights if can_be_counts(weights) else None
    chosen = ChosenRows(dataset, rows)
    spec = yield from learning_spec(chosen, options, counts, with_references=True)
    using = terms_by_column(spec)
    features = [_within(using[feature.name], feature) for feature in features]
    notes += ignored_term_notes(dataset)
    return CompleteRows(label, features, spec, rows, weights, groups, left_out, notes, references)


def terms_by_column(spec: ModelSpec) -> dict[str, list[Term]]:
    using: dict[str, list[Term]] = {column.name: [] for column in spec.columns}
    for term in spec.terms:
        for name in term.columns:
            using[name].append(term)
    return using


def _within(terms: list[Term], feature: Variable) -> Variable:
    own = (factor for term in terms for factor in term.factors if factor.column == feature.name)
    return replace(
        feature,
        terms=tuple(name for term in terms for name in term.names),
        has_reference=any(len(factor.names()) < len(feature.levels) for factor in own),
    )


def _needed(dataset: Dataset) -> list[Column]:
    return list(filter(None, [dataset.label, dataset.weight, *dataset.features]))


def _lacking(column: Column) -> Mask:
    return ~(column.values > 0) if column.role == "weight" else column.blank


def _find_complete(dataset: Dataset) -> tuple[Mask, list[LeftOut]]:
    complete, left_out = np.ones(dataset.table.row_count, bool), []
    if dataset.test_rows is not None:
        complete &= ~dataset.test_rows
        held = int(np.count_nonzero(dataset.test_rows))
        left_out.append(LeftOut(None, held, False, dataset.choices.test_where))
    for column in _needed(dataset):
        lacking = _lacking(column)
        if count := int(np.count_nonzero(complete & lacking)):
            left_out.append(LeftOut(column.name, count, column.role == "weight"))
        complete &= ~lacking
    return complete, left_out


def _left_out_note(dataset: Dataset, left_out: list[LeftOut], complete: Mask) -> Note:
    dropped = np.flatnonzero(~complete)
    numbers = dataset.table.row_numbers(dropped)
    message = Message(
        "Statistics leave out {count:,} of {total:,} rows ({rows}): {reasons}.",
        count=len(dropped),
        total=len(complete),
        rows=row_list(numbers, len(dropped)),
        reasons=listed([each.counted for each in left_out]),
    )
    fixes = []
    lacks = np.array([_lacking(column)[dropped] for column in _needed(dataset)]).sum(axis=0)
    if dataset.test_rows is not None:
        lacks += dataset.test_rows[dropped]
    regained = {it: np.count_nonzero(it.blank[dropped] & (lacks == 1)) for it in dataset.features}
    worst = max(regained, key=regained.__getitem__)
    if regained[worst] and len(dataset.features) > 1:
        label = Message("Leave out {name}", name=quote(worst.name))
        fixes.append(Fix(label, {"ignore": (*dataset.choices.ignore, worst.name)}))
    most = sum(it.count for it in left_out if not it.condition) > len(complete) - len(dropped)
    return Note("rows-left-out", message, rows=numbers, warning=most, offers=fixes)


def _category(
    name: str, values: Indices, levels: tuple[str, ...], references: Mapping[str, str]
) -> Variable:
    order = distinct(values).tolist()
    choices = tuple(levels[index] for index in order)
    wanted = references.get(name, choices[0])
    found = find_level(wanted, choices)
    if found is None:
        raise InputError(
            Message(
                "No complete row has {level} in column {name}, so it cannot be the reference. "
                "The levels are {levels}.",
                level=quote(wanted),
                name=quote(name),
                levels=quoted_list(choices),
            ),
            compare_with(choices[0], name, references),
        )
    order.insert(0, order.pop(found))
    positions = np.zeros(len(levels), np.intp)
    positions[order] = np.arange(len(order))
    return Variable(name, positions[values], tuple(levels[index] for index in order), choices)
