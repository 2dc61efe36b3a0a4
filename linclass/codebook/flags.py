"""What is doubtful in the rows to predict, and what stood in for it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from linclass.core.arrays import Indices
from linclass.core.messages import Message, Note, excerpt, quote, quote_as_is, row_list, sentences
from linclass.read.table import Table

_GAP = "\0"


class Flag(NamedTuple):
    """One doubt about some cells of a column."""

    kind: str
    column: str
    rows: Indices
    """Indices into the new table's rows."""
    grid_column: int
    averaged: bool = False
    """Whether the training rows' average stands in for an unseen level, rather than no level."""
    term: str = ""
    """The term that cannot take these values."""
    unit: str = ""
    """That of the training rows."""

    def messages(self, table: Table, limit: int | None = None) -> list[Message]:
        cells = table.grid.texts(table.grid_rows[self.rows[:limit]], self.grid_column)
        worded = {cell: self._message(quote(cell) if cell else None) for cell in set(cells)}
        return [worded[cell] for cell in cells]

    def wordings(self, table: Table, rows: Indices) -> list[str]:
        """The messages on some of its rows, as text. The sentence is worded once for them all."""
        before, _, after = str(self._message(quote_as_is(_GAP))).rpartition(_GAP)
        if_blank = str(self._message(None))
        cells = table.grid.texts(table.grid_rows[rows], self.grid_column)
        return [before + excerpt(cell) + after if cell else if_blank for cell in cells]

    def note(self, table: Table) -> Note:
        numbers = table.row_numbers(self.rows)
        where = Message("See {rows}.", rows=row_list(numbers, len(self.rows)))
        text = sentences(*self.messages(table, 1), where)
        is_routine = self.kind in ("filled", "blank-level", "detection-limit")
        return Note(self.kind, text, self.column, numbers, warning=not is_routine)

    def _message(self, cell: Message | None) -> Message:
        """`cell` is None for a blank one."""
        column = quote(self.column)
        values = {"column": column, "cell": cell or quote("")}
        match self.kind:
            case "unseen-level":
                return sentences(
                    Message(
                        "In {column}, {cell} is a level that the model was not trained on.",
                        **values,
                    )
                    if cell
                    else Message(
                        "In {column}, the value is missing, as it never was in training.",
                        column=column,
                    ),
                    Message("The training rows' average stands in.")
                    if self.averaged
                    else Message("It is scored with none of the column's indicators set."),
                )
            case "blank-level":
                return Message(
                    "In {column}, the value is missing, so the blank level stands in.",
                    column=column,
                )
            case "filled" if not cell:
                return Message(
                    "In {column}, the value is missing, so the training median stands in.",
                    column=column,
                )
            case "filled":
                return Message(
                    "In {column}, {cell} is missing, so the training median stands in.", **values
                )
            case "stray-word":
                return Message(
                    "In {column}, {cell} cannot be read, so the training median stands in.",
                    **values,
                )
            case "unseen-option":
                return Message(
                    "In {column}, {cell} has an option that the model lacks, which is passed over.",
                    **values,
                )
            case "detection-limit":
                return Message("In {column}, the limit itself stands in for {cell}.", **values)
            case "outside-term":
                return Message(
                    "In {column}, {term} cannot take {cell}, so the training median stands in.",
                    term=self.term,
                    **values,
                )
        return self._departure(column, cell or quote(""))

    def _departure(self, column: Message, cell: Message) -> Message:
        """On a cell that was read, but is unlike those of the training rows."""
        match self.kind:
            case "percent":
                return Message(
                    "In {column}, {cell} is a percentage, "
                    "but the model was trained on plain numbers.",
                    column=column,
                    cell=cell,
                )
            case "unit":
                return Message(
                    "In {column}, {cell} has a unit, but the model was trained on plain numbers.",
                    column=column,
                    cell=cell,
                )
            case "rescaled" if self.unit:
                return Message(
                    "In {column}, {cell} is a fraction, but the model was trained on percentages, "
                    "so 0.12 is read as 12%.",
                    column=column,
                    cell=cell,
                )
            case "rescaled":
                return Message(
                    "In {column}, {cell} is a percentage, but the model was trained on fractions, "
                    "so 12% is read as 0.12.",
                    column=column,
                    cell=cell,
                )
            case "other-mark":
                return Message(
                    "In {column}, {cell} does not fit the model's decimal mark, so it is read "
                    "with the other. If all the rows use that one, choose the decimal mark.",
                    column=column,
                    cell=cell,
                )
            case "other-order":
                return Message(
                    "In {column}, {cell} does not fit the model's date order, so it is read "
                    "in the other. If all the rows use that one, choose the date order.",
                    column=column,
                    cell=cell,
                )
        return Message(
            "In {column}, {cell} is far outside the range that the model was trained on.",
            column=column,
            cell=cell,
        )


class RowFlag(NamedTuple):
    """Whole rows that training would have left out. They are predicted, to keep their place."""

    kind: str
    doubt: Message
    rows: Indices

    def messages(self, table: Table) -> list[Message]:
        return [self.doubt] * len(self.rows)

    def wordings(self, table: Table, rows: Indices) -> list[str]:
        return [str(self.doubt)] * len(rows)

    def note(self, table: Table) -> Note:
        numbers = table.row_numbers(self.rows)
        where = Message("See {rows}.", rows=row_list(numbers, len(self.rows)))
        is_routine = self.kind == "empty-row"
        return Note(self.kind, sentences(self.doubt, where), None, numbers, warning=not is_routine)


@dataclass(frozen=True, eq=False)
class Flags:
    """All the doubts about a table of rows to predict."""

    found: tuple[RowFlag | Flag, ...]
    notes: tuple[Note, ...]
    """One for each flag, and any on how the numbers were read."""
    table: Table

    @cached_property
    def by_row(self) -> dict[int, list[Message]]:
        """Sentences for each row index that has any."""
        messages: dict[int, list[Message]] = {}
        for flag in self.found:
            for row, message in zip(flag.rows.tolist(), flag.messages(self.table), strict=True):
                messages.setdefault(row, []).append(message)
        return dict(sorted(messages.items()))

    def wordings(self, start: int, stop: int) -> list[str]:
        """For each of these rows, all its sentences as one text."""
        said: list[list[str]] = [[] for _ in range(start, stop)]
        for flag in self.found:
            first, last = flag.rows.searchsorted([start, stop])
            if (rows := flag.rows[first:last]).size:
                for at, text in zip(
                    (rows - start).tolist(), flag.wordings(self.table, rows), strict=True
                ):
                    said[at].append(text)
        between = str(Message("{first} {second}", first="", second=""))
        return list(map(between.join, said))
