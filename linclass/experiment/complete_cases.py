"""Complete cases: statistics leave out each row that has a blank, where training imputes it."""

from dataclasses import dataclass, replace

import numpy as np

from linclass.codebook import Column, Dataset, Targets
from linclass.core.arrays import Mask
from linclass.core.messages import (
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
from linclass.experiment.settings import Settings
from linclass.experiment.variables import category
from linclass.terms.references import exact_references


@dataclass(frozen=True)
class Exclusion:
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


def complete_targets(dataset: Dataset, targets: Targets, settings: Settings) -> Targets:
    """The complete rows and any test rows, with the reference class first."""
    assert dataset.label is not None  # There would be no targets without one.
    complete, left_out = find_complete(dataset)
    is_fitted, notes = complete[targets.rows], []
    if left_out:
        notes.append(_left_out_note(dataset, left_out, complete))
    if np.count_nonzero(np.bincount(targets.y[is_fitted])) < 2:
        need = Message("Statistics need complete rows from at least two classes.")
        empty = {it.name for it in _needed(dataset) if it.blank.all()}
        causes = (it.text for it in dataset.notes if it.kind == "stray-word" and it.column in empty)
        raise InputError(sentences(need, notes[0].text, *causes), *notes[0].offers)
    references = exact_references(dataset, settings.reference)
    classes = category(dataset.label.name, targets.y[is_fitted], targets.classes, references).levels
    if lost := [name for name in targets.classes if name not in classes]:
        message = Message(
            "The model omits {classes}, for want of a complete row.", classes=quoted_list(lost)
        )
        notes.append(Note("class-left-out", message, dataset.label.name, warning=True))

    kept = is_fitted if dataset.test_rows is None else is_fitted | dataset.test_rows[targets.rows]
    new_index = np.array([classes.index(it) if it in classes else -1 for it in targets.classes])
    if ((y := new_index.astype(np.intp)[targets.y[kept]]) < 0).any():
        raise InputError(Message("The held-out rows have a class that no complete row has."))
    weights = targets.weights
    if weights is not None and targets.is_sampled:
        weights = weights / weights[is_fitted].mean()  # Their scale means nothing.
    return replace(
        targets,
        classes=classes,
        rows=targets.rows[kept],
        y=y,
        weights=None if weights is None else weights[kept],
        groups=None if targets.groups is None else targets.groups[kept],
        notes=tuple(notes),
    )


def _needed(dataset: Dataset) -> list[Column]:
    return list(filter(None, [dataset.label, dataset.weight, *dataset.features]))


def _lacking(column: Column) -> Mask:
    return ~(column.values > 0) if column.role == "weight" else column.blank


def find_complete(dataset: Dataset) -> tuple[Mask, list[Exclusion]]:
    """Which of the table's rows are fitted, and why the others are not."""
    complete, left_out = np.ones(dataset.table.row_count, bool), []
    if dataset.test_rows is not None:
        complete &= ~dataset.test_rows
        held = dataset.rows_in_file(dataset.test_rows)
        left_out.append(Exclusion(None, held, False, dataset.choices.test_where))
    for column in _needed(dataset):
        lacking = _lacking(column)
        if count := dataset.rows_in_file(complete & lacking):
            left_out.append(Exclusion(column.name, count, column.role == "weight"))
        complete &= ~lacking
    return complete, left_out


def _left_out_note(dataset: Dataset, left_out: list[Exclusion], complete: Mask) -> Note:
    dropped = np.flatnonzero(~complete)
    in_file = dropped[np.diff(dataset.table.grid_rows[dropped], prepend=-1) != 0]
    numbers = dataset.table.row_numbers(in_file)
    total = dataset.rows_in_file(complete) + len(in_file)
    message = Message(
        "Statistics leave out {count:,} of {total:,} rows ({rows}): {reasons}.",
        count=len(in_file),
        total=total,
        rows=row_list(numbers, len(in_file)),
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
    most = sum(it.count for it in left_out if not it.condition) > total - len(in_file)
    return Note("rows-left-out", message, rows=numbers, warning=most, offers=fixes)
