"""A model's answers for new rows, and their CSV."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.codebook import Flags
from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Job, Progress, complete
from linclass.core.messages import Message
from linclass.fit import DecisionRule
from linclass.read import Table
from linclass.read.writing import csv_lines
from linclass.terms.size import check_memory, table_bytes

_CELLS_PER_STEP = 2**15
# A prediction's logit, and its probability as text, in the CSV's pieces and in the whole.
BYTES_PER_ANSWER = 8 + 2 * 17


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's answers for the rows of a new table."""

    classes: tuple[str, ...]
    rule: DecisionRule
    table: Table
    logits: Floats
    flags: Flags
    intervals: Floats | None = None
    """2 x rows x classes: the probabilities' 95% lows and highs, if the model has a covariance."""

    @cached_property
    def class_indices(self) -> Indices:
        return self.rule.predict(self.logits)

    @property
    def predicted(self) -> list[str]:
        return [self.classes[index] for index in self.class_indices.tolist()]

    @property
    def probabilities(self) -> Floats:
        return self.rule.probabilities(self.logits)

    @property
    def outputs(self) -> Floats:
        """The raw outputs: for one-vs-rest, the sigmoids before they are made to sum to 1."""
        return self.rule.outputs(self.logits)

    @property
    def names(self) -> list[str]:
        """The input's columns, the predicted class, a number for each class, and any flags."""
        stem = "p" if self.rule.has_probabilities else "output"
        added = ["predicted", *(f"{stem}({name})" for name in self.classes)]
        if self.intervals is not None:
            added += [f"{end}({name})" for name in self.classes for end in ("low", "high")]
        names = list(self.table.names)
        for name in added + ["flags"] * bool(self.flags.found):
            # Predicting from a file of earlier predictions must not leave two of one name.
            while name in names:
                name += " (new)"
            names.append(name)
        return names

    def rows(self, limit: int | None = None) -> Iterator[list[object]]:
        logits = self.logits[:limit]
        winners, numbers = self.rule.predict(logits), self._numbers(slice(limit))
        doubts = self.flags.wordings(0, len(logits))
        for index, cells in enumerate(self.table.rows(limit)):
            flags = [doubts[index]] * bool(self.flags.found)
            yield [*cells, self.classes[winners[index]], *numbers[index].tolist(), *flags]

    def writing_csv(self, write: Callable[[bytes], object]) -> Job[None]:
        """Hands `write` the CSV as UTF-8, some whole lines at a time."""
        from linclass.read import cell_block as blocks

        names, rule, count = self.names, self.rule, len(self.logits)
        write(csv_lines(blocks.text_cells(names, len(names))))
        classes = blocks.text_cells(self.classes)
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
        amounts = self.rule.amounts(self.logits[rows])
        if self.intervals is None:
            return amounts
        ends = self.intervals[:, rows].transpose(1, 2, 0)
        return np.hstack([amounts, ends.reshape(len(amounts), 2 * amounts.shape[1])])

    def to_csv(self) -> str:
        parts: list[str] = []
        complete(self.writing_csv(lambda lines: parts.append(lines.decode())))
        return "".join(parts)


def refuse_if_too_many_answers(table: Table, class_count: int) -> None:
    needed = table_bytes(table) + BYTES_PER_ANSWER * table.row_count * class_count
    check_memory(needed, table, Message("Predict fewer rows at a time."))
