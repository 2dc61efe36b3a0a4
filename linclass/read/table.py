"""A table: named columns over the rows that hold data."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from linclass.core.arrays import Indices
from linclass.core.jobs import Job, Progress, complete
from linclass.core.messages import SHOWN, Fix, InputError, Message, Note, quote, quoted_list
from linclass.read.cells import Cells, NewCells, read_cells_as, reading_columns
from linclass.read.grid import Coded, Grid
from linclass.read.layout import Layout
from linclass.read.layout.left_out import LeftOut
from linclass.read.layout.summary_rows import odd_rows, summary_rows, total_rows
from linclass.read.options import Declared, Form, ReadOptions


@dataclass(frozen=True, eq=False)
class Table:
    """The cells as they were read, before any column has a kind."""

    names: tuple[str, ...]
    form: Form
    options: ReadOptions
    notes: tuple[Note, ...]
    unnamed: frozenset[str]
    """The names that were made up, for want of a header cell."""
    grid: Grid
    grid_rows: Indices
    total_rows: Indices
    """The rows of the grid that were left out because they add up others."""
    grid_columns: tuple[int, ...]
    """Where each named column lies in the grid, which also has the empty ones."""
    grid_cells: tuple[Cells, ...]
    declared: Declared
    """By place among the named columns."""
    doubtful: tuple[LeftOut, ...] = ()
    """Of rows to predict, those that training would have left out."""

    @property
    def day_first(self) -> bool | None:
        """The user's word on dates such as 01/02/2024."""
        return None if self.options.date_order is None else self.options.date_order == "day"

    @property
    def limit_factor(self) -> float:
        return self.options.limit_factor

    @property
    def row_count(self) -> int:
        return len(self.grid_rows)

    def row_number(self, index: int) -> int:
        """The number that an editor or a spreadsheet shows beside this row."""
        return int(self.grid_rows[index]) + 1

    def row_numbers(self, indices: Indices) -> tuple[int, ...]:
        """The first few, for a note."""
        return tuple(self.row_number(index) for index in indices[:SHOWN].tolist())

    def rows(self, limit: int | None = None) -> Iterator[list[str]]:
        """Each row's cells as text."""
        rows = self.grid_rows[:limit]
        step = max(1, 2**16 // len(self.names))
        for start in range(0, len(rows), step):
            block = [self.grid.texts(rows[start : start + step], at) for at in self.grid_columns]
            yield from map(list, zip(*block, strict=True))

    def __iter__(self) -> Iterator[list[str]]:
        return self.rows()

    def preview(self, count: int = 10) -> list[list[str]]:
        return list(self.rows(count))

    def cells(self, column: int) -> Cells:
        return self.grid_cells[self.grid_columns[column]]

    def cells_read_as(self, column: int, decimal: str, unit: str) -> NewCells:
        """A number that only the other mark fits is read too, unless the user chose the mark."""
        place, strict = self.grid_columns[column], bool(self.options.decimal)
        return read_cells_as(self.grid, self.grid_rows, place, decimal, unit, strict)

    def distinct_texts(self, column: int) -> Coded:
        return complete(self.grid.coding(self.grid_rows, self.grid_columns[column]))

    def find(self, name: str) -> int | None:
        """The column of this name, or the only one that differs just in case or spacing."""
        if name in self.names:
            return self.names.index(name)
        wanted = name_key(name)
        close = [at for at, other in enumerate(self.names) if name_key(other) == wanted]
        return close[0] if len(close) == 1 else None

    def index(self, name: str) -> int:
        found = self.find(name)
        if found is None:
            raise InputError(
                Message(
                    "There is no column {name}. The columns are {names}.",
                    name=quote(name),
                    names=quoted_list(self.names),
                )
            )
        return found


def name_key(name: str) -> str:
    """In the first column, "# rooms" loses its mark as a comment would."""
    return tidy(name).casefold().removeprefix("# ")


def tidy(text: str) -> str:
    """One spelling for texts that look the same."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "")
    return " ".join(text.split())


def tidy_words(cells: Cells) -> list[str]:
    """Nearly always they are tidy as they are, which one look at all of them shows."""
    line = cells.lines.replace("\n", "|", len(cells.words)) + "|"
    is_tidy = line.isprintable() and unicodedata.is_normalized("NFC", line)
    if is_tidy and not re.search(r" (?:[ |]|(?<=\| ))", line):
        return cells.words
    return list(map(tidy, cells.words))


def making_table(
    grid: Grid,
    layout: Layout,
    form: Form,
    options: ReadOptions,
    notes: Sequence[Note] = (),
    to_predict: Indices | None = None,
) -> Job[Table]:
    """With `to_predict`, those are the table's rows, whether or not they look like data."""
    separator = "," if form.format == "list" else form.separator

    def reading(rows: Indices) -> Job[tuple[list[Cells], str]]:
        return reading_columns(grid, rows, layout.width, options, separator)

    rows, sums = layout.rows, []
    if rows.size:
        cells, decimal = yield from reading(rows)
        searches: dict[str, Callable[[list[Cells]], Indices]] = {"total": total_rows}
        if options.find_summaries:
            searches["summary"] = summary_rows
        if options.odd_rows is False or (options.odd_rows is None and options.find_summaries):
            searches["odd"] = partial(odd_rows, has_header=layout.header is not None)
        for kind, search in searches.items():
            yield Progress(Message("Reading the table"), 1.0)
            found = search(cells)
            if found.size and kind == "odd" and options.odd_rows is None:
                asked = LeftOut(kind, rows[found]).question(grid, int(rows[len(rows) // 2]))
                notes = [*notes, asked] if to_predict is None else notes
                found = found[:0] if asked.offers[0].settings["odd_rows"] else found
            if found.size:
                sums.append(LeftOut(kind, rows[found]))
                rows = np.delete(rows, found)
                cells, decimal = yield from reading(rows)
    left_out, doubtful = [*layout.left_out, *sums], []
    if to_predict is not None:
        doubtful = [it for it in left_out if it.rows[0] >= layout.start]
        left_out = [it for it in left_out if it.rows[0] < layout.start]
        if len(to_predict) > len(rows):
            rows = to_predict
            cells, decimal = yield from reading(rows)

    header = [tidy(name) for name in layout.header or [""] * layout.width]
    columns = [at for at, name in enumerate(header) if name or not _is_empty(cells[at])]
    columns = [at for at in columns if at not in layout.left_out_columns]
    if not columns:
        raise InputError(Message("There is no data: every cell is empty."))
    given = [header[at] for at in columns]
    names, renamed = distinct_names(given)
    timed = [name for name, at in zip(names, columns, strict=True) if cells[at].are_durations]
    unfit = [name for name, at in zip(names, columns, strict=True) if cells[at].is_overruled]
    return Table(
        names=tuple(names),
        form=replace(form, header=layout.header is not None, decimal=decimal),
        options=options,
        notes=(
            *notes,
            *(it.note(grid) for it in left_out),
            *layout.notes,
            *renamed,
            *_duration_notes(timed),
            *_overruled_notes(unfit),
        ),
        unnamed=frozenset(name for name, text in zip(names, given, strict=True) if not text),
        grid=grid,
        grid_rows=rows.astype(np.intp),
        total_rows=np.concatenate(
            [rows[:0], *(it.rows for it in left_out if it.kind in ("total", "summary"))]
        ),
        grid_columns=tuple(columns),
        grid_cells=tuple(cells),
        declared=_among(layout.declared, columns),
        doubtful=tuple(doubtful),
    )


def _among(declared: Declared, columns: list[int]) -> Declared:
    place: dict[int | None, int] = {at: index for index, at in enumerate(columns)}
    categories, ignored = (
        tuple(place[at] for at in part if at in place)
        for part in (declared.categories, declared.ignored)
    )
    orders, levels = (
        {place[at]: it for at, it in part.items() if at in place}
        for part in (declared.orders, declared.levels)
    )
    titles = {place[at]: it for at, it in declared.titles.items() if at in place}
    return Declared(
        place.get(declared.label),
        categories,
        ignored,
        orders,
        levels,
        titles,
        place.get(declared.weight),
        {place[at]: it for at, it in declared.value_labels.items() if at in place},
    )


def _duration_notes(names: list[str]) -> list[Note]:
    message = Message(
        "In {names}, h:mm:ss is read as seconds: 0:01:30 is 90.", names=quoted_list(names)
    )
    return [Note("durations", message)] if names else []


def _overruled_notes(names: list[str]) -> list[Note]:
    message = Message(
        "In {names}, some numbers do not fit the chosen decimal mark, and are read as words.",
        names=quoted_list(names),
    )
    fix = Fix(Message("Let each column show its mark"), {"decimal": None})
    return [Note("other-mark", message, warning=True, offers=[fix])] if names else []


def _is_empty(cells: Cells) -> bool:
    return cells.words == [""] and len(cells.word_rows) == len(cells.numbers)


def distinct_names(header: list[str]) -> tuple[list[str], list[Note]]:
    taken = set(header)
    last_suffix: dict[str, int] = {}
    names, renamed = [], []
    for position, text in enumerate(header, start=1):
        name = stem = text or f"col{position}"
        if stem in last_suffix or (not text and stem in taken):
            while name in taken:
                last_suffix[stem] = last_suffix.get(stem, 1) + 1
                name = f"{stem}_{last_suffix[stem]}"
            renamed.append(name)
        last_suffix.setdefault(stem, 1)
        taken.add(name)
        names.append(name)
    message = Message(
        "Some columns share a name. The later ones are called {names}.", names=quoted_list(renamed)
    )
    return names, [Note("renamed", message)] if renamed else []
