"""A fitted model with its preprocessing: everything that a prediction needs."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from linclass.codebook import Codebook
from linclass.core.arrays import Floats
from linclass.core.files import write_whole
from linclass.core.jobs import Job, Progress, complete
from linclass.core.matrix import Matrix, logits_of
from linclass.core.messages import InputError, Message, Note, quote, sentences
from linclass.core.options import options_of
from linclass.fit import FAMILIES, DecisionRule
from linclass.model.covariance import Covariance
from linclass.model.file import model_fields, model_text
from linclass.model.predictions import Predictions, refuse_if_too_many_answers
from linclass.model.sampling import Sampling
from linclass.read import Expected, ReadOptions, Source, Table, as_source, read_table, reading_rows
from linclass.read.writing import quoted_cell
from linclass.terms import ModelSpec

Rows = Source | Mapping[str, object]
"""A table, or one row as a value for each column's name."""
FEWEST_CASES = 5
"""What rests on fewer cases than this describes them, and is not to be passed on."""
_NUMBERS_PER_STEP = 2**20


@dataclass(frozen=True, eq=False)
class FittedModel:
    """What training and statistics both give, and what is saved, loaded and predicted with."""

    kind: str
    """The name of its family."""
    label: str
    classes: tuple[str, ...]
    threshold: float
    spec: ModelSpec
    encoded_coef: Floats
    """Outputs by terms, for the spec's matrix. `coef` has them in the data's own units."""
    encoded_intercept: Floats
    covariance: Covariance | None = None
    """Only the statistics' model has it."""
    sampling: Sampling = field(default_factory=Sampling)
    rare_product: str | None = None
    """A term from whose weights a few training rows can be read. It is not saved."""

    @property
    def rule(self) -> DecisionRule:
        return DecisionRule(FAMILIES[self.kind], len(self.classes), self.threshold)

    @property
    def codebook(self) -> Codebook | None:
        """Of the columns that it rests on. A model of an older format has none."""
        return self.spec.codebook

    @property
    def terms(self) -> tuple[str, ...]:
        return self.spec.names

    @property
    def output_names(self) -> tuple[str, ...]:
        """The class of each intercept. With shared slopes it is that class or a higher one."""
        names = self.classes[-len(self.encoded_coef) :]
        return tuple(f"≥ {it}" for it in names) if self.has_ties else names

    @property
    def coef_names(self) -> tuple[str, ...]:
        """What each row of `coef` speaks for."""
        return (f"{self.classes[0]} → {self.classes[-1]}",) if self.has_ties else self.output_names

    @property
    def has_ties(self) -> bool:
        """Whether several outputs share their slopes."""
        return self.rule.family.shares_slopes and len(self.encoded_coef) > 1

    @property
    def weights(self) -> Floats:
        """Outputs by terms, in the data's own units. Term 0 is the intercept."""
        coef, intercept = self.spec.scaling.to_own_units(self.encoded_coef, self.encoded_intercept)
        return np.column_stack([intercept, coef])

    @property
    def coef(self) -> Floats:
        """A row for each output, or one row if they share their slopes."""
        return self.rule.family.slopes(self.weights[:, 1:])

    @property
    def intercept(self) -> Floats:
        return self.weights[:, 0]

    @property
    def cut_points(self) -> Floats | None:
        """Of ordered classes: logit P(y ≤ k) is cut point k less w . x."""
        return -self.intercept if self.rule.family.shares_slopes else None

    def logits(self, X: Matrix) -> Floats:
        """Rows by outputs, for rows that are already encoded."""
        return logits_of(X, self.encoded_coef, self.encoded_intercept)

    @property
    def expected(self) -> Expected:
        """What the reader is told, so that it finds the header and keeps every row under it."""
        levels = {it.source.name: it.levels for it in self.spec.columns}
        return Expected(tuple(levels), self.spec.shape.header, levels)

    def predictions(self, rows: Rows, **reading: Any) -> Predictions:
        """`reading` takes the settings for reading a table, such as `sheet` or `decimal`."""
        for name in reading.keys() - options_of(ReadOptions):
            text = Message("Predicting takes no setting {name!r}.", name=name)
            raise InputError(text)
        if isinstance(rows, Mapping):
            table = _one_row(rows, self.spec, self.expected)
        else:
            table = complete(reading_rows(as_source(rows), ReadOptions(**reading), self.expected))
        return self.predict_table(table)

    def predict_table(self, table: Table) -> Predictions:
        return complete(self.predicting(table))

    def predicting(self, table: Table) -> Job[Predictions]:
        refuse_if_too_many_answers(table, len(self.classes))
        values, flags = yield from self.spec.reading(table)
        logits, intervals = (yield from self.logits_of_values(values)), None
        if self.covariance:
            intervals = np.empty((2, len(values), len(self.classes)))
            for start in range(0, len(values), step := self.covariance.rows_per_step):
                yield Progress(Message("Working out the intervals"), start / len(values))
                rows = slice(start, start + step)
                X = self.spec.encode(values[rows])
                intervals[:, rows] = self.covariance.intervals(X, logits[rows], self.rule)
        return Predictions(self.classes, self.rule, table, logits, flags, intervals)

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

    def _with_warnings(self, rows: Rows, reading: Mapping[str, Any]) -> Predictions:
        """Bare results cannot carry notes, so doubtful cells and rows raise warnings."""
        found = self.predictions(rows, **reading)
        for note in (*found.table.notes, *found.flags.notes):
            if note.warning or (note.rows and note.column is None):
                warnings.warn(note.message, stacklevel=3)
        return found

    def to_text(self) -> str:
        return model_text(vars(self))

    @classmethod
    def from_text(cls, text: str | bytes) -> "FittedModel":
        return cls(**model_fields(text))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_whole(path, self.to_text().encode())
        if note := self.saving_note:
            warnings.warn(note.message, stacklevel=2)

    @property
    def saving_note(self) -> Note | None:
        """What its file lacks, or gives away."""
        if self.rare_product:
            text = Message(
                "Fewer than {fewest} cases carry a part of {term}, so their values can be read "
                "from the saved model. Keep it as private as the table, or leave that product out.",
                fewest=FEWEST_CASES,
                term=quote(self.rare_product),
            )
            return Note("rare-product", text, warning=True)
        if not (self.covariance and self.covariance.disclosure):
            return None
        loss = Message("The model is saved without it, so its predictions have no intervals.")
        return Note("no-covariance", sentences(self.covariance.disclosure, loss), warning=True)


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
