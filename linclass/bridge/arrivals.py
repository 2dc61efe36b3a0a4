"""What a file or a paste is, asked before it takes the place of the table in use."""

from typing import Literal

import numpy as np

from linclass.bridge.session import ReadAhead, Session
from linclass.bridge.table_replies import Failure
from linclass.bridge.wire import reply
from linclass.core.jobs import Job, complete
from linclass.core.messages import InputError
from linclass.experiment.settings import Settings
from linclass.guess import type_columns
from linclass.read import ReadOptions, SheetError, Table, read_table, reading_table
from linclass.read.delimited import splitting_text
from linclass.read.layout.ragged import RaggedRowsError
from linclass.read.layout.value_names import is_value
from linclass.read.spelling import is_missing_number
from linclass.read.writing import quoted_cell

_CHARACTERS_CONSULTED = 100_000
_FEWEST_ROWS_TO_REPLACE_AN_EXAMPLE = 10


@reply
class Pasted:
    """What pasted text is to the table in the box.

    table     another table
    version   the same table again, perhaps corrected or cut
    rows      more rows for it, which `text` spells as the table does
    piece     anything else: `text` goes where the caret is
    """

    kind: Literal["table", "version", "rows", "piece"]
    text: str = ""
    rows: int | None = None
    """Of a whole table, unless it is too long to count here."""


@reply
class TriedFile:
    """A file's count of rows, or why it has none."""

    rows: int | None = None
    failure: Failure | None = None
    can_be_mended: bool = False
    """Whether another way of reading it might succeed."""


def try_file(
    session: Session, settings: dict[str, object], ticket: int | None = None, data: bytes = b""
) -> Job[TriedFile]:
    """The open table stays as it is."""
    options = Settings().updated(settings | {"limit_factor": 1}).read_options()
    session.read_ahead = None
    try:
        table = yield from reading_table(data, options)
    except InputError as error:
        failure = Failure.of(error)
        is_a_table = bool(failure.offers) or isinstance(error, RaggedRowsError | SheetError)
        return TriedFile(failure=failure, can_be_mended=is_a_table)
    session.read_ahead = ReadAhead(data, options, table, ticket)
    return TriedFile(table.row_count)


def judge_paste(
    session: Session,
    present: str,
    settings: dict[str, object],
    replaces: bool = False,
    is_example: bool = False,
    data: bytes = b"",
) -> Pasted:
    """`present` is the start of the table in the box. With `replaces`, all of it was selected."""
    pasted = data.decode()
    start = _start(pasted)
    alone = _read(start, ReadOptions())
    whole = Pasted("version" if _is_version(_start(present), start) else "table")
    if alone and start == pasted:
        whole.rows, session.read_ahead = alone.row_count, ReadAhead(pasted, ReadOptions(), alone)
    if replaces:
        return whole
    is_table = alone is not None and len(alone.names) > 1 and alone.row_count > 1
    try:
        chosen = Settings().updated(settings)
        table = read_table(_start(present), chosen.read_options())
    except InputError:
        return whole if is_table else Pasted("piece", pasted)

    rows = _rows_like(table, pasted)
    if rows is None:
        # A spreadsheet ends even one copied cell with a line end.
        is_one_line = "\n" not in pasted.rstrip("\n")
        return whole if is_table else Pasted("piece", pasted.strip("\n") if is_one_line else pasted)
    if is_table and _have_own_classes(rows, table, chosen, is_example):
        return whole
    return Pasted("rows", _spelled_like(table, rows))


def _start(text: str) -> str:
    if len(text) < _CHARACTERS_CONSULTED:
        return text
    return text[:_CHARACTERS_CONSULTED].rpartition("\n")[0]


def _read(text: str, options: ReadOptions) -> Table | None:
    try:
        return read_table(text, options)
    except InputError:
        return None


def _is_version(present: str, pasted: str) -> bool:
    """Whether most lines of the shorter are in the longer."""
    old, new = (set(text.splitlines()) - {""} for text in (present, pasted))
    return 2 * len(old & new) > min(len(old), len(new)) > 1


def _rows_like(table: Table, pasted: str) -> list[list[str]] | None:
    """The pasted cells, if they are as wide as the table's and open with no header."""
    for separator in dict.fromkeys([table.form.separator, None]):
        try:
            grid = complete(splitting_text(pasted, ReadOptions(separator=separator), None)).grid
        except InputError:
            continue
        rows = [grid.row(row) for row in np.flatnonzero(~grid.empty_rows()).tolist()]
        if rows and all(len(row) == len(table.grid_cells) for row in rows):
            return None if _opens_with_header(rows, table) else rows
    return None


def _opens_with_header(rows: list[list[str]], table: Table) -> bool:
    """Whether the first row repeats the names, has words over numbers, or is new in every cell."""
    first = [rows[0][at] for at in table.grid_columns]
    if first == list(table.names):
        return True
    known = list(zip(*table.rows(), strict=True))
    over_numbers = [
        cell
        for cell, column in zip(first, known, strict=True)
        if 2 * sum(map(is_value, column)) > len(column) and not is_missing_number(cell)
    ]
    if over_numbers:
        return 2 * sum(map(is_value, over_numbers)) <= len(over_numbers)
    return not any(cell in column for cell, column in zip(first, known, strict=True))


def _have_own_classes(
    rows: list[list[str]], table: Table, settings: Settings, is_example: bool
) -> bool:
    """Then they are a table without a header. So are many rows, if they land on an example."""
    try:
        label = type_columns(table, settings.column_choices()).label
    except InputError:
        return False
    if label is None:
        return False
    column = table.index(label.name)
    classes = {row[table.grid_columns[column]] for row in rows}
    are_many = is_example and len(rows) >= _FEWEST_ROWS_TO_REPLACE_AN_EXAMPLE
    return len(classes) > 1 and (are_many or classes.isdisjoint(table.distinct_texts(column)[0]))


def _spelled_like(table: Table, rows: list[list[str]]) -> str:
    separator = table.form.separator or ","
    blank = "" if separator.strip(" ") else "NA"
    return "".join(
        separator.join(quoted_cell(cell, separator) or blank for cell in row) + "\n" for row in rows
    )
