"""A table whose columns each have a kind and a role."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from linclass.codebook.choices import ColumnChoices, added_to
from linclass.codebook.codebook import Codebook
from linclass.codebook.column import Column
from linclass.codebook.left_out import left_out_text, use_columns
from linclass.codebook.order import as_levels
from linclass.codebook.rows import source_of
from linclass.codebook.targets import Targets, find_targets, stratum_codes
from linclass.codebook.trials import trials_offers
from linclass.core.arrays import Indices, Mask
from linclass.core.messages import InputError, Message, Note, quote, sentences
from linclass.read.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    """Everything that training and statistics start from."""

    table: Table
    """Its rows are the columns' rows. With trials, a row of the file is up to two of them."""
    codebook: Codebook
    columns: tuple[Column, ...]
    """The table's, then an indicator for each option of a multiple-choice column."""
    notes: tuple[Note, ...]
    """The table's notes, then those on its columns."""
    choices: ColumnChoices
    test_rows: Mask | None = None
    """Those that meet `choices.test_where`, if it is given."""
    uncounted: tuple[Column, ...] = ()
    """With trials, the columns before the events became classes."""

    @property
    def source_columns(self) -> tuple[Column, ...]:
        """The columns as the user knows them."""
        return self.uncounted or self.columns

    @property
    def source(self) -> Table:
        """The table as it was read, with each row once and none left out by choice."""
        return source_of(self.table)

    @property
    def label(self) -> Column | None:
        return next((column for column in self.columns if column.role == "label"), None)

    @property
    def weight(self) -> Column | None:
        return next((column for column in self.columns if column.role == "weight"), None)

    @property
    def is_sampled(self) -> bool:
        """Whether each row is one observed case, whatever its weight."""
        return self.weight is not None and self.codebook.is_sampled

    @property
    def group(self) -> Column | None:
        return next((column for column in self.columns if column.role == "group"), None)

    @property
    def strata(self) -> Column | None:
        return next((column for column in self.columns if column.role == "strata"), None)

    @property
    def features(self) -> list[Column]:
        return [column for column in self.columns if column.role == "feature"]

    @property
    def questions(self) -> list[Note]:
        """Those that are open. Until they are answered, the table stands as they say first."""
        return [note for note in self.notes if note.asks]

    def rows_in_file(self, rows: Indices | Mask) -> int:
        """How many of the file's rows these are."""
        return int(np.count_nonzero(np.bincount(self.table.grid_rows[rows])))

    def codebook_text(self, references: Mapping[str, str]) -> str:
        """The file that repeats a run: with its unused options, and each reference level first."""
        entries, positive = {it.name: it for it in self.codebook.entries}, self.codebook.positive
        unused = [it.tick for it in self.columns if it.tick and not it.is_used]
        for name in {it.column for it in unused}:
            options = tuple(it.option for it in unused if it.column == name)
            entries[name] = replace(entries[name], ignored_options=options)
        chosen = {self.table.find(name): level for name, level in references.items()}
        for at, column in enumerate(self.columns):
            if (
                at not in chosen
                or (first := as_levels([chosen[at]], column)[0]) not in column.levels
            ):
                continue
            levels = (first, *(it for it in column.levels if it != first))
            if column.role == "label" and len(levels) == 2:
                positive = levels[1]
            elif levels != column.levels:
                entries[column.name] = replace(
                    entries[column.name], levels=levels, is_ordered=False
                )
        return replace(self.codebook, entries=tuple(entries.values()), positive=positive).to_text()

    def targets(self) -> Targets:
        return self._targets

    @cached_property
    def _targets(self) -> Targets:
        if len(self.columns) == 1:
            raise InputError(
                Message(
                    "The table has only one column, {column}. It needs a label and at least one "
                    "feature. If it should have more, check the separator.",
                    column=quote(self.columns[0].name),
                )
            )
        if self.label is None:
            raise self._no_label()
        positive = self.codebook.positive
        try:
            targets = find_targets(self.table, self.label, self.weight, self.group, positive)
        except InputError as error:
            counted = [] if self.weight else trials_offers(self.label, self.columns)
            offers = added_to(self.choices, [*counted, *error.offers])
            raise InputError(error.text, *offers) from None
        if not self.features:
            raise self._no_features()
        strata = stratum_codes(self.table, self.strata, targets.rows) if self.strata else None
        return replace(targets, is_sampled=self.is_sampled, strata=strata)

    def _no_label(self) -> InputError:
        last = quote(self.columns[-1].name)
        return InputError(
            sentences(
                Message(
                    "No column looks like a label, which holds a few classes such as yes and no."
                ),
                Message("The last one, {column}, is a continuous measurement.", column=last)
                if self.columns[-1].kind == "number"
                else Message("The last one, {column}, does not either.", column=last),
                Message("Choose the label, or add one."),
            )
        )

    def _no_features(self) -> InputError:
        unused = [(it.name, it.reason) for it in self.columns if it.role == "ignored" and it.reason]
        text = sentences(
            Message("No column is left to predict the label from."),
            *(left_out_text(reason, [name]) for name, reason in unused[:3]),
        )
        offers = [use_columns([name]) for name, _ in unused[:3]]
        return InputError(text, *added_to(self.choices, offers))

    def to_json(self) -> dict[str, object]:
        return {
            "rows": self.source.row_count,
            "label": self.label.name if self.label else None,
            "form": asdict(self.table.form),
            "notes": [note.to_json() for note in self.notes],
            "columns": [column.to_json() for column in self.source_columns],
        }
