"""A trained model with its preprocessing: everything that a prediction needs."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from linclass.arrays import Floats, Indices
from linclass.columns import Flags
from linclass.experiment.files import write_whole
from linclass.experiment.memory import refuse_if_too_many_answers
from linclass.experiment.model_file import model_fields, model_text
from linclass.experiment.sampling import Sampling
from linclass.experiment.sources import as_source
from linclass.fit import FAMILIES, DecisionRule
from linclass.jobs import Job, Progress, complete
from linclass.matrix import Matrix, logits_of
from linclass.messages import InputError, Message, Note, sentences
from linclass.options import options_of
from linclass.read import Expected, ReadOptions, Source, Table, read_table
from linclass.read.writing import csv_lines, quoted_cell
from linclass.terms import ModelSpec

if TYPE_CHECKING:
    from linclass.inference.uncertainty import Uncertainty

Rows = Source | Mapping[str, object]
"""A table, or one row as a value for each column's name."""
_NUMBERS_PER_STEP = 2**20
_CELLS_PER_STEP = 2**15


@dataclass(frozen=True, eq=False)
class Model:
    """What is saved, loaded and predicted with."""

    kind: str
    """The name of its family."""
    label: str
    classes: tuple[str, ...]
    threshold: float
    spec: ModelSpec
    encoded_coef: Floats
    """Outputs by terms, for the spec's matrix. `coef` has them in the data's own units."""
    encoded_intercept: Floats
    uncertainty: "Uncertainty | None" = None
    """Only the statistics' model has it."""
    sampling: Sampling = field(default_factory=Sampling)

    @property
    def rule(self) -> DecisionRule:
        return DecisionRule(FAMILIES[self.kind], len(self.classes), self.threshold)

    @property
    def terms(self) -> tuple[str, ...]:
        return self.spec.names

    @property
    def output_names(self) -> tuple[str, ...]:
        """The class of each row of `coef`."""
        return self.classes[-len(self.encoded_coef) :]

    @property
    def coef(self) -> Floats:
        return self.spec.scaling.to_own_units(self.encoded_coef, self.encoded_intercept)[0]

    @property
    def intercept(self) -> Floats:
        return self.spec.scaling.to_own_units(self.encoded_coef, self.encoded_intercept)[1]

    def logits(self, X: Matrix) -> Floats:
        """Rows by outputs, for rows that are already encoded."""
        return logits_of(X, self.encoded_coef, self.encoded_intercept)

    @property
    def expected(self) -> Expected:
        """What the reader is told, so that it finds the header and keeps every row under it."""
        return Expected(tuple(it.name for it in self.spec.columns), self.spec.shape.header)

    def predictions(self, rows: Rows, **reading: Any) -> "Predictions":
        """`reading` takes the settings for reading a table, such as `sheet` or `decimal`."""
        for name in reading.keys() - options_of(ReadOptions):
            text = Message("Predicting takes no setting {name!r}.", name=name)
            raise InputError(text)
        if isinstance(rows, Mapping):
            table = _one_row(rows, self.spec, self.expected)
        else:
            table = read_table(as_source(rows), ReadOptions(**reading), self.expected)
        return self.predict_table(table)

    def predict_table(self, table: Table) -> "Predictions":
        return complete(self.predicting(table))

    def predicting(self, table: Table) -> "Job[Predictions]":
        refuse_if_too_many_answers(table, len(self.classes))
        values, flags = yield from self.spec.reading(table)
        logits, intervals = (yield from self.logits_of_values(values)), None
        if self.uncertainty:
            intervals = np.empty((2, len(values), len(self.classes)))
            for start in range(0, len(values), step := self.uncertainty.rows_per_step):
                yield Progress(Message("Working out the intervals"), start / len(values))
                rows = slice(start, start + step)
                X = self.spec.encode(values[rows])
                intervals[:, rows] = self.uncertainty.intervals(X, logits[rows], self.rule)
        return Predictions(self, table, logits, flags, intervals)

    def logits_of_values(self, values: Floats) -> Job[Floats]:
        logits = np.empty((len(values), len(self.encoded_coef)))
        step = max(256, _NUMBERS_PER_STEP // len(self.terms))
        for start in range(0, len(values), step):
            yield Progress(Message("Predicting"), start / len(values))
            rows = slice(start, start + step)
            logits[rows] = self.logits(self.spec.encode(values[rows]))
        return logits

    def predict(self, rows: Rows, **reading: Any) -> list[str]:
        return self._with_warnings(rows, reading).predicted

    def predict_proba(self, rows: Rows, **reading: Any) -> Floats:
        """Rows by classes, in the order of `classes`."""
        return self._with_warnings(rows, reading).probabilities

    def _with_warnings(self, rows: Rows, reading: Mapping[str, Any]) -> "Predictions":
        """Bare results cannot carry notes, so doubtful cells and rows raise warnings."""
        found = self.predictions(rows, **reading)
        for note in (*found.table.notes, *found.flags.notes):
            if note.warning or (note.rows and note.column is None):
                warnings.warn(note.message, stacklevel=3)
        return found

    def to_text(self) -> str:
        return model_text(vars(self))

    @classmethod
    def from_text(cls, text: str | bytes) -> "Model":
        return cls(**model_fields(text))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_whole(path, self.to_text().encode())
        if note := self.saving_note:
            warnings.warn(note.message, stacklevel=2)

    @property
    def saving_note(self) -> Note | None:
        """What its file lacks."""
        if not (self.uncertainty and self.uncertainty.disclosure):
            return None
        loss = Message("The model is saved without it, so its predictions have no intervals.")
        return Note("no-covariance", sentences(self.uncertainty.disclosure, loss), warning=True)


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's answers for the rows of a new table."""

    model: Model
    table: Table
    logits: Floats
    flags: Flags
    intervals: Floats | None = None
    """2 x rows x classes: the probabilities' 95% lows and highs, if the model has a covariance."""

    @cached_property
    def class_indices(self) -> Indices:
        return self.model.rule.predict(self.logits)

    @property
    def predicted(self) -> list[str]:
        return [self.model.classes[index] for index in self.class_indices.tolist()]

    @property
    def probabilities(self) -> Floats:
        return self.model.rule.probabilities(self.logits)

    @property
    def outputs(self) -> Floats:
        """The raw outputs: for one-vs-rest, the sigmoids before they are made to sum to 1."""
        return self.model.rule.outputs(self.logits)

    @property
    def names(self) -> list[str]:
        """The input's columns, the predicted class, a number for each class, and any flags."""
        stem = "p" if self.model.rule.has_probabilities else "output"
        added = ["predicted", *(f"{stem}({name})" for name in self.model.classes)]
        if self.intervals is not None:
            added += [f"{end}({name})" for name in self.model.classes for end in ("low", "high")]
        names = list(self.table.names)
        for name in added + ["flags"] * bool(self.flags.found):
            # Predicting from a file of earlier predictions must not leave two of one name.
            while name in names:
                name += " (new)"
            names.append(name)
        return names

    def rows(self, limit: int | None = None) -> Iterator[list[object]]:
        logits = self.logits[:limit]
        winners, numbers = self.model.rule.predict(logits), self._numbers(slice(limit))
        doubts = self.flags.wordings(0, len(logits))
        for index, cells in enumerate(self.table.rows(limit)):
            flags = [doubts[index]] * bool(self.flags.found)
            yield [*cells, self.model.classes[winners[index]], *numbers[index].tolist(), *flags]

    def writing_csv(self, write: Callable[[bytes], object]) -> Job[None]:
        """Hands `write` the CSV as UTF-8, some whole lines at a time."""
        from linclass.read import cell_block as blocks

        names, rule, count = self.names, self.model.rule, len(self.logits)
        write(csv_lines(blocks.text_cells(names, len(names))))
        classes = blocks.text_cells(self.model.classes)
        step = max(32, _CELLS_PER_STEP // len(names))
        for start in range(0, count, step):
            yield Progress(Message("Writing the predictions"), start / count)
            rows = slice(start, min(start + step, count))
            parts = [
                blocks.table_cells(self.table, rows),
                blocks.level_cells(classes, rule.predict(self.logits[rows])),
                blocks.number_cells(self._numbers(rows)),
            ]
            if self.flags.found:
                parts.append(blocks.text_cells(self.flags.wordings(rows.start, rows.stop)))
            write(csv_lines(blocks.side_by_side(parts)))

    def _numbers(self, rows: slice) -> Floats:
        amounts = self.model.rule.amounts(self.logits[rows])
        if self.intervals is None:
            return amounts
        ends = self.intervals[:, rows].transpose(1, 2, 0)
        return np.hstack([amounts, ends.reshape(len(amounts), 2 * amounts.shape[1])])

    def to_csv(self) -> str:
        parts: list[str] = []
        complete(self.writing_csv(lambda lines: parts.append(lines.decode())))
        return "".join(parts)


def _one_row(row: Mapping[str, object], spec: ModelSpec, expected: Expected) -> Table:
    numbers = {it.name.casefold(): it for it in spec.columns if it.kind == "number"}

    def cell(name: str, value: object) -> str:
        if isinstance(value, Real) and (source := numbers.get(name.casefold())):
            return source.spell(float(value))
        return "" if value is None else str(value)

    cells = {name: cell(name, value) for name, value in row.items()}
    lines = (
        "\t".join(quoted_cell(text, "\t") or '""' for text in line)
        for line in (cells, cells.values())
    )
    return read_table("\n".join(lines), ReadOptions(separator="\t", header=True), expected)
