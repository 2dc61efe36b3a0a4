"""Which columns are the label, the weight and the group, where nobody has said."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from linclass.codebook import Column, ColumnChoices
from linclass.codebook.choices import ROLE_SETTINGS
from linclass.core.messages import (
    InputError,
    Message,
    Note,
)
from linclass.guess.counts import counts_note, possible_counts, trials_question
from linclass.guess.groups import guess_group, is_named_group
from linclass.guess.label import guess_label
from linclass.guess.survey import survey_note
from linclass.read.table import Table
from linclass.read.vocabulary import is_label_name


def guess_roles(
    columns: Sequence[Column], table: Table, said: ColumnChoices, wanted: Collection[str]
) -> tuple[ColumnChoices, list[Note]]:
    """The choices with each guess and first answer in them. `wanted` columns take no role."""
    guessing = _Guessing(columns, table, said, wanted)
    guessing.take(survey_note([it for it in guessing.unclaimed() if it.reason != "constant"], said))
    guessing.trials()
    guessing.counts()
    guessing.label_and_group()
    return guessing.said, sorted(guessing.notes, key=lambda it: it.kind != "label-guess")


@dataclass
class _Guessing:
    columns: Sequence[Column]
    table: Table
    said: ColumnChoices
    wanted: Collection[str]
    notes: list[Note] = field(default_factory=list)

    def take(self, note: Note | None, setting: str | None = None) -> None:
        """A question's first answer, or else the note's column for this setting."""
        if note:
            self.notes.append(note)
            plain = {setting: note.column} if setting else {}
            settings: Mapping[str, Any] = note.offers[0].settings if note.asks else plain
            self.said = replace(self.said, **settings)

    def without_role(self) -> list[Column]:
        named = {getattr(self.said, it) for it in ROLE_SETTINGS.values()}
        return [it for it in self.columns if it.name not in named]

    def unclaimed(self) -> list[Column]:
        claimed = {*self.wanted, *self.said.ignore}
        return [it for it in self.without_role() if it.name not in claimed]

    def label_note(self, besides: str | None = None) -> Note | None:
        # Leaving out some other column must not move the guess, so all of them are weighed.
        possible = [it for it in self.without_role() if it.name != besides]
        possible = [it for it in possible if self.said.group == "" or not is_named_group(it)]
        return guess_label(possible, {*(self.said.features or ()), *self.said.ignore}, self.table)

    def trials(self) -> None:
        said = self.said
        if (said.trials or said.failures) and not said.label:
            raise InputError(Message("Choose the label too: the column that counts the events."))
        label = next((it for it in self.columns if it.name == said.label), None)
        # Beside a column that is named as the label, counts are features.
        has_classes = not label and any(is_label_name(it.name) for it in self.columns)
        if said.trials is None and not (said.failures or said.weight_column or has_classes):
            self.take(trials_question(self.unclaimed(), label))

    def counts(self) -> None:
        said = self.said
        if said.weight_column is not None or said.group or said.trials or said.failures:
            return
        counts = possible_counts(self.columns, {it.name for it in self.unclaimed()}, self.table)
        guessed = self.label_note(counts.name) if counts and not said.label else None
        if counts and (label := guessed.column if guessed else said.label):
            self.take(counts_note(counts, label, self.columns), "weight_column")

    def group_note(self) -> Note | None:
        if self.said.group is not None:
            return None
        # An ignored ID still groups the rows, but nothing is asked about an ignored column.
        free = [it for it in self.without_role() if it.name not in self.wanted]
        free = [it for it in free if it.name not in self.said.ignore or is_named_group(it)]
        return guess_group(free, self.columns, self.table)

    def label_and_group(self) -> None:
        grouped = self.group_note()
        if self.said.label is None:
            guessed = self.label_note()
            # What is shaped like an ID stays the label only where nothing casts doubt on that.
            if grouped and guessed and guessed.asks:
                guessed = self.label_note(grouped.column)
            self.take(guessed, "label")
            if grouped and grouped.column == self.said.label:
                grouped = self.group_note()
        self.take(grouped, "group")
